import filterPrelude from '../../../shaders/custom/filter-prelude.glsl';
import prelude from '../../../shaders/custom/prelude.glsl';
import type { Track } from '../../animation/track.ts';
import type { ProgramSource, UniformValue } from '../../gl/program.ts';
import { effectSchemaRegistry, type Layer, layerParams } from '../../scene/layer.ts';
import type { imageSchema } from '../../schema/image.ts';
import { booleanSchema, predicateSchema, stringSchema, withDefault } from '../../schema/primitives.ts';
import {
  type InputOf,
  type Inputs,
  isRecord,
  type ParamSchema,
  throwValidationError,
  validateObject,
} from '../../schema/validation.ts';
import {
  createGpuLayer,
  type GpuEffect,
  type GpuLayerRendererFactory,
  registerGpuEffect,
} from '../common/gpu-effect.ts';
import type { CustomEffectSchema, EffectDefinition, ParamDefinition } from './definition.ts';
import { createUniformParam, finiteNumberSchema } from './uniform-params.ts';

type Animatable<Value> = ParamSchema<Value, Value | Track<Value> | undefined>;

type SchemaOf<Definition> = Definition extends { default: number }
  ? Animatable<number>
  : Definition extends { default: string }
    ? Animatable<string>
    : Definition extends { default: boolean }
      ? ParamSchema<boolean, boolean | undefined>
      : Definition extends { type: 'image' }
        ? ParamSchema<InputOf<typeof imageSchema> | undefined>
        : Animatable<readonly number[]>;

type CustomParams<Params> = Omit<typeof layerParams, keyof Params> & { [Name in keyof Params]: SchemaOf<Params[Name]> };

/** Later built-ins may be redefined, since programs used those names before they existed. */
const RESERVED_EFFECT_NAMES = ['plasma', 'fire', 'metaballs', 'blobs'];
const RESERVED_PARAM_NAMES = ['effect', 'layers', 'keys', 'opacity', 'blend', 'speed', 'seed'];

/** Without a loop, `uTime` wraps after this many seconds, within which float32 still resolves milliseconds. */
const TIME_WRAP_SECONDS = 3600;

const recordSchema = predicateSchema<Record<string, unknown>>('an object', isRecord);

const definitionParams = {
  name: predicateSchema<string>(
    `a name of letters, digits and hyphens other than ${RESERVED_EFFECT_NAMES.join(', ')}`,
    (input) => typeof input === 'string' && /^[a-z][a-z\d-]*$/i.test(input) && !RESERVED_EFFECT_NAMES.includes(input),
  ),
  params: withDefault(recordSchema, {}),
  phases: withDefault(recordSchema, {}),
  filter: withDefault(booleanSchema(), false),
  shader: stringSchema(1_000_000),
};

function assertValidUniformNames(effectName: string, names: readonly string[]): void {
  names.forEach((name, index) => {
    const usedNames = [...RESERVED_PARAM_NAMES, ...names.slice(0, index)];
    if (/^[a-z][a-z\d]*$/i.test(name) && !usedNames.includes(name)) return;
    throwValidationError(`A name in ${effectName}`, `letters and digits, and none of ${usedNames.join(', ')}`, name);
  });
}

/** Creates an effect or a filter from a fragment shader, and returns its effect function. */
export function defineEffect<
  const Name extends string,
  Params extends Record<string, ParamDefinition> = Record<never, never>,
>(
  definition: EffectDefinition<Name, Params>,
): (options?: Inputs<CustomParams<Params>>) => Layer<Name, CustomParams<Params>> {
  const { name, params, phases, filter, shader } = validateObject(definitionParams, definition, 'definition');
  assertValidUniformNames(name, [...Object.keys(params), ...Object.keys(phases)]);
  const uniformParams = Object.entries(params).map(
    ([key, input]) => [key, createUniformParam(input, `${name}.${key}`)] as const,
  );
  const phaseRates = Object.entries(phases).map(
    ([key, rate]) => [key, finiteNumberSchema.validate(rate, `${name}.${key}`)] as const,
  );
  const declarations = [
    ...uniformParams.map(([key, { glslType }]) => `uniform ${glslType} ${key};`),
    ...phaseRates.map(([key]) => `uniform float ${key};`),
  ];
  const program: ProgramSource<Record<string, UniformValue>> = {
    fragment: `${prelude}\n${filter ? filterPrelude : ''}\n${declarations.join('')}\n#line 1\n${shader}`,
  };

  const createRenderer: GpuLayerRendererFactory<Record<string, unknown>> = (resources) => {
    const converters = uniformParams.map(([key, param]) => [key, param.createConverter(resources)] as const);
    const uniforms: Record<string, UniformValue> = {};
    return ({ params: values, clock, pointer, width, height }, output, backdrop) => {
      for (const [key, convert] of converters) uniforms[key] = convert(values[key] as never);
      for (const [key, rate] of phaseRates) uniforms[key] = clock.getPhase(rate);
      const period = clock.loopDuration || TIME_WRAP_SECONDS;
      uniforms.uTime = period * (clock.getScrollOffset(1 / period) % 1);
      uniforms.uSeed = values.seed as number;
      uniforms.uPointer = [(pointer?.x ?? 0) * width, (pointer?.y ?? 0) * height, pointer?.strength ?? 0];
      if (backdrop) uniforms.uInput = backdrop.handle;
      output.draw(program, uniforms);
    };
  };
  const schema: CustomEffectSchema = {
    name,
    params: { ...layerParams, ...Object.fromEntries(uniformParams.map(([key, param]) => [key, param.schema])) },
    isFilter: filter,
    definition: structuredClone(definition),
  };
  const effect: GpuEffect = { schema, getRendererFactory: () => createRenderer };
  effectSchemaRegistry.set(name, schema);
  registerGpuEffect(effect);
  return (options) => createGpuLayer(effect, options ?? {}) as Layer<Name, CustomParams<Params>>;
}
