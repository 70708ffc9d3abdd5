import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { plasma } from '../../src/index.ts';
import { buildBundle } from '../support/bundle.ts';
import { runCommand } from '../support/install.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel, getPixelFraction, toRgba } from '../support/pixels.ts';
import { isMoving, POLL_OPTIONS, project, serveProject, takeScreenshot, writePage } from '../support/site.ts';

// Behaviour that needs control of the browser. The rest is tested from within the page, in tests/player.

const SCRIPT = '<script type="module" src="app/main.js"></script>';
const STRICT_CSP = `<meta http-equiv="Content-Security-Policy" content="default-src 'self'; require-trusted-types-for 'script'">`;

beforeAll(() =>
  buildBundle(project, 'app', "import * as glowfield from 'glowfield'; Object.assign(window, glowfield);"),
);

/** Runs `code` in the page, assigns its result to `window.player`, and waits until that is ready. */
const startPlayer = (page, code) => page.evaluate(`(window.player = ${code}).ready`);

describe('with WebGL2', () => {
  const openPage = serveProject();

  test('the packed package, bundled, fills the page with the reference image and loads nothing more', async () => {
    const page = await openPage(writePage('plain', `<style>html, body { background: white }</style><body>${SCRIPT}`));
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await startPlayer(page, 'mount(document.body, plasma(), { paused: true, time: 2 })');
    expect(
      getMatchingPixelFraction(
        await takeScreenshot(page),
        renderCpu(plasma(), { width: 400, height: 300, time: 2 }),
        3,
      ),
    ).toBeGreaterThan(0.999);
    expect(requests).toEqual([]);
  });

  test("the canvas is above the host's background and below its content, is clipped to its corners, and takes no click", async () => {
    const html = `<body style="margin:0;background:#fff"><div id="card" style="height:200px;background:#f00;border-radius:60px;padding:50px;box-sizing:border-box">
      <button style="all:unset;display:block;width:50px;height:50px;background:#0f0" onclick="window.clicked = true"></button></div>${SCRIPT}`;
    const page = await openPage(writePage('card', html));
    await startPlayer(page, "mount('#card', metaballs({ count: 0, background: '#00f' }))");
    const pixels = await takeScreenshot(page);
    expect(
      [
        [2, 2],
        [200, 100],
        [70, 70],
      ].map(([x, y]) => String(getPixel(pixels, 400, x, y).slice(0, 3))),
    ).toEqual(['255,255,255', '0,0,255', '0,255,0']);
    await page.mouse.click(70, 70);
    expect(await page.evaluate('clicked')).toBe(true);
    expect(await page.locator('#card').ariaSnapshot()).toBe('- button');
  });

  test("a header with a menu shows the effect above its own and its ancestors' backgrounds", async () => {
    const html = `<body style="margin:0"><div style="background:#ff0"><header style="height:100px;background:#f00">
      <ul style="position:absolute;z-index:1000;top:80px;margin:0;width:50px;height:60px;background:#0f0"></ul></header>
      <main style="position:relative;height:200px;background:#fff"></main></div>${SCRIPT}`;
    const page = await openPage(writePage('menu', html));
    await startPlayer(page, "mount('header', metaballs({ count: 0, background: '#0000ff80' }))");
    const pixels = await takeScreenshot(page);
    expect(getPixel(pixels, 400, 200, 50)).toEqual([127, 0, 128, 255].map((byte) => expect.closeTo(byte, -0.5)));
    expect(getPixel(pixels, 400, 20, 120)).toEqual([0, 255, 0, 255]);
  });

  test('one canvas pixel per device pixel, through zoom and resize', async () => {
    const page = await openPage('plain.html');
    await startPlayer(page, 'mount(document.body, plasma(), { paused: true })');
    const session = await page.context().newCDPSession(page);
    for (const [width, height, deviceScaleFactor] of [
      [320, 240, 1.25],
      [133, 100, 3],
      [322, 200, 1.5],
    ]) {
      await session.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor, mobile: false });
      const expected = [width, height].map((side) => side * deviceScaleFactor);
      await expect
        .poll(
          () =>
            page.evaluate('new Promise(requestAnimationFrame).then(() => [player.canvas.width, player.canvas.height])'),
          POLL_OPTIONS,
        )
        .toEqual(expected);
    }
  });

  test('reduced motion gives a still frame until play is pressed, also when it changes', async () => {
    const page = await openPage('plain.html', { reducedMotion: 'reduce' });
    await startPlayer(page, 'mount(document.body, fire(), { pauseButton: true })');
    await page.getByRole('button', { name: 'Play animation' }).waitFor();
    expect(getPixelFraction(await takeScreenshot(page), (red) => red > 99)).toBeGreaterThan(0.3);
    expect(await isMoving(page)).toBe(false);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await isMoving(page)).toBe(true);
    for (const [reducedMotion, isAnimated] of [
      ['no-preference', true],
      ['reduce', false],
      ['no-preference', true],
    ]) {
      await page.emulateMedia({ reducedMotion });
      await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(isAnimated);
    }
  });

  test.each(['mouse', 'touch'])('the pointer works through content, by %s', async (kind) => {
    const page = await openPage(
      writePage('content', `<body style="margin:0"><p style="margin:0;height:900px">Words</p>${SCRIPT}`),
      { hasTouch: kind === 'touch' },
    );
    await startPlayer(
      page,
      "mount(document.body, metaballs({ count: 0, color: '#0f0', background: '#000' }), { pointer: true })",
    );
    const session = await page.context().newCDPSession(page);
    await page.waitForLoadState('networkidle');
    if (kind === 'mouse') await page.mouse.move(100, 200, { steps: 3 });
    else await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x: 100, y: 200 }] });
    await expect
      .poll(async () => getPixel(await takeScreenshot(page), 400, 100, 200), POLL_OPTIONS)
      .toEqual([0, 255, 0, 255]);
  });

  test("a worker keeps animating while the page's thread is busy, and the last player terminates it", async () => {
    const page = await openPage('plain.html');
    await startPlayer(page, 'mount(document.body, fire(), { worker: true })');
    expect(await page.evaluate('player.path')).toBe('worker');
    await page.waitForFunction('player.time > 0.2');
    const session = await page.context().newCDPSession(page);
    const frames = [];
    session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
      frames.push({ data, timestamp: 1000 * metadata.timestamp });
      session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
    });
    await session.send('Page.startScreencast');
    const from = await page.evaluate('{ const from = Date.now(); while (Date.now() < from + 3000); from }');
    const whileBusy = frames
      .filter(({ timestamp }) => timestamp > from + 500 && timestamp < from + 2900)
      .map(({ data }) => toRgba(decode(Buffer.from(data, 'base64'))));
    expect(getMeanDifference(whileBusy[0], whileBusy.at(-1))).toBeGreaterThan(1);
    await page.evaluate('player.dispose()');
    await expect.poll(() => page.workers().length, POLL_OPTIONS).toBe(0);
  });

  test('the element runs from one script tag with no build, under a strict policy', async () => {
    writeFileSync(join(project, 'field.css'), 'body { margin: 0 } glow-field { height: 300px }');
    writeFileSync(
      join(project, 'watch.js'),
      "window.violations = []; addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));",
    );
    const html = `${STRICT_CSP}<link rel="stylesheet" href="field.css"><script src="watch.js"></script>
      <script type="module" src="node_modules/glowfield/dist/standalone/element.js"></script>
      <glow-field effect="fire" palette="blue" poster="navy" pause-button></glow-field>`;
    const page = await openPage(writePage('element', html));
    await page.getByRole('button', { name: 'Pause animation' }).waitFor();
    await expect
      .poll(
        async () => getPixelFraction(await takeScreenshot(page), (red, _, blue) => blue > 200 && red < 200),
        POLL_OPTIONS,
      )
      .toBeGreaterThan(0.1);
    expect(await page.evaluate(() => violations)).toEqual([]);
  });

  test("where a policy forbids the worker, the page's thread draws", async () => {
    const page = await openPage(writePage('strict', `${STRICT_CSP}<body>${SCRIPT}`));
    await startPlayer(page, 'mount(document.body, plasma(), { worker: true })');
    expect(await page.evaluate('player.path')).toBe('gpu');
    expect(await isMoving(page)).toBe(true);
  });
});

describe('after real GPU resets', () => {
  const openPage = serveProject();

  /** Terminates the GPU process of the browser that this test launched. */
  async function resetGpu(page) {
    const session = await page.context().browser().newBrowserCDPSession();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    process.kill(processInfo.find(({ type }) => type === 'GPU').id, 'SIGKILL');
    await session.detach();
  }

  test.todo('players in a worker draw a static scene again; some intermittently stay blank');

  test("dedicated and shared contexts on the page's thread all draw again, twice", async () => {
    const hostHtml = '<div style="height:30px"></div>'.repeat(5);
    const page = await openPage(writePage('resets', `<body style="margin:0">${hostHtml}${SCRIPT}`));
    await page.evaluate(`window.players = [...document.querySelectorAll('div')].map((host) =>
      mount(host, metaballs({ count: 0, background: '#f00' })));
      Promise.all(players.map(({ ready }) => ready))`);
    const getColors = async () => {
      const pixels = await takeScreenshot(page).catch(() => undefined);
      return Array.from({ length: 5 }, (_, index) => pixels && getPixel(pixels, 400, 9, 30 * index + 9));
    };
    for (const color of [
      [0, 255, 0, 255],
      [0, 0, 255, 255],
    ]) {
      await resetGpu(page);
      await page.waitForTimeout(300);
      await page.evaluate(`for (const player of players) player.update({ background: 'rgb(${color.slice(0, 3)})' })`);
      await expect.poll(getColors, POLL_OPTIONS).toEqual(Array(5).fill(color));
    }
  });
});

test("a server bundle for Vite's webworker target renders posters and accepts colours", async () => {
  const code = `import { createElement } from 'react'; import { renderToStaticMarkup } from 'react-dom/server.edge';
    import { fire } from 'glowfield'; import { Glowfield } from 'glowfield/react';
    const scene = [fire({ background: 'transparent' }), fire({ palette: ['navy', 'oklch(0.7 0.2 40)'] })];
    for (const poster of ['/hero.jpg', 'teal']) console.log(renderToStaticMarkup(createElement(Glowfield, { scene, poster })));
    process.exit();`;
  writeFileSync(join(project, 'edge.js'), code);
  const options = { ssr: { target: 'webworker', noExternal: true }, build: { ssr: 'edge.js', outDir: 'edge' } };
  await build({ root: project, configFile: false, logLevel: 'error', ...options });
  const [entryName] = readdirSync(join(project, 'edge')).filter((name) => name.startsWith('edge.'));
  expect(
    runCommand('node', [join('edge', entryName)], project)
      .trim()
      .split('\n'),
  ).toEqual([
    expect.stringContaining('background-image:url(&quot;/hero.jpg&quot;)'),
    '<div style="background-color:teal"></div>',
  ]);
});

describe('without WebGL2', () => {
  const openPage = serveProject(['--disable-gpu', '--disable-software-rasterizer']);

  test.each(['plasma', 'fire', 'metaballs', 'blobs'])(
    '%s animates on the CPU, in a worker, at a low resolution',
    async (effect) => {
      const page = await openPage(writePage('plain', `<body>${SCRIPT}`), { viewport: { width: 1280, height: 720 } });
      await startPlayer(page, `mount(document.body, ${effect}())`);
      await expect.poll(() => isMoving(page), POLL_OPTIONS).toBe(true);
      expect(await page.evaluate('player.path')).toBe('cpu');
      expect(await page.evaluate('player.canvas.width')).toBeLessThanOrEqual(400);
      expect(page.workers()).toHaveLength(1);
    },
  );

  test('the CPU path animates where a policy forbids the worker', async () => {
    const page = await openPage(writePage('strict', `${STRICT_CSP}<body>${SCRIPT}`));
    await startPlayer(page, 'mount(document.body, plasma())');
    expect(await page.evaluate('player.path')).toBe('cpu');
    expect(await isMoving(page)).toBe(true);
  });

  test('a custom effect shows the poster', async () => {
    const page = await openPage('plain.html');
    await startPlayer(page, "mount(document.body, defineEffect({ name: 'own', shader: '' })(), { poster: '#123' })");
    expect([await page.evaluate('player.path'), getPixel(await takeScreenshot(page), 400, 9, 9)]).toEqual([
      'poster',
      [17, 34, 51, 255],
    ]);
  });

  test('the viewer reports it', async () => {
    await (await openPage('any/base/path/index.html')).getByText('WebGL2 is unavailable').waitFor();
  });
});
