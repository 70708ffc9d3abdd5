import { expect, onTestFinished, test, vi } from 'vitest';
import { blobs, defineEffect, fire, metaballs, mount, plasma, tween } from '../../src/index.ts';
import { renderGpu, trackGlObjects } from '../support/gpu.ts';
import {
  addHost,
  countFrameRequests,
  createSolidScene,
  mountPlayer,
  POLL_OPTIONS,
  readCanvasPixels,
  sleep,
} from '../support/page.ts';
import { getMeanDifference, getPixel } from '../support/pixels.ts';

const renderReference = (scene, { canvas: { width, height }, time }) => renderGpu(scene, { width, height, time });

test('a static scene requests no frames, and neither does one whose tracks have ended', async () => {
  const mounted = await mountPlayer(plasma({ speed: 0 }));
  expect(await countFrameRequests()).toBe(0);
  mounted.player.set(createSolidScene(tween({ from: '#000', to: '#0f0', start: mounted.player.time, duration: 0.3 })));
  await expect.poll(mounted.color, POLL_OPTIONS).toEqual([0, 255, 0, 255]);
  expect(await countFrameRequests()).toBe(0);
});

test('pause, seek, set and play keep one canvas and one clock', async () => {
  const mounted = await mountPlayer(fire());
  const { player } = mounted;
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(0.1);
  player.pause();
  const pausedAt = player.time;
  expect(await countFrameRequests()).toBe(0);
  expect([player.time, player.paused, player.path]).toEqual([pausedAt, true, 'gpu']);
  expect(getMeanDifference(mounted.pixels, renderReference(fire(), player))).toBe(0);
  player.seek(2.5);
  player.set(plasma());
  expect(player.time).toBe(2.5);
  const expected = renderReference(plasma(), player);
  await expect.poll(() => getMeanDifference(mounted.pixels, expected), POLL_OPTIONS).toBe(0);
  player.play();
  expect(player.time).toBeLessThan(2.6);
  expect(await countFrameRequests()).toBeGreaterThan(0);
});

test.each([
  ['off screen', (host, isHidden) => host.style.setProperty('translate', isHidden ? '0 -9000px' : 'none')],
  ['not displayed', (host, isHidden) => host.toggleAttribute('hidden', isHidden)],
  [
    'in a hidden tab',
    (_, isHidden) => {
      Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    },
  ],
])('%s, a player requests no frames, and its clock resumes continuously', async (_, setHidden) => {
  const { player, host } = await mountPlayer(plasma());
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(0);
  setHidden(host, true);
  await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
  const stoppedAt = player.time;
  await sleep(1000);
  expect(player.time).toBe(stoppedAt);
  const resumedAt = performance.now();
  setHidden(host, false);
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(stoppedAt);
  expect(player.time - stoppedAt).toBeLessThan((performance.now() - resumedAt) / 1000 + 0.01);
});

test('the frame rate is capped', async () => {
  const mounted = await mountPlayer(plasma(), { maxFps: 10 });
  await expect.poll(() => mounted.frames, POLL_OPTIONS).toBeGreaterThan(12);
  expect(mounted.frames).toBeLessThanOrEqual(10 * mounted.player.time + 4);
});

test.each([
  ['auto', true],
  ['native', false],
])('on a slow device, with %s resolution', async (resolution, isDownscaled) => {
  // Simulates a GPU that needs 60 ms for a full frame.
  const onFrame = () => {
    const end = performance.now() + 60 * (player.canvas.width / (120 * devicePixelRatio)) ** 2;
    while (performance.now() < end);
  };
  const player = mount(addHost(), plasma(), { resolution, onFrame });
  onTestFinished(() => player.dispose());
  await expect.poll(() => player.time, POLL_OPTIONS).toBeGreaterThan(2);
  expect(player.canvas.width < 120 * devicePixelRatio).toBe(isDownscaled);
  player.pause();
  expect(player.canvas.width).toBe(120 * devicePixelRatio);
});

test.each([
  [0, 'fire', fire()],
  [1, 'fire', fire()],
  [5, 'fire', fire()],
  [2, 'blobs', blobs({ count: 3 })],
])('a context lost after %i frames of %s is restored, at the same time', async (frames, _, scene) => {
  let [drawn, pixels] = [0, undefined];
  const player = mount(addHost(), scene, {
    onFrame: () => ([drawn, pixels] = [drawn + 1, readCanvasPixels(player.canvas)]),
  });
  onTestFinished(() => player.dispose());
  const gl = player.canvas.getContext('webgl2');
  if (frames > 0) await expect.poll(() => drawn, POLL_OPTIONS).toBeGreaterThanOrEqual(frames);
  gl.getExtension('WEBGL_lose_context').loseContext();
  await new Promise((resolve) => player.canvas.addEventListener('webglcontextlost', resolve));
  const [lostAt, frameCountAtLoss] = [player.time, drawn];
  await new Promise((resolve) =>
    player.canvas.parentNode.addEventListener(
      'webglcontextrestored',
      () => resolve(expect(player.time).toBe(lostAt)),
      true,
    ),
  );
  await expect.poll(() => drawn, POLL_OPTIONS).toBeGreaterThan(frameCountAtLoss + 2);
  player.pause();
  expect(getMeanDifference(pixels, renderReference(scene, player))).toBe(0);
});

test("40 players each animate their own scene, and the page's own context is not evicted", async () => {
  const pageContext = document.createElement('canvas').getContext('webgl2');
  const scenes = Array.from({ length: 40 }, (_, seed) =>
    seed % 2 ? plasma({ seed }) : metaballs({ seed, background: '#0008' }),
  );
  const all = await Promise.all(
    scenes.map((scene, i) =>
      mountPlayer(scene, {}, addHost(`float:left;width:${20 + (i % 7)}px;height:${30 - (i % 5)}px`)),
    ),
  );
  await expect.poll(() => Math.min(...all.map(({ frames }) => frames)), POLL_OPTIONS).toBeGreaterThan(3);
  for (const [i, mounted] of all.entries()) {
    mounted.player.pause();
    expect(getMeanDifference(mounted.pixels, renderReference(scenes[i], mounted.player))).toBeLessThan(0.5);
  }
  expect(pageContext.isContextLost()).toBe(false);
});

test.each([
  ['rebeccapurple', [102, 51, 153, 255]],
  ['oklch(0.5 0 0)', [99, 99, 99, 255]],
  ['color-mix(in srgb, #c80000, #0000c8)', [100, 0, 100, 255]],
  ['rgb(from var(--brand) b g r)', [30, 20, 10, 255]],
  ['var(--brand)', [10, 20, 30, 255]],
  ['var(--missing, lime)', [0, 255, 0, 255]],
  ['currentColor', [1, 2, 3, 255]],
])('the colour %s is resolved', async (color, bytes) => {
  expect(
    (
      await mountPlayer(createSolidScene(color), {}, addHost('width:9px;height:9px;--brand:#0a141e;color:#010203'))
    ).color(),
  ).toEqual(bytes);
});

test.each([
  ['var(--brand)', '--brand:#f00', '--brand:#00f'],
  ['currentColor', 'color:#f00', 'color:#00f'],
  ['light-dark(#f00, #00f)', 'color-scheme:light', 'color-scheme:dark'],
])('%s follows a theme switch, with no loop running', async (color, before, after) => {
  const theme = addHost(before, '<style>* { transition: none !important }</style><div style="height:9px"></div>');
  const onTransitionEnd = vi.fn();
  theme.addEventListener('transitionend', onTransitionEnd);
  const mounted = await mountPlayer(createSolidScene(color), {}, theme.lastChild);
  expect(mounted.color()).toEqual([255, 0, 0, 255]);
  await sleep(100);
  theme.style.cssText = after;
  await expect.poll(mounted.color, POLL_OPTIONS).toEqual([0, 0, 255, 255]);
  expect(onTransitionEnd).not.toHaveBeenCalled();
});

test('after an invalid set, the previous scene continues', async () => {
  const mounted = await mountPlayer(plasma());
  const broken = defineEffect({ name: 'broken', shader: 'nonsense' });
  expect(() => mounted.player.set({ effect: 'plasma', bands: -1 })).toThrow('plasma.bands');
  expect(() => mounted.player.set(broken())).toThrow('failed to compile');
  const frames = mounted.frames;
  await expect.poll(() => mounted.frames, POLL_OPTIONS).toBeGreaterThan(frames + 2);
  mounted.player.pause();
  expect(getMeanDifference(mounted.pixels, renderReference(plasma(), mounted.player))).toBe(0);
  await expect(mountPlayer(broken())).rejects.toThrow('failed to compile');
});

test.each([
  ['resolves', 'vec4 shade(vec2 pixel) { return vec4(1.0); }'],
  ['rejects', 'nonsense'],
])('the page can be changed, with no error, as soon as ready %s', async (_, shader) => {
  const [host, onError] = [addHost(), vi.fn()];
  window.addEventListener('error', onError);
  const player = mount(host, defineEffect({ name: 'settling', shader })());
  onTestFinished(() => [player.dispose(), window.removeEventListener('error', onError)]);
  await player.ready.catch(() => {});
  host.style.height = '33px';
  await sleep(100);
  expect(onError).not.toHaveBeenCalled();
});

test('a cross-fade between opaque scenes stays opaque', async () => {
  const mounted = await mountPlayer(createSolidScene('#f00'));
  await expect.poll(() => mounted.player.time, POLL_OPTIONS).toBeGreaterThan(0);
  mounted.player.set(createSolidScene('#00f'), { fade: 2 });
  await expect.poll(() => mounted.color()[2], POLL_OPTIONS).toBeGreaterThan(40);
  const [red, , blue, alpha] = mounted.color();
  expect(red).toBeGreaterThan(20);
  expect(Math.abs(red + blue - 255)).toBeLessThanOrEqual(1);
  expect(alpha).toBe(255);
  await expect.poll(mounted.color, POLL_OPTIONS).toEqual([0, 0, 255, 255]);
  await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
});

test('the poster is mounted until the first frame, and its URL cannot inject CSS', async () => {
  const player = mount(addHost(), createSolidScene('transparent'), { poster: 'teal' });
  const injecting = mount(addHost(), plasma(), { poster: 'data:,a");background-color:red;("' });
  onTestFinished(() => [player.dispose(), injecting.dispose()]);
  expect([player, injecting].map(({ canvas }) => getComputedStyle(canvas).backgroundColor)).toEqual([
    'rgb(0, 128, 128)',
    'rgba(0, 0, 0, 0)',
  ]);
  expect(getComputedStyle(injecting.canvas).backgroundImage).toContain('a%22');
  await player.ready;
  expect(getComputedStyle(player.canvas).backgroundColor).toBe('rgba(0, 0, 0, 0)');
});

test('the pause button toggles playback and its label', async () => {
  const { player, host } = await mountPlayer(plasma(), { pauseButton: ['Halt', 'Weiter'] });
  await expect.poll(() => host.querySelector('button')?.ariaLabel, POLL_OPTIONS).toBe('Halt');
  host.querySelector('button').click();
  expect([player.paused, host.querySelector('button').ariaLabel]).toEqual([true, 'Weiter']);
});

test('a ball follows the pointer through the content, and the loop stops when it is stationary', async () => {
  const host = addHost('width:200px;height:200px', '<p style="margin:0;height:200px">Words</p>');
  const mounted = await mountPlayer(
    metaballs({ count: 0, color: '#fff', background: '#000' }),
    { pointer: true },
    host,
  );
  const { x, y } = host.getBoundingClientRect();
  const getRedAtPointer = () =>
    getPixel(
      mounted.pixels,
      mounted.player.canvas.width,
      ...[0.25, 0.75].map((fraction) => Math.round(fraction * mounted.player.canvas.width)),
    )[0];
  await expect
    .poll(() => {
      host.firstChild.dispatchEvent(
        new PointerEvent('pointermove', { clientX: x + 50, clientY: y + 150, bubbles: true }),
      );
      return getRedAtPointer();
    }, POLL_OPTIONS)
    .toBe(255);
  await expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);
  host.dispatchEvent(new PointerEvent('pointerleave'));
  await expect.poll(getRedAtPointer, POLL_OPTIONS).toBe(0);
});

test("a seek clears the pointer's fire", async () => {
  const mounted = await mountPlayer(fire({ style: 'classic' }), { pointer: true }, addHost('width:100px;height:390px'));
  const { x, y } = mounted.host.getBoundingClientRect();
  const hasFireAbove = () =>
    mounted.pixels.subarray(0, mounted.pixels.length / 4).some((value, offset) => offset % 4 === 0 && value > 99);
  await expect
    .poll(() => {
      mounted.host.dispatchEvent(new PointerEvent('pointermove', { clientX: x + 50, clientY: y + 80 }));
      return hasFireAbove();
    }, POLL_OPTIONS)
    .toBe(true);
  mounted.player.pause();
  mounted.player.seek(mounted.player.time + 0.02);
  expect(hasFireAbove()).toBe(false);
});

test('a worker draws the same image as the page, including a custom effect', async () => {
  const custom = defineEffect({
    name: 'custom',
    params: { tint: { default: '#0f08' } },
    shader: 'vec4 shade(vec2 p) { return tint; }',
  });
  const scene = [plasma({ rotation: tween({ from: 0, to: 90, duration: 4 }) }), custom()];
  const { player } = await mountPlayer(scene, { worker: true, paused: true, time: 2 });
  // WebKitGTK has no WebGL2 in a worker, so there the page's thread draws.
  const hasWorkerGl = !!new OffscreenCanvas(1, 1).getContext('webgl2');
  expect(player.path).toBe(hasWorkerGl ? 'worker' : 'gpu');
  await expect
    .poll(() => {
      if (!hasWorkerGl) player.seek(2);
      return getMeanDifference(readCanvasPixels(player.canvas), renderReference(scene, player));
    }, POLL_OPTIONS)
    .toBeLessThan(0.5);
});

// Last, because WebKit counts a released context until it is collected, and so evicts the idle one of renderGpu().
test('500 mounts and disposals, some before they are ready, leak nothing', async () => {
  const [host, objects] = [addHost(), trackGlObjects()];
  const getContext = vi.spyOn(HTMLCanvasElement.prototype, 'getContext');
  const listen = vi.spyOn(EventTarget.prototype, 'addEventListener');
  const observers = [ResizeObserver, IntersectionObserver, MutationObserver].map(({ prototype }) =>
    ['observe', 'disconnect'].map((name) => vi.spyOn(prototype, name)),
  );
  onTestFinished(() => [objects.stop(), vi.restoreAllMocks()]);
  for (let round = 0; round < 100; round++) {
    const players = Array.from({ length: 5 }, () =>
      mount(host, fire({ style: 'tongues' }), { pointer: true, pauseButton: true }),
    );
    if (round % 20 === 0) await Promise.all(players.map(({ ready }) => ready));
    for (const player of players) player.dispose();
    await players[0].ready;
  }
  expect(await countFrameRequests()).toBe(0);
  expect([objects.live.size, host.childElementCount]).toEqual([0, 0]);
  expect(
    getContext.mock.results.filter(
      ({ value }) => value.isContextLost && value instanceof WebGL2RenderingContext && !value.isContextLost(),
    ),
  ).toEqual([]);
  expect(
    listen.mock.calls.filter(([type, , options]) => type !== 'abort' && options?.signal && !options.signal.aborted),
  ).toEqual([]);
  expect(
    listen.mock.calls.filter(
      ([type, , options]) =>
        /^(?:webgl|transition|visibility|pointer|touch|change|scroll|click)/.test(type) && !options?.signal,
    ),
  ).toEqual([]);
  for (const [observe, disconnect] of observers) {
    const getLastCallOrder = (spy, observer) => spy.mock.invocationCallOrder[spy.mock.contexts.lastIndexOf(observer)];
    expect(
      observe.mock.contexts.filter(
        (observer) => !(getLastCallOrder(disconnect, observer) > getLastCallOrder(observe, observer)),
      ),
    ).toEqual([]);
  }
});
