import { isSceneStatic } from '../scene/evaluate.ts';
import type { FrameRequest } from '../scene/frame.ts';
import { smoothstep } from '../util/scalar.ts';
import type { Fade, RenderBackend } from './backends/render-backend.ts';
import type { DynamicResolutionController } from './dynamic-resolution.ts';
import type { MountSettings } from './options.ts';
import { type FrameScheduler, getClockTime, nativeScheduler } from './playback-clock.ts';
import type {
  PlaybackState,
  PlaybackStateUpdate,
  RenderLoopHandle,
  RenderLoopListener,
  SceneRevision,
} from './playback-state.ts';

export interface RenderLoopSettings
  extends Pick<MountSettings, 'maxFps' | 'resolution'>,
    Partial<Pick<MountSettings, 'onFrame'>> {
  readonly scheduler?: FrameScheduler;
  /** Called before each animation frame. An update that it makes is drawn in that frame. */
  readonly onBeforeFrame?: () => void;
}

/** A frame may be this early, so that a `maxFps` equal to the display's rate drops none. */
const FRAME_TOLERANCE_MS = 3;

/** How long the loop runs after a deferred update, so that a stream of updates is drawn at the full frame rate. */
const DEFERRED_UPDATE_TIMEOUT_MS = 50;

/** Decides when to draw and at which resolution. It uses no DOM, and requests frames only while the image changes. */
export class RenderLoop implements RenderLoopHandle {
  readonly #backend: RenderBackend;
  readonly #emit: RenderLoopListener;
  readonly #settings: RenderLoopSettings;
  readonly #scheduler: FrameScheduler;
  readonly #intervalMs: number;
  /** Loaded at the first slow frame, so that a fast device does not wait for it. */
  #resolution?: DynamicResolutionController;
  #resolutionLoad?: Promise<void>;
  readonly #state: PlaybackState = { clock: { time: 0, timestamp: 0, isRunning: false }, resetCount: 0 };
  /** The revision that frames show. It lags `state.revision` while the backend prepares that. */
  #active?: SceneRevision;
  #lastDrawn?: SceneRevision;
  #requestedFade?: number;
  #fade?: Fade & { readonly start: number; readonly end: number };
  #isPreparing = false;
  /** Set while listeners run, so that an update from one of them cannot draw recursively. */
  #isNotifying = false;
  #frameHandle = 0;
  #runUntil = 0;
  #nextFrameDue = 0;
  /** 0 until the first frame of a run. */
  #lastTimestamp = 0;

  constructor(backend: RenderBackend, settings: RenderLoopSettings, listener: RenderLoopListener) {
    this.#backend = backend;
    this.#emit = listener;
    this.#settings = settings;
    this.#scheduler = settings.scheduler ?? nativeScheduler;
    this.#intervalMs = 1000 / settings.maxFps;
  }

  update({ fade, isDeferred, ...changes }: PlaybackStateUpdate): void {
    const now = this.#scheduler.now();
    const { revision, size, clock, resetCount } = changes;
    const isPlaying = this.#frameHandle && this.#state.clock.isRunning;
    const needsDraw = size || resetCount || (isPlaying ? clock && !clock.isRunning : revision);
    Object.assign(this.#state, changes);
    this.#requestedFade = fade ?? this.#requestedFade;
    if (isDeferred || (this.#isNotifying && (needsDraw || revision))) this.#runUntil = now + DEFERRED_UPDATE_TIMEOUT_MS;
    else if (needsDraw) this.#drawImmediately(now);
    // The next frame shows the revision, but a failure to compile it must reach the caller now.
    else if (revision) this.#activateRevision(now);
    this.#scheduleFrame(now);
  }

  dispose(): void {
    this.#state.revision = this.#active = undefined;
    this.#scheduler.cancelFrame(this.#frameHandle);
    this.#backend.dispose();
  }

  #drawImmediately(now: number): void {
    if (!this.#isAnimating(now)) {
      this.#scheduler.cancelFrame(this.#frameHandle);
      this.#frameHandle = 0;
    }
    // This frame replaces the next scheduled one, and is no sample of the frame rate.
    this.#nextFrameDue = Math.max(this.#nextFrameDue, now + this.#intervalMs);
    this.#lastTimestamp = 0;
    this.#draw(now);
  }

  #isAnimating(now: number): boolean {
    const { size, clock } = this.#state;
    if (!this.#active || !size?.[0] || !size[1]) return false;
    if (now < this.#runUntil) return true;
    const { scene, phases } = this.#active;
    return clock.isRunning && (!!this.#fade || !isSceneStatic(scene, getClockTime(clock, now), phases));
  }

  #createRequest({ phases }: SceneRevision, now: number): FrameRequest {
    const { size: [width, height] = [0, 0], clock, pointer, resetCount } = this.#state;
    const { maxSideLength, maxPixelCount } = this.#backend;
    const maxScale = Math.min(1, maxSideLength / Math.max(width, height), Math.sqrt(maxPixelCount / (width * height)));
    // A frame that stays on screen is drawn at full resolution.
    const scale = maxScale * (this.#resolution && this.#isAnimating(now) ? this.#resolution.scale : 1);
    const time = getClockTime(clock, now);
    return { time, width: Math.ceil(scale * width), height: Math.ceil(scale * height), pointer, resetCount, phases };
  }

  /** Makes the latest revision the active one if the backend is ready for it, or else starts its preparation. */
  #activateRevision(now: number): void {
    const { revision, clock } = this.#state;
    if (!revision || revision === this.#active || this.#isPreparing) return;
    const request = this.#createRequest(revision, now);
    const duration = this.#requestedFade;
    const from = duration && clock.isRunning ? this.#lastDrawn : undefined;
    try {
      const preparation = this.#backend.prepare?.(revision.scene, request, !!from);
      if (preparation) {
        this.#isPreparing = true;
        preparation
          .then(() => this.#loadControllerIfSlow(this.#backend.frameCostMs))
          .catch((error) => this.#discardRevision(revision, error))
          .then(() => {
            this.#isPreparing = false;
            this.update({ size: this.#state.size ?? [0, 0] });
          });
      } else if (request.width && request.height) {
        if (duration !== undefined) this.#fade = from && { from, weight: 1, start: now, end: now + 1000 * duration };
        this.#requestedFade = undefined;
        this.#active = revision;
      }
    } catch (error) {
      this.#discardRevision(revision, error);
    }
  }

  #discardRevision(revision: SceneRevision, error: unknown): void {
    if (this.#state.revision === revision) this.#state.revision = this.#requestedFade = undefined;
    if (this.#active === revision) this.#active = this.#fade = undefined;
    this.#emit({ type: 'error', id: revision.id, error: error as Error });
  }

  #draw(now: number): void {
    this.#activateRevision(now);
    const revision = this.#active;
    if (!revision) return;
    const fade = this.#fade;
    if (fade) fade.weight = smoothstep(fade.end, fade.start, now);
    if (!fade?.weight || !this.#state.clock.isRunning) this.#fade = undefined;
    const request = this.#createRequest(revision, now);
    try {
      if (!request.width || !request.height || !this.#backend.draw(revision.scene, request, this.#fade)) return;
    } catch (error) {
      this.#discardRevision(revision, error);
      return;
    }
    const isFirstFrame = revision !== this.#lastDrawn;
    this.#lastDrawn = revision;
    this.#notify(() => {
      if (isFirstFrame) this.#emit({ type: 'drawn', id: revision.id });
      this.#settings.onFrame?.();
    });
  }

  #notify(callback?: () => void): void {
    this.#isNotifying = true;
    try {
      callback?.();
    } catch (error) {
      reportError(error);
    }
    this.#isNotifying = false;
  }

  #scheduleFrame(now: number): void {
    if (this.#isAnimating(now) || now < this.#runUntil) this.#frameHandle ||= this.#scheduler.requestFrame(this.#tick);
    if (!this.#frameHandle) this.#lastTimestamp = 0;
  }

  #loadControllerIfSlow(frameTimeMs = 0): Promise<void> | undefined {
    const targetIntervalMs = Math.max(this.#intervalMs, 1000 / 60);
    if (this.#settings.resolution !== 'auto' || frameTimeMs < targetIntervalMs + FRAME_TOLERANCE_MS) return undefined;
    this.#resolutionLoad ??= import('./dynamic-resolution.ts').then((module) => {
      this.#resolution = new module.DynamicResolutionController(targetIntervalMs, this.#backend.frameCostMs);
    }, reportError);
    return this.#resolutionLoad;
  }

  readonly #tick = (now: number): void => {
    this.#frameHandle = 0;
    if (now >= this.#nextFrameDue - FRAME_TOLERANCE_MS || !this.#isAnimating(now)) {
      if (this.#lastTimestamp) {
        this.#resolution?.recordInterval(now - this.#lastTimestamp);
        this.#loadControllerIfSlow(now - this.#lastTimestamp);
      }
      this.#lastTimestamp = now;
      const start = this.#scheduler.now();
      this.#notify(this.#settings.onBeforeFrame);
      this.#draw(now);
      const { maxDutyCycle } = this.#backend;
      this.#nextFrameDue = Math.max(
        Math.max(this.#nextFrameDue, now - this.#intervalMs / 2) + this.#intervalMs,
        maxDutyCycle ? start + (this.#scheduler.now() - start) / maxDutyCycle : 0,
      );
    }
    this.#scheduleFrame(now);
  };
}
