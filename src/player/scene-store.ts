import { deriveLayer } from '../scene/layer.ts';
import { type Scene, type ValidatedScene, validateScene } from '../scene/validate.ts';
import { runWithClamping } from '../schema/primitives.ts';
import { isRecord, throwValidationError } from '../schema/validation.ts';
import { computeContinuousPhases } from './layer-phases.ts';
import type { SceneRevision } from './playback-state.ts';

export interface StoredRevision extends SceneRevision {
  /** The scene before page-dependent values, such as `var()` colours, were resolved. */
  readonly source: ValidatedScene;
}

/** Bounds the history of a player that draws nothing, because it is hidden. */
const MAX_REVISION_COUNT = 8;

const keepUnresolved = (value: string): string => value;

/** Validates a scene and leaves its page-dependent values unresolved. */
export function validateSource(scene: Scene): ValidatedScene {
  return validateScene(scene, keepUnresolved);
}

/** Returns `source` with `params` merged into the layer at `index`, and numbers clamped to their ranges. */
export function mergeParams(source: ValidatedScene, index: number, params: unknown): ValidatedScene {
  const layers = [...source.layers];
  if (!layers[index]) throwValidationError('options.layer', `less than the layer count, ${layers.length}`, index);
  if (!isRecord(params)) throwValidationError('params', 'an object of parameters', params);
  layers[index] = runWithClamping(() => deriveLayer(layers[index], params, keepUnresolved));
  return { ...source, layers };
}

/** A player's scene revisions, from the last one that was drawn to the current one, and the order of writes to them. */
export class SceneStore {
  #revisions: StoredRevision[];
  /** Increases with each revision and each claim. */
  #sequenceNumber = 0;
  #lastSetNumber = 0;
  /** The sequence number of the last claim on each parameter, keyed by layer index and name. */
  readonly #lastClaimNumbers: Record<string, number> = {};

  /** The layers of `scene` continue the phases that `predecessor` has at `time`. */
  constructor(source: ValidatedScene, scene: ValidatedScene, time: number, predecessor?: SceneStore) {
    const phases = predecessor && computeContinuousPhases(predecessor.current, scene, time);
    this.#revisions = [{ id: 0, source, scene, phases }];
  }

  get current(): StoredRevision {
    return this.#revisions.at(-1) as StoredRevision;
  }

  /** Adds a revision whose layers continue the current one's phases at `time`. Without `time`, phases are cleared. */
  push(source: ValidatedScene, scene: ValidatedScene, time?: number): void {
    const phases = time === undefined ? undefined : computeContinuousPhases(this.current, scene, time);
    this.#revisions.push({ id: ++this.#sequenceNumber, source, scene, phases });
    if (this.#revisions.length > MAX_REVISION_COUNT) this.#revisions.splice(1, 1);
  }

  /** Records that the revision `id` was drawn, so that earlier ones are no longer needed for rollback. */
  confirm(id: number): void {
    this.#revisions = this.#revisions.filter((revision) => revision.id >= id);
  }

  /** Removes the revision `id`, unless it is the only one. */
  reject(id: number): void {
    if (this.#revisions.length > 1) this.#revisions = this.#revisions.filter((revision) => revision.id !== id);
  }

  /**
   * Orders the writes of overlapping updates: the last call wins. The returned function takes the parameters `names`
   * over from earlier claims, and returns those that no later claim has taken.
   */
  createClaim(layerIndex: number, names: readonly string[]): () => string[] {
    const claimNumber = ++this.#sequenceNumber;
    return () =>
      names.filter((name) => {
        const key = `${layerIndex}.${name}`;
        this.#lastClaimNumbers[key] = Math.max(this.#lastClaimNumbers[key] ?? 0, this.#lastSetNumber, claimNumber);
        return this.#lastClaimNumbers[key] === claimNumber;
      });
  }

  /** Takes every parameter over from all claims so far. */
  claimAllParams(): void {
    this.#lastSetNumber = ++this.#sequenceNumber;
  }
}
