import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { blobs, defineEffect, fire, metaballs, plasma } from '../../src/index.ts';
import { renderGpu } from '../support/gpu.ts';
import { addHost, createSolidScene, POLL_OPTIONS, sleep } from '../support/page.ts';
import { disableWebGl, GPU_PATHS, mountOnPath, RENDER_PATHS, startOnPath } from '../support/paths.ts';
import { getMeanDifference, getPixel } from '../support/pixels.ts';

const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

const defineSolid = (rgb) => defineEffect({ name: 'solid', shader: `vec4 shade(vec2 p) { return vec4(${rgb}, 1); }` });
const createBroken = () => defineEffect({ name: 'broken', shader: 'nonsense' })();

/** Loses the context of `canvas` so that it cannot be restored, as after repeated GPU resets. */
function loseContextPermanently(canvas) {
  canvas.parentNode.addEventListener('webglcontextlost', (event) => Object.assign(event, { preventDefault() {} }), {
    capture: true,
    once: true,
  });
  canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
}

describe.each(GPU_PATHS)('on the %s path', (path) => {
  test('redefining an effect changes no running player, and both definitions can be mounted', async () => {
    const createRed = defineSolid('1, 0, 0');
    const first = await mountOnPath(path, { effect: 'solid' });
    const second = await mountOnPath(path, defineSolid('0, 0, 1')());
    expect(second.getColor()).toEqual(BLUE);
    first.player.update({ opacity: 0.6 });
    await expect.poll(() => first.getColor()[3], POLL_OPTIONS).toBe(153);
    expect(first.getColor()[2]).toBe(0);
    second.player.set([{ effect: 'solid' }, createRed()]);
    await expect.poll(second.getColor, POLL_OPTIONS).toEqual(RED);
  });

  test('a shader that fails in set reaches the caller, and the last good scene continues', async () => {
    const errors = [];
    const { player, getColor } = await mountOnPath(path, createSolidScene('#f00'), { onError: (e) => errors.push(e) });
    player.set(createSolidScene('#0f0'));
    if (path === 'gpu') expect(() => player.set(createBroken())).toThrow('failed to compile');
    else player.set(createBroken());
    await expect.poll(() => errors.length, POLL_OPTIONS).toBe(path === 'gpu' ? 0 : 1);
    for (const { message } of errors) expect(message).toContain('failed to compile');
    await expect.poll(getColor, POLL_OPTIONS).toEqual(GREEN);
    player.update({ background: '#00f' });
    await expect.poll(getColor, POLL_OPTIONS).toEqual(BLUE);
  });

  test('a shader that fails on a hidden host rejects ready and calls onError', async () => {
    const onError = vi.fn();
    const { player } = startOnPath(path, createBroken(), { onError }, addHost('display:none'));
    await expect(player.ready).rejects.toThrow('failed to compile');
    expect(onError).toHaveBeenCalledTimes(1);
  });
});

test('set on a host that has been hidden throws for a shader that fails', async () => {
  const { player, host } = await mountOnPath('gpu', createSolidScene('#f00'));
  host.hidden = true;
  await sleep(100);
  expect(() => player.set(createBroken())).toThrow('failed to compile');
});

test.each([
  ['fire', fire()],
  ['blobs', blobs({ count: 3 })],
])('%s on a context that stays lost gets a new canvas, at the same time', async (_, scene) => {
  const { player, getPixels } = await mountOnPath('gpu', scene, { paused: true, time: 3, poster: 'teal' });
  const { canvas } = player;
  const before = getPixels();
  loseContextPermanently(canvas);
  await expect.poll(() => canvas.style.backgroundColor, POLL_OPTIONS).toBe('teal');
  await expect.poll(() => getPixels() === before, POLL_OPTIONS).toBe(false);
  expect(canvas.isConnected).toBe(false);
  expect(player.path).toBe('gpu');
  expect(player.canvas.style.backgroundColor).not.toBe('teal');
  expect(
    getMeanDifference(getPixels(), renderGpu(scene, { width: canvas.width, height: canvas.height, time: 3 })),
  ).toBe(0);
});

test('without a new context the CPU takes over, until WebGL2 is available again', async () => {
  const { player } = await mountOnPath('gpu', blobs({ count: 2 }), {}, addHost('width:24px;height:16px'));
  loseContextPermanently(player.canvas);
  const restoreWebGl = disableWebGl();
  const setInterval = vi.spyOn(window, 'setInterval');
  onTestFinished(() => setInterval.mockRestore());
  await expect.poll(() => player.path, POLL_OPTIONS).toBe('cpu');
  const { time } = player;
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(time);
  restoreWebGl();
  const [checkWebGl] = setInterval.mock.calls.find(([, delay]) => delay >= 5000);
  checkWebGl();
  expect(player.path).toBe('gpu');
});

test('set and update inside onFrame do not recurse, and an exception there stops nothing', async () => {
  const reportError = vi.spyOn(window, 'reportError').mockImplementation(() => {});
  onTestFinished(() => reportError.mockRestore());
  let frameCount = 0;
  const onFrame = () => {
    player.set(plasma({ rotation: ++frameCount }));
    player.update({ seed: 1 });
    player.seek(0);
    if (frameCount === 3) throw new Error('from onFrame');
  };
  const { player } = startOnPath('gpu', plasma(), { onFrame, paused: true });
  await expect.poll(() => frameCount, POLL_OPTIONS).toBeGreaterThan(6);
  expect(reportError.mock.calls.map(([error]) => error.message)).toEqual(['from onFrame']);
});

describe.each(RENDER_PATHS)('on the %s path', (path) => {
  test('the time is right in a worker that starts after the machine has slept', async () => {
    // During sleep the page's monotonic clock stops, so its origin lags that of a later worker.
    const timeOrigin = vi.spyOn(performance, 'timeOrigin', 'get').mockReturnValue(performance.timeOrigin - 3_600_000);
    onTestFinished(() => timeOrigin.mockRestore());
    const keys = ['#f00', '#f00', '#0f0', '#0f0', '#00f'].map((value, index) => ({
      time: [0, 0.2, 0.2, 600, 600][index],
      value,
    }));
    const { getColor } = await mountOnPath(path, createSolidScene({ keys }));
    await expect.poll(getColor, POLL_OPTIONS).toEqual(GREEN);
  });

  test('a ball follows the pointer', async () => {
    const scene = metaballs({ count: 0, color: '#fff', background: '#000' });
    const { player, host, getPixels } = await mountOnPath(
      path,
      scene,
      { pointer: true },
      addHost('width:80px;height:80px'),
    );
    const { x, y } = host.getBoundingClientRect();
    const getRedAtPointer = () =>
      getPixel(getPixels(), player.canvas.width, player.canvas.width >> 2, player.canvas.height >> 2)[0];
    const moveAndSample = () => {
      host.dispatchEvent(new PointerEvent('pointermove', { clientX: x + 20, clientY: y + 20 }));
      return getRedAtPointer();
    };
    await expect.poll(moveAndSample, POLL_OPTIONS).toBe(255);
    host.dispatchEvent(new PointerEvent('pointerleave'));
    await expect.poll(getRedAtPointer, POLL_OPTIONS).toBe(0);
  });
});

test('with parallel compilation, programs start together and the previous scene is shown until they complete', async () => {
  // The context is real. Only the completion status is controlled, since software rasterisers lack the extension.
  const COMPLETION_STATUS_KHR = 0x91b1;
  const { prototype } = WebGL2RenderingContext;
  const { getExtension, getProgramParameter } = prototype;
  let isComplete = true;
  let linkStatusQueryCount = 0;
  vi.spyOn(prototype, 'getExtension').mockImplementation(function (name) {
    return name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR } : getExtension.call(this, name);
  });
  vi.spyOn(prototype, 'getProgramParameter').mockImplementation(function (program, name) {
    linkStatusQueryCount += Number(name === this.LINK_STATUS);
    return name === COMPLETION_STATUS_KHR ? isComplete : getProgramParameter.call(this, program, name);
  });
  const linkProgram = vi.spyOn(prototype, 'linkProgram');
  onTestFinished(() => vi.restoreAllMocks());
  const { player, getColor, getPixels } = await mountOnPath('gpu', createSolidScene('#00f'), { paused: true });
  [isComplete, linkStatusQueryCount] = [false, 0];
  linkProgram.mockClear();
  player.set(fire());
  const programCount = linkProgram.mock.calls.length;
  expect(programCount).toBeGreaterThan(2);
  player.seek(2);
  await sleep(50);
  expect(linkStatusQueryCount).toBe(0);
  expect(getColor()).toEqual(BLUE);

  isComplete = true;
  await expect.poll(getColor, POLL_OPTIONS).not.toEqual(BLUE);
  expect(linkProgram).toHaveBeenCalledTimes(programCount);
  const { width, height } = player.canvas;
  expect(getMeanDifference(getPixels(), renderGpu(fire(), { width, height, time: 2 }))).toBe(0);
});
