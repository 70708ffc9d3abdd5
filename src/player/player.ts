import { findEffectDefinition } from '../effects/custom/definition.ts';
import { assertNotDisposed } from '../render/renderer.ts';
import { flattenLayers } from '../scene/layer.ts';
import { type Scene, type ValidatedScene, validateTime } from '../scene/validate.ts';
import { validateObject } from '../schema/validation.ts';
import { Backdrop } from './dom/backdrop.ts';
import { resolveMountTarget } from './dom/mount-target.ts';
import { observeSize, observeVisibility } from './dom/observers.ts';
import { PageValueResolver } from './dom/page-values.ts';
import { LoopSupervisor } from './loop-supervisor.ts';
import type { Player } from './mount.ts';
import {
  type MountOptions,
  type MountSettings,
  mountOptions,
  type SetOptions,
  setOptions,
  type UpdateOptions,
  updateOptions,
} from './options.ts';
import { type FrameScheduler, getClockTime, nativeScheduler } from './playback-clock.ts';
import type { PlaybackState, PlaybackStateUpdate, RenderLoopEvent } from './playback-state.ts';
import { mergeParams, SceneStore, validateSource } from './scene-store.ts';
import type { Transition } from './transition.ts';

/** The owner of a player's state. Render loops hold copies of it, so one can be replaced at any time. */
export class PlayerController implements Player {
  readonly ready: Promise<void>;
  /** Each is called once, when the current revision is next drawn or rolled back, or the player is disposed. */
  readonly settleCallbacks: (() => void)[] = [];
  isVisible = false;
  readonly #settings: MountSettings;
  readonly #scheduler: FrameScheduler;
  readonly #lifetime = new AbortController();
  readonly #backdrop: Backdrop;
  readonly #pageValues: PageValueResolver;
  readonly #scenes: SceneStore;
  readonly #supervisor: LoopSupervisor;
  readonly #state: PlaybackState;
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion:reduce)');
  #resolveReady!: () => void;
  #rejectReady!: (error: Error) => void;
  /** An explicit `pause()` or `play()`, which overrides `prefers-reduced-motion`. */
  #pauseOverride?: boolean;
  #hasDrawn = false;
  #isContextLost = false;
  #isResizing = false;
  /** Set while `set` runs, to collect the errors that it throws. */
  #synchronousErrors?: Error[];
  #renderPauseButton?: (isPaused: boolean) => void;

  /** The player continues the time, pause state and phases of `predecessor`. */
  constructor(
    target: Element | ShadowRoot | string,
    input: Scene,
    options: MountOptions,
    predecessor?: PlayerController,
    scheduler = nativeScheduler,
  ) {
    const settings = validateObject(mountOptions, options, 'options');
    const source = validateSource(input);
    const time = predecessor?.time ?? settings.time;
    const { signal } = this.#lifetime;
    this.#settings = settings;
    this.#scheduler = scheduler;
    this.#state = { clock: { time, timestamp: 0, isRunning: false }, resetCount: 0 };
    this.#pauseOverride = predecessor ? predecessor.#pauseOverride : settings.paused || undefined;
    this.#backdrop = new Backdrop(resolveMountTarget(target), settings.bleed, signal);
    const resolveAgain = (): void => this.#commit(this.#scenes.current.source);
    this.#pageValues = new PageValueResolver(this.#backdrop, signal, resolveAgain, this.#reportError);
    try {
      const scene = this.#pageValues.resolve(source);
      this.#scenes = new SceneStore(source, scene, time, predecessor ? predecessor.#scenes : undefined);
    } catch (error) {
      this.#lifetime.abort();
      throw error;
    }
    this.ready = new Promise((resolve, reject) => {
      this.#resolveReady = resolve;
      this.#rejectReady = reject;
    });
    // `onError` also receives the error, so the rejection does not count as unhandled.
    if (settings.onError) this.ready.catch(() => {});
    // Enabling reduced motion overrides an earlier `play()`.
    this.#reducedMotion.addEventListener('change', () => this.#setPaused(this.#pauseOverride || undefined), { signal });
    const onBeforeFrame = (): void => this.#pageValues.elementShapes?.refresh();
    this.#supervisor = new LoopSupervisor(
      this.#backdrop,
      { ...settings, scheduler, onBeforeFrame },
      {
        onCanvas: (canvas, canvasSignal) => this.#observeCanvas(canvas, canvasSignal),
        onStart: () => this.#sendScene(this.#state),
        onEvent: (event) => this.#handleEvent(event),
        onError: this.#reportError,
      },
    );
    this.#loadInputs();
    this.#supervisor.start();
  }

  get canvas(): HTMLCanvasElement {
    return this.#backdrop.canvas;
  }

  get time(): number {
    return getClockTime(this.#state.clock, this.#scheduler.now());
  }

  get paused(): boolean {
    return this.#pauseOverride ?? this.#reducedMotion.matches;
  }

  get path(): Player['path'] {
    const { path } = this.#supervisor;
    return path === 'cpu' && flattenLayers(this.#scenes.current.scene.layers).some(findEffectDefinition)
      ? 'poster'
      : path;
  }

  // The public methods are bound, so that they can be passed as callbacks.

  readonly play = (): void => this.#setPaused(false);

  readonly pause = (): void => this.#setPaused(true);

  readonly seek = (time: number): void => {
    const { clock, resetCount, pointer } = this.#state;
    const { source, scene } = this.#scenes.current;
    validateTime(time);
    this.#scenes.push(source, scene);
    this.#sendScene({
      clock: { ...clock, time, timestamp: this.#scheduler.now() },
      resetCount: resetCount + 1,
      pointer: pointer && { ...pointer, strength: 0 },
    });
  };

  readonly set = (input: Scene, options: SetOptions = {}): void => {
    assertNotDisposed(this.#lifetime.signal.aborted, 'player');
    const { fade } = validateObject(setOptions, options, 'options');
    const errors: Error[] = [];
    this.#synchronousErrors = errors;
    try {
      this.#commit(validateSource(input), { fade }, true);
    } finally {
      this.#synchronousErrors = undefined;
    }
    if (errors.length > 0) throw errors[0];
    this.#scenes.claimAllParams();
  };

  readonly update = (params: Readonly<Record<string, unknown>>, options: UpdateOptions = {}): void => {
    const { signal } = this.#lifetime;
    assertNotDisposed(signal.aborted, 'player');
    const { layer, duration } = validateObject(updateOptions, options, 'options');
    const source = mergeParams(this.#scenes.current.source, layer, params);
    const claimParams = this.#scenes.createClaim(layer, Object.keys(params));
    if (!duration || this.#reducedMotion.matches) {
      this.#commit(source, { isDeferred: true });
      claimParams();
      return;
    }
    const transition: Transition = {
      layerIndex: layer,
      duration,
      target: { source, scene: this.#pageValues.resolve(source) },
      resetCount: this.#state.resetCount,
      state: this.#state,
      scenes: this.#scenes,
      scheduler: this.#scheduler,
      signal,
      claimParams,
      commit: (next, changes) => this.#commit(next, changes),
      seek: this.seek,
    };
    import('./transition.ts').then(({ runTransition }) => runTransition(transition)).catch(this.#reportError);
  };

  readonly dispose = (): void => {
    this.isVisible = false;
    this.#synchronize();
    this.#supervisor.stop();
    this.#lifetime.abort();
    this.#resolveReady();
    this.#flushSettleCallbacks();
  };

  /** Makes `source` the current scene. Throws, and changes nothing, if it cannot be resolved. */
  #commit(source: ValidatedScene, changes?: PlaybackStateUpdate, ignoresCache?: boolean): void {
    const scene = this.#pageValues.resolve(source, ignoresCache);
    this.#scenes.push(source, scene, this.#hasDrawn ? this.time : undefined);
    this.#sendScene(changes);
  }

  #sendScene(changes?: PlaybackStateUpdate): void {
    const { id, scene, phases } = this.#scenes.current;
    const revision = { id, scene: this.path === 'poster' ? { layers: [] } : scene, phases };
    this.#send({ ...changes, ...(!this.#pageValues.isLoading && { revision }) });
    if (this.#supervisor.path === 'cpu') this.#synchronize();
  }

  #send(update: PlaybackStateUpdate): void {
    const { fade, isDeferred, revision, ...changes } = update;
    Object.assign(this.#state, changes);
    this.#supervisor.loop?.update(update);
  }

  #setPaused(isPaused?: boolean): void {
    this.#pauseOverride = isPaused;
    this.#synchronize();
  }

  /** Updates the poster, the pause button and the clock from the rest of the state. */
  #synchronize(): void {
    const hasImage = this.#hasDrawn && !this.#isContextLost;
    const isRunning = hasImage && this.isVisible && !this.paused;
    this.#renderPauseButton?.(this.paused);
    this.#backdrop.setPoster(hasImage && this.path !== 'poster' ? undefined : this.#settings.poster);
    if (isRunning === this.#state.clock.isRunning) return;
    this.#send({ clock: { time: this.time, timestamp: this.#scheduler.now(), isRunning } });
  }

  #loadInputs(): void {
    const { pointer, pauseButton } = this.#settings;
    const { signal } = this.#lifetime;
    if (pointer) {
      this.#state.pointer = { x: 0.5, y: 0.5, strength: 0, time: 0 };
      const onMove = (next: PlaybackState['pointer']): unknown =>
        this.#state.clock.isRunning && this.#send({ pointer: next, isDeferred: true });
      import('./dom/pointer.ts')
        .then(({ trackPointer }) => trackPointer(this.#backdrop, this.#scheduler, signal, onMove))
        .catch(this.#reportError);
    }
    if (pauseButton) {
      import('./dom/pause-button.ts')
        .then(({ createPauseButton }) => {
          if (signal.aborted) return;
          const toggle = (): void => this.#setPaused(!this.paused);
          this.#renderPauseButton = createPauseButton(this.#backdrop.layout, pauseButton, signal, toggle);
          this.#synchronize();
        })
        .catch(this.#reportError);
    }
  }

  #observeCanvas(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    observeSize(canvas, signal, (size) => {
      this.#isResizing = true;
      this.#state.size = size;
      this.#pageValues.refreshColors();
      this.#pageValues.elementShapes?.remeasure();
      this.#redraw();
      this.#isResizing = false;
    });
    observeVisibility(canvas, signal, (isVisible) => {
      this.isVisible = isVisible;
      this.#synchronize();
    });
    // A GPU reset also clears the 2D canvases that receive copies from the shared context.
    canvas.addEventListener('contextrestored', this.#redraw, { signal });
    this.#synchronize();
  }

  readonly #redraw = (): void => this.#send({ size: this.#state.size });

  #handleEvent(event: RenderLoopEvent): void {
    if (event.type === 'error') {
      const { current } = this.#scenes;
      this.#scenes.reject(event.id);
      if (current !== this.#scenes.current) {
        // Resolving the restored scene again makes the resolver observe its page values.
        this.#pageValues.resolve(this.#scenes.current.source);
        this.#sendScene();
      }
      if (this.#synchronousErrors) this.#synchronousErrors.push(event.error);
      else this.#reportError(event.error, event.id === this.#scenes.current.id);
      this.#flushSettleCallbacks();
    } else if (event.type === 'drawn') {
      this.#scenes.confirm(event.id);
      if (event.id === this.#scenes.current.id) this.#flushSettleCallbacks();
      if (this.#hasDrawn && !this.#isContextLost) return;
      this.#hasDrawn = true;
      this.#isContextLost = false;
      this.#synchronize();
      this.#settleReady();
    } else {
      this.#isContextLost = event.type === 'contextlost';
      if (!this.#isContextLost) this.#redraw();
      this.#synchronize();
    }
  }

  /** Resolves `ready` at a point where the caller can both read the canvas and change the layout. */
  async #settleReady(): Promise<void> {
    const { loading } = this.#backdrop.layout;
    if (loading || this.#isResizing) {
      await loading?.catch((error) => this.#reportError(error, false));
      // Changing the layout in a ResizeObserver callback is an error. In a later task, the drawing buffer is cleared.
      await new Promise((resolve) => setTimeout(resolve));
      this.#redraw();
    }
    this.#resolveReady();
  }

  #flushSettleCallbacks(): void {
    // In a later task, after any error has been reported.
    for (const callback of this.settleCallbacks.splice(0)) setTimeout(callback);
  }

  /** `isFatal` means that no scene is left to draw, which before the first frame rejects `ready`. */
  readonly #reportError = (error: Error, isFatal = true): void => {
    const { onError } = this.#settings;
    const rejectsReady = isFatal && !this.#hasDrawn;
    setTimeout(() => {
      if (rejectsReady) this.#rejectReady(error);
      if (onError) onError(error);
      else if (!rejectsReady) reportError(error);
    });
  };
}
