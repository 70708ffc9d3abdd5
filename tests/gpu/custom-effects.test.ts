import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { parseScene, stringifyScene } from '../../src/files.ts';
import { createRenderer, defineEffect, grain, group, image, plasma, tween } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { createImage, listColors } from '../support/images.ts';
import { getMatchingPixelFraction, getPixel } from '../support/pixels.ts';

const SIZE = { width: 96, height: 64 };
const RED_OVER_BLUE = createImage(96, 64, (_, y) => (y < 32 ? [255, 0, 0, 255] : [0, 0, 255, 255]));

const defineSolid = (name, color, params = {}) =>
  defineEffect({ name, params, shader: `vec4 shade(vec2 pixel) { return vec4(${color}, 1.0); }` });

test("a shader that fails to compile throws with its log, at the user's line", () => {
  const broken = defineEffect({ name: 'broken', shader: 'vec4 shade(vec2 pixel) {\n  return missing;\n}' });
  expect(() => renderGpu(broken(), SIZE)).toThrow(/failed to compile:\s.*0:2.*missing/);
});

test('a custom effect receives its parameters, tracks, phases and layer options', () => {
  const probe = defineEffect({
    name: 'probe',
    params: { amount: { default: 0.2, min: 0, max: 1 }, tint: { default: 'lime' } },
    phases: { turn: 0.1 },
    shader:
      'vec4 shade(vec2 pixel) { return pixel.x < 0.5 * uScreenSize.x ? vec4(amount, turn, uTime / 10.0, 1.0) : tint; }',
  });
  const pixels = renderGpu(probe({ amount: tween({ from: 0, to: 0.8, duration: 2 }), speed: 2 }), { ...SIZE, time: 1 });
  expect([getPixel(pixels, 96, 0, 0), getPixel(pixels, 96, 95, 0)]).toEqual([
    [102, 51, 51, 255],
    [0, 255, 0, 255],
  ]);
  expect(() => probe({ amount: 2 })).toThrow('probe.amount must be a number from 0 to 1');
  expect(() => defineEffect({ name: 'fire', shader: '' })).toThrow('definition.name');
  expect(() => defineEffect({ name: 'own', params: { speed: { default: 1 } }, shader: '' })).toThrow('"speed"');
});

test('a custom effect takes boolean and vector parameters', () => {
  const params = { isOn: { default: false }, point: { default: [0, 0], min: 0, max: 1 } };
  const solid = defineSolid('typed', 'float(isOn), point', params);
  const point = tween({ from: [0, 1], to: [0.4, 0.2], duration: 2 });
  expect(listColors(renderGpu(solid({ isOn: true, point }), { ...SIZE, time: 1 }))).toEqual(['255,51,153,255']);
  expect(() => solid({ point: [1] })).toThrow('typed.point must be a list of 2');
  expect(() => solid({ isOn: 1 })).toThrow('typed.isOn must be true or false');
});

test('an image parameter is a sampler with its origin at the top left, also after a scene file round trip', () => {
  const textured = defineEffect({
    name: 'textured',
    params: { picture: { type: 'image', wrap: 'repeat' } },
    shader: 'vec4 shade(vec2 pixel) { return texture(picture, pixel / uScreenSize + 1.0); }',
  });
  const scene = parseScene(stringifyScene(textured({ picture: RED_OVER_BLUE })));
  expect(getMatchingPixelFraction(renderGpu(scene, SIZE), RED_OVER_BLUE.data, 1)).toBe(1);
  expect(listColors(renderGpu(textured(), SIZE))).toEqual(['0,0,0,0']);
});

test('a custom filter samples the layers below it, and obeys its opacity and mask', () => {
  const flip = defineEffect({
    name: 'flip',
    filter: true,
    shader: 'vec4 shade(vec2 pixel) { return sampleInput(vec2(pixel.x, uScreenSize.y - pixel.y)); }',
  });
  const filter = flip({ opacity: 0.8, mask: { shape: 'box', x: 0, width: 1.5, height: 2 } });
  const pixels = renderGpu(group({ layers: [image({ source: RED_OVER_BLUE }), filter] }), SIZE);
  expect(getPixel(pixels, 96, 5, 5)).toEqual([51, 0, 204, 255]);
  expect(getPixel(pixels, 96, 90, 5)).toEqual([255, 0, 0, 255]);
});

test('redefining a name leaves existing layers unchanged', () => {
  const first = defineSolid('twice', '1, 0, 0');
  const layer = first();
  const second = defineSolid('twice', '0, 1, 0');
  expect(listColors(renderGpu(layer, SIZE))).toEqual(['255,0,0,255']);
  expect(listColors(renderGpu(first(), SIZE))).toEqual(['255,0,0,255']);
  expect(listColors(renderGpu(structuredClone(second()), SIZE))).toEqual(['0,255,0,255']);
});

test('a custom effect may have the name of a built-in filter, and a parameter named mask', () => {
  const layer = defineSolid('blur', 'mask, 0, 0', { mask: { default: 1 } })();
  createRenderer(new OffscreenCanvas(1, 1)).dispose();
  expect(listColors(renderGpu([plasma(), structuredClone(layer), grain({ amount: 0 })], SIZE))).toEqual([
    '255,0,0,255',
  ]);
  expect(() => renderCpu(layer, SIZE)).toThrow('scene.effect must be a known effect');
});
