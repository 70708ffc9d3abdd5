import { expect, test } from 'vitest';
import { defineEffect, grain, group, halftone, plasma } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';

const SIZE = { width: 48, height: 32 };
const SHADE = 'vec4 shade(vec2 position) { return vec4(0.2, 0.4, 0.6, 1.0); }';

const IDENTIFIER_CASES = [
  ['macros', { shader: `#define color vec3(1.0)\n#define radius 2.0\n#define pixel 0.5\n${SHADE}` }],
  ['parameters named after GLSL functions', { shader: SHADE, params: { mix: { default: 1 }, length: { default: 1 } } }],
  ['a grain function', { shader: `vec4 addGrain(vec4 color, float noise) { return color + noise; }\n${SHADE}` }],
];

test.each(IDENTIFIER_CASES)('filters and masks are fused into a custom shader that has %s', (_, definition) => {
  const createScene = (effect, filter) => [
    plasma(),
    group({ layers: [effect({ mask: { radius: 0.4 } }), grain(), halftone({ size: 0.2 })] }),
    filter({ opacity: 0.5 }),
  ];
  const [actual, expected] = [definition, { shader: SHADE }].map((fields) => {
    const effect = defineEffect({ name: 'solid', ...fields });
    const filter = defineEffect({ name: 'solid-filter', filter: true, ...fields });
    return renderGpu(createScene(effect, filter), SIZE);
  });
  expect(getMatchingPixelFraction(actual, expected, 0)).toBe(1);
});
