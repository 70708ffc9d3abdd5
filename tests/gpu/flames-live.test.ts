import { describe, expect, onTestFinished, test } from 'vitest';
import { getWebGl2 } from '../../src/gl/canvas.ts';
import { Device } from '../../src/gl/device.ts';
import { readImageData } from '../../src/gl/readback.ts';
import { fire } from '../../src/index.ts';
import { registerBuiltInGpuEffects } from '../../src/manifest/gpu.ts';
import { CpuSceneRenderer } from '../../src/render/cpu-scene-renderer.ts';
import { GpuSceneRenderer } from '../../src/render/gpu-scene-renderer.ts';
import { BARE_FLAMES, getMeanRed } from '../support/fire.ts';
import { getMeanDifference } from '../support/pixels.ts';

const [WIDTH, HEIGHT] = [128, 96];
const gl = getWebGl2(Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }), true);
registerBuiltInGpuEffects();
const device = new Device(gl);

const BACKENDS = {
  GPU() {
    const renderer = new GpuSceneRenderer(device);
    onTestFinished(() => renderer.dispose());
    return (scene, request) => {
      renderer.render(scene, request);
      return readImageData(gl, null, WIDTH, HEIGHT);
    };
  },
  CPU() {
    const renderer = new CpuSceneRenderer();
    return (scene, request) => renderer.render(scene, request).slice();
  },
};

const createTorch = (x) => ({ fuel: { x, y: 0.85, radius: 0.08 }, height: 0.5 });

describe.each(Object.entries(BACKENDS))('on the %s', (_, createBackend) => {
  /** Returns a function that renders as a player does, `frameCount` frames later at 30 frames per second. */
  function createPlayback() {
    const draw = createBackend();
    let frameIndex = 90;
    return (options, frameCount = 1, request = {}) => {
      const scene = { layers: [fire({ ...BARE_FLAMES, ...options })] };
      const drawFrame = () =>
        draw(scene, { width: WIDTH, height: HEIGHT, time: frameIndex / 30, resetCount: 0, ...request });
      for (const lastIndex = frameIndex + frameCount; frameIndex < lastIndex - 1;) {
        frameIndex++;
        drawFrame();
      }
      frameIndex += Math.sign(frameCount);
      return drawFrame();
    };
  }
  const renderPure = (options, time) => createPlayback()(options, 0, { time, resetCount: undefined });

  test('a moved torch leaves flames behind, which burn out', () => {
    const play = createPlayback();
    const oldPlume = [0.15, 0.5, 0.35, 0.7];
    const newPlume = [0.65, 0.5, 0.85, 0.7];
    play(createTorch(0.25));
    const justMoved = play(createTorch(0.75), 2);
    expect(getMeanRed(justMoved, WIDTH, oldPlume)).toBeGreaterThan(30);
    expect(getMeanRed(justMoved, WIDTH, newPlume)).toBeLessThan(1);
    const settled = play(createTorch(0.75), 45);
    expect(getMeanRed(settled, WIDTH, oldPlume)).toBe(0);
    expect(getMeanRed(settled, WIDTH, newPlume)).toBeGreaterThan(30);
  });

  test.each([
    ['the bottom edge', { height: 0.7 }],
    ['a shape', createTorch(0.5)],
  ])('a fire on %s grows from its fuel when it is lit, after any idle time', (_, options) => {
    const play = createPlayback();
    play({ ...options, intensity: 0 }, 0, { time: -100 });
    const [upper, lower] = [
      [0.4, 0.5, 0.6, 0.6],
      [0.4, 0.8, 0.6, 1],
    ];
    const young = play(options, 10);
    expect(getMeanRed(young, WIDTH, upper)).toBeLessThan(5);
    expect(getMeanRed(young, WIDTH, lower)).toBeGreaterThan(30);
    expect(getMeanRed(play(options, 60), WIDTH, upper)).toBeGreaterThan(20);
  });

  test.each([
    ['height', { height: 0.25 }],
    ['wind', { wind: 1 }],
    ['turbulence', { turbulence: 2 }],
  ])('a change of %s does not make the image jump', (_, change) => {
    const play = createPlayback();
    const frames = [play({}), play({}), play(change)];
    const normalDifference = getMeanDifference(frames[0], frames[1]);
    expect(getMeanDifference(frames[1], frames[2])).toBeLessThan(2.5 * normalDifference);
    expect(getMeanDifference(play(change, 40), renderPure({}, 133 / 30))).toBeGreaterThan(1.2 * normalDifference);
  });

  test('a trail survives a change of resolution', () => {
    const play = createPlayback();
    const halfSize = { width: WIDTH / 2, height: HEIGHT / 2 };
    play(createTorch(0.25), 1, halfSize);
    play(createTorch(0.75), 1, halfSize);
    expect(getMeanRed(play(createTorch(0.75)), WIDTH, [0.15, 0.5, 0.35, 0.7])).toBeGreaterThan(30);
  });

  test('flames burn out when the list of shapes becomes empty', () => {
    const play = createPlayback();
    play(createTorch(0.5));
    expect(getMeanRed(play({ fuel: [], height: 0.5 }), WIDTH)).toBeGreaterThan(3);
    expect(getMeanRed(play({ fuel: [], height: 0.5 }, 45), WIDTH)).toBe(0);
  });

  test.each([
    ['a new resetCount', { time: 3.2, resetCount: 1 }],
    ['no resetCount', { time: 3.2, resetCount: undefined }],
    ['an earlier time', { time: 3 }],
  ])('%s returns to the pure image', (_, request) => {
    const play = createPlayback();
    play({ ...createTorch(0.25), sparks: 2 });
    const moved = { ...createTorch(0.75), sparks: 2 };
    play(moved, 3);
    expect(getMeanDifference(play(moved, 0, request), renderPure(moved, request.time))).toBe(0);
  });

  test('a change while paused shows the pure image', () => {
    const play = createPlayback();
    play(createTorch(0.25), 0);
    expect(getMeanDifference(play(createTorch(0.75), 0), renderPure(createTorch(0.75), 3))).toBe(0);
  });
});
