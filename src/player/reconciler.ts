import { type EffectDefinition, findEffectDefinition } from '../effects/custom/definition.ts';
import { collectLayers, loadGpuEffects } from '../manifest/load.ts';
import type { Scene } from '../scene/validate.ts';
import { isDeepEqual } from '../util/memoize.ts';
import type { MountOptions } from './options.ts';
import { PlayerController } from './player.ts';

/** The props of a declarative component. */
interface Declaration {
  readonly scene: Scene;
  /** One for each layer. Redefining a custom effect, as hot reloading does, leaves its layers equal by value. */
  readonly definitions: readonly (EffectDefinition | undefined)[];
  readonly paused?: boolean;
  readonly options: MountOptions;
}

/** Keeps a player consistent with a scene and options that a component declares on every render. */
export class PlayerReconciler {
  player?: PlayerController;
  /** The last player, even if disposed. The next one continues its time and pause state. */
  #predecessor?: PlayerController;
  #declaration?: Declaration;
  #requestId = 0;
  #sceneSettled?: Promise<void>;
  readonly #onError: (error: Error) => void;

  /** `onError` receives the errors that occur after `update` has applied a declaration. */
  constructor(onError: (error: Error) => void) {
    this.#onError = onError;
  }

  /**
   * Resolves to whether the player has drawn a frame, once it shows `scene` or has rolled it back. Rejects if the scene
   * or the options are invalid, and the player then continues unchanged.
   */
  async update(
    target: Element | ShadowRoot,
    scene: Scene,
    { paused, ...options }: MountOptions,
    fade = 0,
  ): Promise<boolean> {
    // A DOM emulation such as jsdom has no canvas and no layout, so a component only renders its children there.
    if (!globalThis.OffscreenCanvas) return false;
    const requestId = ++this.#requestId;
    await loadGpuEffects(scene);
    if (requestId !== this.#requestId) return false;
    const previous = this.#declaration;
    const definitions = collectLayers(scene).map(findEffectDefinition);
    let { player } = this;
    if (!player || !isDeepEqual(options, previous?.options)) {
      const replaced = player;
      player = new PlayerController(target, scene, { ...options, paused, onError: this.#onError }, this.#predecessor);
      replaced?.dispose();
      this.player = this.#predecessor = player;
    } else if (!isDeepEqual(scene, previous?.scene) || !isDeepEqual(definitions, previous?.definitions)) {
      this.#setScene(player, scene, fade);
    }
    // Only a change of the prop overrides what the visitor chose with the pause button.
    if (previous && !paused !== !previous.paused) player[paused ? 'pause' : 'play']();
    this.#declaration = { scene, definitions, paused, options };
    const [{ status }] = await Promise.allSettled([player.ready, this.#sceneSettled]);
    return status === 'fulfilled' && player === this.player;
  }

  dispose(): void {
    this.#requestId++;
    this.player?.dispose();
    this.player = undefined;
  }

  #setScene(player: PlayerController, scene: Scene, fade: number): void {
    // A worker, or a parallel shader compilation, draws the scene later. A hidden player may never draw it.
    const sceneSettled = player.isVisible
      ? new Promise<void>((resolve) => player.settleCallbacks.push(resolve))
      : undefined;
    player.set(scene, { fade });
    this.#sceneSettled = sceneSettled;
  }
}
