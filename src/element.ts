import { loadGpuEffects } from './manifest/load.ts';
import { readAttributes } from './player/attributes.ts';
import { setShadowStyle } from './player/dom/styles.ts';
import type { Player } from './player/mount.ts';
import { mountOptions, setOptions } from './player/options.ts';
import { PlayerReconciler } from './player/reconciler.ts';
import { effectSchemaRegistry } from './scene/layer.ts';
import type { LayerData, Scene } from './scene/validate.ts';
import { enumSchema, predicateSchema } from './schema/primitives.ts';

const { onFrame: _onFrame, onError: _onError, ...optionAttributes } = mountOptions;
const sceneAttributes = {
  scene: predicateSchema('JSON', () => true),
  effect: enumSchema([]),
  preset: predicateSchema('a name', () => true),
};

const HOST_STYLE = ':host{display:block;position:relative}:host([hidden]){display:none}';

async function loadPreset(name: unknown): Promise<Scene> {
  const { presets } = await import('./presets/index.ts');
  if (Object.hasOwn(presets, name as string)) return presets[name as keyof typeof presets];
  const { scenePresets } = await import('./presets/scenes.ts');
  const names = Object.keys({ ...presets, ...scenePresets });
  return scenePresets[enumSchema(names).validate(name, 'preset') as keyof typeof scenePresets];
}

// A server has no `HTMLElement`, and must be able to import this module.
const BaseElement: typeof HTMLElement = globalThis.HTMLElement ?? Object;

/** `<glow-field>`: a block whose background is an effect. Each parameter and each option of `mount` is an attribute. */
export class GlowFieldElement extends BaseElement {
  readonly #reconciler = new PlayerReconciler((error) => this.#dispatchError(error));
  readonly #observer = new MutationObserver(() => this.#requestUpdate());
  readonly #root = this.attachShadow({ mode: 'open' });
  #scene?: Scene;
  #ready = Promise.resolve();
  #requestId = 0;

  constructor() {
    super();
    this.#root.append(document.createElement('slot'));
    // A `scene` that was assigned before the element was defined shadows the accessor.
    if (Object.hasOwn(this, 'scene')) {
      this.#scene = this.scene;
      delete (this as { scene?: Scene }).scene;
    }
  }

  /** Any scene. It overrides the attributes that describe one. */
  get scene(): Scene | undefined {
    return this.#scene;
  }

  set scene(scene: Scene | undefined) {
    this.#scene = scene;
    this.#requestUpdate();
  }

  get player(): Player | undefined {
    return this.#reconciler.player;
  }

  /** Resolves when the element shows its current attributes, or has dispatched an `error` event. */
  get ready(): Promise<void> {
    if (this.#observer.takeRecords().length > 0) this.#requestUpdate();
    return this.#ready;
  }

  connectedCallback(): void {
    setShadowStyle(this.#root, HOST_STYLE);
    this.#observer.observe(this, { attributes: true });
    this.#requestUpdate();
  }

  disconnectedCallback(): void {
    this.#observer.disconnect();
    // A move within the document reconnects the element synchronously, and keeps its player.
    queueMicrotask(() => this.isConnected || this.#disposePlayer());
  }

  /** A player observes one document, so another document needs a new one. It continues the time and pause state. */
  adoptedCallback(): void {
    this.#disposePlayer();
  }

  #disposePlayer(): void {
    this.#requestId++;
    this.#reconciler.dispose();
  }

  #requestUpdate(): void {
    if (this.isConnected) this.#ready = this.#updatePlayer().catch((error) => this.#dispatchError(error));
  }

  #dispatchError(error: Error): void {
    const event = new ErrorEvent('error', { error, message: error.message, cancelable: true });
    if (this.dispatchEvent(event)) reportError(error);
  }

  async #updatePlayer(): Promise<void> {
    const requestId = ++this.#requestId;
    const scene = await this.#readScene();
    if (requestId === this.#requestId) {
      const fade = readAttributes(this, setOptions).fade as number | undefined;
      await this.#reconciler.update(this.#root, scene, readAttributes(this, optionAttributes), fade);
    }
    // A later request supersedes this one, for a caller that already holds `ready`.
    if (requestId !== this.#requestId && this.isConnected) await this.#ready;
  }

  async #readScene(): Promise<Scene> {
    const { scene = this.#scene, effect = 'plasma', preset } = readAttributes(this, sceneAttributes);
    if (scene) return this.#scene ?? (scene as Scene);
    const base = preset ? await loadPreset(preset) : ({ effect } as LayerData);
    if (!('effect' in base)) return base;
    await loadGpuEffects(base);
    return { ...base, ...readAttributes(this, effectSchemaRegistry.get(base.effect)?.params ?? {}) };
  }
}

if (globalThis.customElements && !customElements.get('glow-field'))
  customElements.define('glow-field', GlowFieldElement);

/** The props of `<glow-field>` in TSX. It imports no React type, so that this module type-checks without React. */
export interface GlowFieldProps {
  effect?: string;
  preset?: string;
  scene?: Scene | string;
  fade?: number | string;
  paused?: boolean;
  ref?: ((element: GlowFieldElement | null) => void) | { current: GlowFieldElement | null } | null;
  /** The effect's parameters, the options of `mount`, and the global attributes. */
  [attribute: string]: unknown;
}

declare global {
  interface HTMLElementTagNameMap {
    'glow-field': GlowFieldElement;
  }
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      'glow-field': GlowFieldProps;
    }
  }
}
