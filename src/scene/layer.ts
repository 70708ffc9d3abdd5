import { integerSchema, numberSchema } from '../schema/animated.ts';
import { arraySchema, booleanSchema, enumSchema, optional, withDefault } from '../schema/primitives.ts';
import {
  type CssColorResolver,
  type InputOf,
  type ObjectSchema,
  type ParamSchema,
  type Values,
  validateObject,
} from '../schema/validation.ts';
import { type Shape, shapeSchema } from '../shapes/schema.ts';

const MAX_MASK_SHAPE_COUNT = 64;

const maskShape = shapeSchema({});
const maskShapes = arraySchema(maskShape, 0, MAX_MASK_SHAPE_COUNT);
const maskSchema: ParamSchema<readonly Shape[], InputOf<typeof maskShape> | InputOf<typeof maskShapes>> = {
  expected: `a shape, or ${maskShapes.expected}`,
  validate: (input, path, ...context) =>
    Array.isArray(input)
      ? maskShapes.validate(input, path, ...context)
      : Object.freeze([maskShape.validate(input, path, ...context)]),
};

/** The parameters of every layer. */
export const layerParams = {
  /** From 0 (invisible) to 1. */
  opacity: withDefault(numberSchema(0, 1), 1),
  /** The blend mode with the layers below. */
  blend: withDefault(enumSchema(['normal', 'add', 'screen', 'multiply']), 'normal'),
  /** Playback rate multiplier. 0 is a static image. */
  speed: withDefault(numberSchema(-100, 100), 1),
  /** The random seed. */
  seed: withDefault(integerSchema(0, 2 ** 32 - 1), 0),
  /** A shape or a list of shapes, outside which the layer has no effect. */
  mask: optional(maskSchema),
  /** The width over which the mask fades in from its edge, as a fraction of the canvas's shorter side. */
  maskFeather: withDefault(optional(numberSchema(0, 2)), ({ mask }) => (Array.isArray(mask) ? 0 : undefined)),
  /** Applies the layer outside the mask instead of inside. */
  maskInvert: withDefault(optional(booleanSchema()), ({ mask }) => (Array.isArray(mask) ? false : undefined)),
};

/** An effect's name and parameters, as immutable data. */
export type Layer<Name extends string = string, Params extends ObjectSchema = typeof layerParams> = {
  readonly effect: Name;
} & { readonly [Key in keyof Params]: Values<Params>[Key] | NonNullable<InputOf<Params[Key]>> };

/** A validated layer. Numeric and colour fields may still hold a `Track`; `evaluateLayer` replaces each with its value. */
export type ValidatedLayer = { readonly effect: string } & Values<typeof layerParams>;

export type BlendMode = Layer['blend'];

/** The part of an effect that is independent of the GPU and CPU implementations. */
export interface EffectSchema<Name extends string = string, Params extends ObjectSchema = ObjectSchema> {
  readonly name: Name;
  readonly params: Params;
  /** Whether the image is independent of the clock for these evaluated parameters. */
  isStatic?(params: Values<Params>): boolean;
  /** Whether the layer replaces the layers below it with a function of them. It implies `readsBackdrop`. */
  readonly isFilter?: boolean;
  /** For a filter: the integer factor by which the resolution of the layers below may be reduced. */
  getBackdropDownscale?(params: Values<Params>, width: number, height: number): number;
  /** Whether the image depends on the resolution only through sampling: no parameter is in pixels. */
  isScalable?(layer: Values<Params>): boolean;
  /** For a group: the layers that are composited on transparency to form its input. */
  getChildren?(layer: Values<Params>): readonly ValidatedLayer[];
  /** Whether the layer samples the composited layers below it. `layer` may hold tracks. */
  readsBackdrop?(layer: Values<Params>): boolean;
  /**
   * An upper estimate of the time and memory of the layer's first frame, where `metaballs({ count: 100000 })` is 100.
   * `layer` may hold tracks. Defaults to 1.
   */
  estimateCost?(layer: Values<Params>): number;
}

/** The schemas that plain layer data is validated against, by effect name. Unused effects stay out of the bundle. */
export const effectSchemaRegistry = new Map<string, EffectSchema>();

/** Registers `schema` unless its name is taken, as it is if a custom effect has the name of a built-in filter. */
export function registerEffectSchema(schema: EffectSchema): void {
  if (!effectSchemaRegistry.has(schema.name)) effectSchemaRegistry.set(schema.name, schema);
}

const schemasByLayer = new WeakMap<object, EffectSchema>();
const validatedLayers = new WeakSet<object>();

/** Validates `input` and returns it as a frozen layer that stays bound to `schema`. */
export function createLayer<Name extends string, Params extends ObjectSchema>(
  schema: EffectSchema<Name, Params>,
  input: unknown,
  resolveColor?: CssColorResolver,
  path: string = schema.name,
  previous?: ValidatedLayer,
): Layer<Name, Params> {
  let hasUnresolvedValue = false;
  const trackingResolver: CssColorResolver | undefined =
    resolveColor &&
    ((value, valuePath, kind) => {
      const resolved = resolveColor(value, valuePath, kind);
      hasUnresolvedValue ||= resolved === value;
      return resolved;
    });
  // `effect` is accepted as an input, so that `fire({ ...layer, speed: 2 })` derives one layer from another.
  const params = { effect: withDefault(enumSchema([schema.name]), schema.name), ...schema.params };
  const layer = validateObject(params, input, path, trackingResolver, previous);
  schemasByLayer.set(layer, schema as EffectSchema);
  if (!hasUnresolvedValue) validatedLayers.add(layer);
  return layer as Layer<Name, Params>;
}

/** Returns `layer` with `changes` merged in. Unchanged fields keep their identity and are not validated again. */
export function deriveLayer(layer: ValidatedLayer, changes: object, resolveColor?: CssColorResolver): ValidatedLayer {
  const schema = getEffectSchema(layer);
  // The validity of a field can depend on an enum, as that of `fuel` does on `style`.
  const changesEnum = Object.keys(changes).some((name) => schema.params[name]?.metadata?.kind === 'choice');
  const previous = isValidatedLayer(layer) && !changesEnum ? layer : undefined;
  return createLayer(schema, { ...layer, ...changes }, resolveColor, schema.name, previous) as ValidatedLayer;
}

/** Whether `createLayer` returned `layer` with every colour and selector resolved, so that it needs no further validation. */
export function isValidatedLayer(layer: object): layer is ValidatedLayer {
  return validatedLayers.has(layer);
}

/** The schema that created `layer`, even if its name has been redefined since. For plain data, the registered one. */
export function findEffectSchema(layer: { readonly effect?: unknown }): EffectSchema | undefined {
  return schemasByLayer.get(layer) ?? effectSchemaRegistry.get(layer.effect as string);
}

export function getEffectSchema(layer: ValidatedLayer): EffectSchema {
  return findEffectSchema(layer) as EffectSchema;
}

/** `layers` and all their descendants, depth first. */
export function flattenLayers(layers: readonly ValidatedLayer[]): ValidatedLayer[] {
  return layers.flatMap((layer) => [layer, ...flattenLayers(getEffectSchema(layer).getChildren?.(layer) ?? [])]);
}

/** False for a custom effect that declares a parameter of its own named `mask`. */
export function hasMask(layer: ValidatedLayer): boolean {
  return !!layer.mask && getEffectSchema(layer).params.mask === layerParams.mask;
}
