import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createCpuRenderer, renderCpu } from '../../src/cpu.ts';
import { normalizeScene } from '../../src/files/scene.ts';
import { dither, fire, group, image, metaballs, plasma, presets } from '../../src/index.ts';
import { builtInSchemas } from '../../src/manifest/schemas.ts';
import { isDeepEqual } from '../../src/util/memoize.ts';
import { effectFunctions } from '../support/catalog.ts';
import { forAll } from '../support/property.ts';

const SIZE = { width: 8, height: 8 };

const nestGroups = (depth) => (depth > 0 ? group({ layers: [nestGroups(depth - 1)] }) : plasma());

function createCyclicGroup() {
  const layer = { effect: 'group', layers: [] };
  layer.layers.push(...new Array(30).fill(layer));
  return layer;
}

test.each(
  [
    [() => plasma({ sped: 2 }), /plasma has no parameter "sped"; it has .*speed/],
    [() => plasma({ speed: Number.NaN }), 'plasma.speed must be a number from -100 to 100, not NaN'],
    [() => plasma({ speed: '2' }), 'plasma.speed must be a number from -100 to 100, not "2"'],
    [() => plasma({ opacity: 1.5 }), 'plasma.opacity must be a number from 0 to 1, not 1.5'],
    [() => plasma({ seed: 0.5 }), 'plasma.seed must be a whole number'],
    [() => plasma({ style: 'Wavy' }), 'plasma.style must be one of "waves", "mesh"'],
    [() => plasma({ palette: [] }), 'plasma.palette must be a list of 1 to'],
    [() => plasma({ palette: ['red', 'blurple'] }), 'plasma.palette[1] must be a CSS colour, not "blurple"'],
    [() => plasma({ palette: 'constructor' }), 'plasma.palette must be one of'],
    [() => plasma(null), 'plasma must be an object of parameters, not null'],
    [() => fire({ background: 'rgb(1px 2 3)' }), 'fire.background must be a CSS colour'],
    [() => fire({ style: 'classic', fuel: { x: 0.5 } }), 'fire.fuel must be "bottom" unless style is "flames"'],
    [() => fire({ fuel: Promise.resolve() }), 'await it first'],
    [() => metaballs({ count: 100_001 }), 'metaballs.count must be a whole number from 0 to 100000'],
    [() => metaballs({ sources: new Array(100_001) }), 'metaballs.sources must be a list of 0 to 100000'],
    [() => metaballs({ sources: [{}, { radius: -1 }] }), 'metaballs.sources[1].radius must be a number from 0 to 10'],
    [() => metaballs({ sources: [{ shape: 'blob' }] }), 'metaballs.sources[0].shape must be one of'],
    [() => metaballs({ sources: { x: [0, 1], y: [0], radius: 1 } }), 'metaballs.sources.y.length must be 2'],
    [() => metaballs({ sources: { x: [0, Number.NaN], y: [0, 0], radius: 1 } }), 'metaballs.sources.x[1] must be'],
    [() => metaballs({ sources: { x: new Float32Array(100_001), y: [], radius: 1 } }), 'at most 100000'],
    [() => metaballs({ area: [1, 0, 0, 1] }), 'metaballs.area must be a left, top, right and bottom'],
    [() => renderCpu(fire({ background: 'var(--page)' }), SIZE), /fire.background must be .* but in mount\(\)/],
    [() => renderCpu({ effect: 'smoke' }, SIZE), /scene.effect must be a known effect \(.*metaballs/],
    [() => renderCpu(plasma, SIZE), 'scene must be a layer, such as plasma() returns, not a function'],
    [() => renderCpu({ layers: [], duration: 0 }, SIZE), 'scene.duration must be a number from 0.01'],
    [() => renderCpu(plasma(), { width: 0, height: 4 }), 'size.width must be a whole number from 1'],
    [() => renderCpu(plasma(), { ...SIZE, time: Infinity }), 'time must be a number'],
    [() => plasma({ mask: 'circle' }), 'plasma.mask must be an object such as'],
    [() => plasma({ mask: [{ radius: -1 }] }), 'plasma.mask[0].radius must be a number'],
    [() => group({ layers: [{ effect: 'plasma', speed: 'x' }] }), 'group.layers[0].speed must be a number'],
    [() => group({ layers: [nestGroups(8)] }), 'group.layers must be nested at most 8 groups deep, not 9'],
    [() => group({ layers: [createCyclicGroup()] }), 'group.layers must be at most 64 layers'],
    [() => renderCpu(new Array(32).fill(nestGroups(2)), SIZE), 'scene must be at most 64 layers'],
    [() => renderCpu(new Array(32).fill(plasma({ mask: new Array(30).fill({}) })), SIZE), 'but the limit is 400'],
    [() => image({ source: Promise.resolve() }), 'image.source is a promise; await it first'],
    [() => image({ source: '/photo.jpg' }), 'image.source must be { width, height, data }'],
    [
      () => image({ source: { width: 8193, height: 1, data: [] } }),
      'image.source.width must be a whole number from 1 to 8192',
    ],
    [
      () => image({ source: { width: 1, height: 1, data: [1, 2, 3] } }),
      'image.source.data.length must be 4 × width × height = 4',
    ],
    [() => dither({ palette: new Array(257).fill('red') }), 'dither.palette must be a list of 1 to 256'],
  ].map(([call, message]) => [message, call]),
)('invalid input throws %s', (message, call) => {
  expect(call).toThrow(message);
});

test('a layer is frozen, survives JSON and does not alias its input', () => {
  const x = Float32Array.of(0.5);
  const palette = ['red', 'blue'];
  const layer = metaballs({ palette, sources: { x, y: [0.5], radius: 0.2 } });
  palette[0] = 'lime';
  x[0] = 0;
  expect([layer.palette[0], layer.sources.x[0]]).toEqual(['red', 0.5]);
  expect(() => layer.palette.push('tan')).toThrow(TypeError);
  for (const preset of Object.values(presets)) {
    expect(Object.isFrozen(preset)).toBe(true);
    expect(effectFunctions[preset.effect](JSON.parse(JSON.stringify(preset)))).toEqual(preset);
  }
});

const REQUIRED_PARAMS = { group: { layers: [] }, image: { source: { width: 1, height: 1, data: [9, 9, 9, 255] } } };

test.each(builtInSchemas.map((schema) => [schema.name, schema]))(
  'any value of any parameter of %s is either rendered or rejected by name',
  async (effect, { params }) => {
    const value = fc.oneof(fc.jsonValue(), fc.double(), fc.constantFrom(0, 0.5, 1, -1, 2, 'red', [], {}, true));
    let renderedCount = 0;
    await forAll(
      { name: fc.constantFrom(...Object.keys(params)), value },
      ({ name, value }) => {
        let scene;
        try {
          scene = normalizeScene([plasma(), { effect, ...REQUIRED_PARAMS[effect], [name]: value }]);
        } catch (error) {
          expect(error.message).toContain(name);
          return;
        }
        // No layer reduces the alpha of the opaque plasma below it, whereas a NaN would be stored as 0.
        const alphas = renderCpu(scene, SIZE).filter((_, offset) => offset % 4 === 3);
        expect(Math.min(...alphas)).toBeGreaterThan(253);
        renderedCount++;
      },
      200,
    );
    expect(renderedCount).toBeGreaterThan(5);
  },
);

test('an invalid scene leaves the last frame unchanged', () => {
  const renderer = createCpuRenderer(SIZE);
  renderer.render(plasma(), 1);
  expect(() => renderer.render({ effect: 'plasma', speed: 'fast' }, 2)).toThrow('plasma.speed');
  expect(renderer.readPixels()).toEqual(renderCpu(plasma(), { ...SIZE, time: 1 }));
  renderer.dispose();
  expect(() => renderer.render(plasma())).toThrow('disposed');
});

test.each(['plasma', 'fire', 'metaballs'])('there are at least eight presets of %s', (effect) => {
  expect(Object.values(presets).filter((preset) => preset.effect === effect).length).toBeGreaterThanOrEqual(8);
});

test.each([
  [{ fade: undefined }, { paused: true }, false],
  [{ fade: undefined }, {}, true],
  [{ shape: 'bar', length: 2, x: 0 }, { shape: 'bar', length: 2, x: 1 }, false],
  [[1, [2]], [1, [2, 3]], false],
  [{ color: Uint8Array.of(1, 2) }, { color: Uint8Array.of(1, 2) }, true],
  [{ x: Float32Array.of(1, 2) }, { x: Float32Array.of(1, 3) }, false],
])('isDeepEqual(%j, %j) is %s', (a, b, isEqual) => {
  expect(isDeepEqual(a, b)).toBe(isEqual);
  expect(isDeepEqual(b, a)).toBe(isEqual);
});
