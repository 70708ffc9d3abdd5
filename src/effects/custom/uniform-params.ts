import { parsePremultipliedRgba } from '../../color/css.ts';
import { uploadImage } from '../../gl/image-texture.ts';
import type { UniformValue } from '../../gl/program.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { colorSchema, numberSchema, vectorSchema } from '../../schema/animated.ts';
import { type ImageSource, imageSchema } from '../../schema/image.ts';
import {
  booleanSchema,
  constantNumberSchema,
  enumSchema,
  optional,
  predicateSchema,
  withDefault,
} from '../../schema/primitives.ts';
import { isRecord, type ParamSchema, validateObject } from '../../schema/validation.ts';

const MAX_MAGNITUDE = 1e9;

export const finiteNumberSchema = constantNumberSchema(-MAX_MAGNITUDE, MAX_MAGNITUDE);

/** A parameter of a custom effect, and the uniform that it becomes. */
export interface UniformParam {
  readonly schema: ParamSchema<unknown>;
  readonly glslType: string;
  /** Returns the function that converts the parameter's value for one layer. */
  createConverter(resources: ResourceScope): (value: never) => UniformValue;
}

const valueDefinitionParams = {
  default: predicateSchema<number | string | boolean | readonly number[]>(
    'a number, a colour, a boolean or a list of 2 to 4 numbers',
    (input) =>
      Array.isArray(input) ? input.length >= 2 && input.length <= 4 : /^(number|string|boolean)$/.test(typeof input),
  ),
  min: withDefault(finiteNumberSchema, -MAX_MAGNITUDE),
  max: withDefault(finiteNumberSchema, MAX_MAGNITUDE),
};

const imageDefinitionParams = {
  type: enumSchema(['image']),
  wrap: withDefault(enumSchema(['clamp', 'repeat']), 'clamp'),
};

const TRANSPARENT_IMAGE: ImageSource = { width: 1, height: 1, data: new Uint8ClampedArray(4) };

/** Uploads each image once, with mipmaps. */
function createImageConverter(resources: ResourceScope, isRepeating: boolean): (image?: ImageSource) => WebGLTexture {
  const { gl } = resources.device;
  const texture = resources.createTexture('rgba8unorm', 'linear');
  let uploadedImage: ImageSource | undefined;
  return (image = TRANSPARENT_IMAGE) => {
    if (image === uploadedImage) return texture.handle;
    uploadImage(gl, texture, image);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) {
      gl.texParameteri(gl.TEXTURE_2D, axis, isRepeating ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    }
    uploadedImage = image;
    return texture.handle;
  };
}

function selectValueType(
  defaultValue: number | string | boolean | readonly number[],
  min: number,
  max: number,
): [schema: ParamSchema<unknown>, glslType: string, convert: (value: never) => UniformValue] {
  if (typeof defaultValue === 'number') return [numberSchema(min, max), 'float', Number];
  if (typeof defaultValue === 'boolean') return [booleanSchema(), 'bool', Number];
  if (typeof defaultValue === 'string') return [colorSchema(), 'vec4', parsePremultipliedRgba];
  return [vectorSchema(defaultValue.length, min, max), `vec${defaultValue.length}`, (vector: number[]) => vector];
}

/** Validates one entry of a definition's `params`. */
export function createUniformParam(definition: unknown, path: string): UniformParam {
  if (isRecord(definition) && 'type' in definition) {
    const { wrap } = validateObject(imageDefinitionParams, definition, path);
    return {
      schema: optional(imageSchema),
      glslType: 'sampler2D',
      createConverter: (resources) => createImageConverter(resources, wrap === 'repeat'),
    };
  }
  const { default: defaultValue, min, max } = validateObject(valueDefinitionParams, definition, path);
  const [schema, glslType, convert] = selectValueType(defaultValue, min, max);
  const validatedDefault = schema.validate(defaultValue, `${path}.default`, (value) => value);
  return { schema: withDefault(schema, validatedDefault), glslType, createConverter: () => convert };
}
