import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { metaballs } from '../../src/index.ts';
import { toAssScript } from '../../src/vector.ts';
import { COVERAGE, createExactField } from '../support/edge.ts';
import { getIntersectionOverUnion, getMatchingPixelFraction, getMeanDifference } from '../support/pixels.ts';
import { decodeFrames } from '../support/programs.ts';
import { project } from '../support/site.ts';
import { VECTOR_LOOK_CASES } from '../support/vector-looks.ts';

const [WIDTH, HEIGHT] = [480, 270];

// The speed makes an off-by-one frame overlap far less, and the opacity makes a duplicated line brighter.
const layer = metaballs({ ...COVERAGE, opacity: 0.8, count: 8, speed: 20, sources: [{ charge: -2, radius: 0.2 }] });

test.each([
  [23.976, '24000/1001'],
  [29.97, '30000/1001'],
  [60, '60'],
])('libass draws every frame at %f fps, once', (fps, rate) => {
  const [startFrame, frameCount] = [Math.round(0.5 * fps), Math.round(1.5 * fps)];
  writeFileSync(
    join(project, 'sign.ass'),
    toAssScript(layer, { width: WIDTH, height: HEIGHT, fps, start: 0.5, duration: 1.5 }),
  );
  const source = `color=black:size=${WIDTH}x${HEIGHT}:rate=${rate},format=rgb24,ass=sign.ass`;
  const frames = decodeFrames(
    ['-f', 'lavfi', '-i', source, '-frames:v', String(startFrame + frameCount + 1)],
    WIDTH,
    HEIGHT,
    project,
  );
  const getMaxChannel = (pixels) =>
    pixels.reduce((max, value, offset) => (offset % 4 === 3 ? max : Math.max(max, value)), 0);
  expect([frames[startFrame - 1], frames[startFrame + frameCount]].map(getMaxChannel)).toEqual([0, 0]);

  for (let frame = 0; frame < frameCount; frame++) {
    const pixels = frames[startFrame + frame];
    const field = createExactField(layer, (20 * frame) / fps, WIDTH, HEIGHT);
    const exact = Float32Array.from({ length: WIDTH * HEIGHT }, (_, pixel) =>
      field((pixel % WIDTH) + 0.5, Math.floor(pixel / WIDTH) + 0.5),
    );
    expect(
      getIntersectionOverUnion(
        exact.length,
        (pixel) => exact[pixel] >= 1,
        (pixel) => pixels[4 * pixel] > 102,
      ),
      `frame ${frame}`,
    ).toBeGreaterThan(0.985);
    expect(
      getIntersectionOverUnion(
        exact.length,
        (pixel) => exact[pixel] <= -1,
        (pixel) => pixels[4 * pixel + 2] > 102,
      ),
      `frame ${frame}`,
    ).toBeGreaterThan(0.985);
    expect(Math.abs(getMaxChannel(pixels) - 204)).toBeLessThan(3);
  }
});

function renderFirstFrame(script) {
  writeFileSync(join(project, 'still.ass'), script);
  const source = `color=0x404040:size=${WIDTH}x${HEIGHT},format=rgb24,ass=still.ass`;
  return decodeFrames(['-f', 'lavfi', '-i', source, '-frames:v', '1'], WIDTH, HEIGHT, project)[0];
}

const STILL = { width: WIDTH, height: HEIGHT, fps: 25, duration: 1 };

test.each(VECTOR_LOOK_CASES)('libass renders %s as the CPU does', (_, options) => {
  const still = metaballs({ ...options, background: 'transparent' });
  const [actual, expected] = [
    renderFirstFrame(toAssScript(still, STILL)),
    renderCpu([metaballs({ count: 0, background: '#404040' }), still], { width: WIDTH, height: HEIGHT }),
  ];
  expect(getMatchingPixelFraction(actual, expected, 70)).toBeGreaterThan(0.999);
  expect(getMeanDifference(actual, expected)).toBeLessThan(1);
});

test.each([1, 3, 4])("lines do not inherit from a host script's style with BorderStyle %i", (borderStyle) => {
  const script = toAssScript(metaballs({ sources: [{ x: 0.7, radius: 0.3 }], color: '#f00', border: '#fff' }), STILL);
  const hostStyle = `Style: Default,Arial,20,&H80FFFF00,&H80FFFF00,&H4000FF00,&H00FF0000,-1,-1,-1,-1,90,120,5,15,${borderStyle},4,6,2,50,50,50,1`;
  const expected = renderFirstFrame(script);
  expect(expected.filter((value) => value === 255).length).toBeGreaterThan(WIDTH * HEIGHT);
  expect(getMeanDifference(renderFirstFrame(script.replace(/^Style: .*/m, hostStyle)), expected)).toBe(0);
});
