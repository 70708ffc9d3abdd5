import type { Device } from './device.ts';
import { RenderTarget } from './render-target.ts';

/** Filterable `rgba8unorm` targets for intermediate images, reused within a frame and between frames. */
export class RenderTargetPool {
  readonly #device: Device;
  #generation: number;
  #targets: RenderTarget[] = [];
  readonly #acquired = new Set<RenderTarget>();
  readonly #usedThisFrame = new Set<RenderTarget>();

  constructor(device: Device) {
    this.#device = device;
    this.#generation = device.generation;
  }

  /** The target's contents are undefined. */
  acquire(width: number, height: number): RenderTarget {
    let target = this.#targets.find(
      (candidate) => !this.#acquired.has(candidate) && candidate.width === width && candidate.height === height,
    );
    if (!target) {
      target = new RenderTarget(this.#device, 'rgba8unorm', { filter: 'linear' });
      target.resize(width, height);
      this.#targets.push(target);
    }
    this.#acquired.add(target);
    this.#usedThisFrame.add(target);
    return target;
  }

  release(target: RenderTarget | undefined): void {
    if (target) this.#acquired.delete(target);
  }

  /** Releases every target, and deletes those that were not acquired since the previous call. */
  endFrame(): void {
    const isStale = this.#generation !== this.#device.generation;
    for (const target of this.#targets) if (!isStale && !this.#usedThisFrame.has(target)) target.dispose();
    this.#targets = [...this.#usedThisFrame];
    this.#generation = this.#device.generation;
    this.#acquired.clear();
    this.#usedThisFrame.clear();
  }
}
