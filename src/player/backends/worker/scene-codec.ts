// Delta encoding of scene revisions for `postMessage`. A layer is sent as its differences from a layer of the previous
// revision, so unchanged fields, such as an image's pixels, are neither copied nor validated again.
import { type EffectDefinition, findEffectDefinition } from '../../../effects/custom/definition.ts';
import type { LayerPhase } from '../../../scene/frame.ts';
import { deriveLayer, flattenLayers, getEffectSchema, type ValidatedLayer } from '../../../scene/layer.ts';
import type { SceneRevision } from '../../playback-state.ts';

type Fields = Record<string, unknown>;

interface EncodedLayer {
  /** An index into the flattened layers of the previous revision, or -1 if `fields` is the whole layer. */
  readonly baseIndex: number;
  readonly fields: Fields;
  readonly children?: readonly EncodedLayer[];
  /** Set for a custom effect without a base layer, since its name may have several definitions. */
  readonly definition?: EffectDefinition;
  readonly phase?: LayerPhase;
}

export interface EncodedRevision {
  readonly id: number;
  readonly layers: readonly EncodedLayer[];
  readonly duration?: number;
}

/** Validates a layer that has no base layer. */
export type LayerFactory = (fields: Fields, definition?: EffectDefinition) => ValidatedLayer;

/** The names of the fields that differ by identity, other than a group's `layers`. */
function getChangedNames(layer: Fields, base: Fields): string[] {
  return Object.keys({ ...base, ...layer }).filter((name) => name !== 'layers' && layer[name] !== base[name]);
}

/** The index of the layer with the same schema that shares the most data with `layer`, or -1. */
function findBaseIndex(layer: ValidatedLayer, candidates: readonly ValidatedLayer[]): number {
  const exactIndex = candidates.indexOf(layer);
  if (exactIndex >= 0) return exactIndex;
  const getCost = (name: string): number => (typeof (layer as Fields)[name] === 'object' ? 100 : 1);
  const costs = candidates.map((candidate) =>
    getEffectSchema(candidate) === getEffectSchema(layer)
      ? getChangedNames(layer, candidate).reduce((sum, name) => sum + getCost(name), 0)
      : Number.POSITIVE_INFINITY,
  );
  return costs.indexOf(Math.min(...costs, Number.MAX_VALUE));
}

/** Returns a stateful encoder. Its results must all be passed to one decoder, in order. */
export function createSceneEncoder(): (revision: SceneRevision) => EncodedRevision {
  let previousLayers: readonly ValidatedLayer[] = [];
  return ({ id, scene, phases }) => {
    const encodeLayer = (layer: ValidatedLayer): EncodedLayer => {
      const baseIndex = findBaseIndex(layer, previousLayers);
      const names = getChangedNames(layer, previousLayers[baseIndex] ?? {});
      return {
        baseIndex,
        fields: Object.fromEntries(names.map((name) => [name, (layer as Fields)[name]])),
        children: getEffectSchema(layer).getChildren?.(layer).map(encodeLayer),
        definition: baseIndex < 0 ? findEffectDefinition(layer) : undefined,
        phase: phases?.get(layer),
      };
    };
    const layers = scene.layers.map(encodeLayer);
    previousLayers = flattenLayers(scene.layers);
    return { id, layers, duration: scene.duration };
  };
}

export function createSceneDecoder(createLayer: LayerFactory): (encoded: EncodedRevision) => SceneRevision {
  let previousLayers: readonly ValidatedLayer[] = [];
  return ({ id, layers, duration }) => {
    const phases = new Map<ValidatedLayer, LayerPhase>();
    const decodeLayer = ({ baseIndex, fields, children, definition, phase }: EncodedLayer): ValidatedLayer => {
      const base = previousLayers[baseIndex];
      const changes = children ? { ...fields, layers: children.map(decodeLayer) } : fields;
      const isUnchanged = Object.keys(changes).length === 0;
      const layer = base ? (isUnchanged ? base : deriveLayer(base, changes)) : createLayer(changes, definition);
      if (phase) phases.set(layer, phase);
      return layer;
    };
    const scene = { layers: layers.map(decodeLayer), duration };
    previousLayers = flattenLayers(scene.layers);
    return { id, scene, phases };
  };
}
