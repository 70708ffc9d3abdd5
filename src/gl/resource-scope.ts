import type { Device } from './device.ts';
import { PingPongTarget } from './ping-pong-target.ts';
import { RenderTarget, type RenderTargetOptions } from './render-target.ts';
import { Texture, type TextureFilter, type TextureFormat } from './texture.ts';

interface Resource {
  dispose(): void;
}

/** Owns the GL objects of one layer and deletes them together, so that effects have no clean-up code. */
export class ResourceScope {
  readonly device: Device;
  readonly #generation: number;
  readonly #resources: Resource[] = [];

  constructor(device: Device) {
    this.device = device;
    this.#generation = device.generation;
  }

  /** Whether the context has been restored since this scope was created, which invalidates its objects. */
  get isStale(): boolean {
    return this.#generation !== this.device.generation;
  }

  createTexture(format: TextureFormat, filter?: TextureFilter): Texture {
    return this.add(new Texture(this.device.gl, format, filter));
  }

  createRenderTarget(format: TextureFormat, options?: RenderTargetOptions): RenderTarget {
    return this.add(new RenderTarget(this.device, format, options));
  }

  createPingPongTarget(format: TextureFormat): PingPongTarget {
    return this.add(new PingPongTarget(this.device, format));
  }

  /** Takes ownership of `resource`. */
  add<Owned extends Resource>(resource: Owned): Owned {
    this.#resources.push(resource);
    return resource;
  }

  dispose(): void {
    // Deleting an object of a lost context is a GL error.
    for (const resource of this.#resources.splice(0)) if (!this.isStale) resource.dispose();
  }
}
