import { type ValidatedScene, validateScene } from '../../scene/validate.ts';
import { throwValidationError } from '../../schema/validation.ts';
import type { Backdrop } from './backdrop.ts';
import type { ElementShapeTracker } from './element-shapes.ts';
import { setImportantStyle } from './styles.ts';

/** Resolves and observes the values of a scene that depend on the page: colours such as `var()`, and element shapes. */
export class PageValueResolver {
  /** Set while the code for element shapes loads. The result of `resolve` cannot be drawn until then. */
  isLoading = false;
  /** Created by the first scene with an element shape. */
  elementShapes?: ElementShapeTracker;
  readonly #backdrop: Backdrop;
  readonly #signal: AbortSignal;
  readonly #onChange: () => void;
  readonly #onError: (error: Error) => void;
  #elementShapesLoad?: Promise<void>;
  /** The last resolved scene, and its form with computed colours but with element shapes still in place. */
  #last?: { readonly source: ValidatedScene; readonly validated: ValidatedScene };
  /** The computed value of each page-dependent colour of the last resolved scene. */
  #colors = new Map<string, string>();

  /** `onChange` resolves the current scene again and shows it, with no fade and no reset of its history. */
  constructor(backdrop: Backdrop, signal: AbortSignal, onChange: () => void, onError: (error: Error) => void) {
    const { overlay } = backdrop;
    this.#backdrop = backdrop;
    this.#signal = signal;
    this.#onError = onError;
    this.#onChange = () => {
      try {
        onChange();
      } catch (error) {
        onError(error as Error);
      }
    };
    // No event reports a colour change, but the transition of an invisible shadow in that colour does.
    setImportantStyle(overlay, 'transition:color 1ms,box-shadow 1ms');
    for (const phase of ['run', 'start', 'cancel', 'end']) {
      const handleTransition = (event: Event): void => {
        event.stopPropagation();
        if (phase === 'end') this.refreshColors();
      };
      overlay.addEventListener(`transition${phase}`, handleTransition, { signal });
    }
  }

  /** If this throws, the previous scene stays observed. Computed colours are cached unless `ignoresCache` is set. */
  resolve(source: ValidatedScene, ignoresCache = false): ValidatedScene {
    // Elements may move in every frame, which changes neither the validation nor the colours.
    if (this.elementShapes && source === this.#last?.source && !ignoresCache) {
      return this.elementShapes.resolve(this.#last.validated);
    }
    const colors = new Map<string, string>();
    let hasSelector = false;
    // Errors in a scene of one layer are named after its effect.
    const input = source.layers.length === 1 && !source.duration ? source.layers[0] : source;
    const validated = validateScene(input, (text, path, kind) => {
      if (kind === 'selector') {
        hasSelector = true;
        return this.#validateSelector(text, path);
      }
      const color = colors.get(text) ?? (!ignoresCache && this.#colors.get(text));
      colors.set(
        text,
        color || this.#computeColor(text) || throwValidationError(path, 'a CSS colour that this page defines', text),
      );
      return colors.get(text) as string;
    });
    const scene = this.elementShapes?.resolve(validated) ?? validated;
    this.isLoading = hasSelector && !this.elementShapes;
    this.#last = this.isLoading ? undefined : { source, validated };
    if (this.isLoading) this.#elementShapesLoad ??= this.#loadElementShapes().catch(this.#onError);
    if (colors.size + this.#colors.size > 0) {
      const shadows = [...colors.keys()].map((color) => `0 0 0 -99999px ${color}`);
      this.#backdrop.overlay.style.setProperty('box-shadow', shadows.join() || 'none', 'important');
    }
    this.#colors = colors;
    return scene;
  }

  /** Calls `onChange` if the computed value of any colour has changed. */
  refreshColors(): void {
    let hasChanged = false;
    for (const [text, previous] of this.#colors) {
      // A colour that has become undefined keeps its last value.
      const color = this.#computeColor(text) ?? previous;
      hasChanged ||= color !== previous;
      this.#colors.set(text, color);
    }
    if (!hasChanged) return;
    this.#last = undefined;
    this.#onChange();
  }

  #validateSelector(selector: string, path: string): string {
    try {
      this.#backdrop.canvas.matches(selector);
    } catch {
      throwValidationError(path, 'a valid CSS selector', selector);
    }
    return selector;
  }

  async #loadElementShapes(): Promise<void> {
    const { createElementShapeTracker } = await import('./element-shapes.ts');
    if (this.#signal.aborted) return;
    this.elementShapes = createElementShapeTracker(this.#backdrop, this.#signal, this.#onChange, this.#onError);
    this.#onChange();
  }

  /** Returns `undefined` if `color` does not compute to a colour. */
  #computeColor(color: string): string | undefined {
    const { overlay } = this.#backdrop;
    const { style, isConnected } = overlay;
    // A detached host has no computed styles. It is refreshed when it is attached and so resized.
    if (!isConnected) return 'transparent';
    style.removeProperty('--glowfield');
    style.setProperty('--glowfield', color);
    const computed = getComputedStyle(overlay);
    const substituted = computed.getPropertyValue('--glowfield');
    const srgbColor = `color-mix(in srgb,${substituted},${substituted})`;
    if (!CSS.supports('color', srgbColor)) return undefined;
    style.setProperty('outline-color', srgbColor, 'important');
    return computed.outlineColor;
  }
}
