import { expect, onTestFinished, test } from 'vitest';
import { mount, plasma } from '../../src/index.ts';
import {
  addHost,
  countFrameRequests,
  createSolidScene,
  mountPlayer,
  POLL_OPTIONS,
  readCanvasPixels,
  sleep,
} from '../support/page.ts';

const getBox = (element) => element.getBoundingClientRect().toJSON();
const CONTENT = '<p>Words</p><button style="position:absolute;top:5px;left:7px">Go</button>';

test.each([
  ['a static block', 'width:200px;height:100px;margin:20px;padding:10px', '<p>Words</p>'],
  ['a static block whose content has an outer containing block', 'width:200px;height:100px;margin:40px', CONTENT],
  ['a flex container', 'display:flex;gap:9px;justify-content:space-between;width:200px', '<p>One</p><p>Two</p>'],
  ['a grid', 'display:grid;place-items:center;width:200px;height:100px', '<p>Words</p>'],
  [
    'a rounded card with a background',
    'position:relative;width:200px;height:100px;border-radius:30px;background:teal',
    CONTENT,
  ],
  ['an inline block of fractional size', 'display:inline-block;width:100.4px;height:50.7px', '<p>Words</p>'],
])('%s is filled, and nothing in it moves or is covered', async (_, style, html) => {
  const host = addHost(style, html);
  const children = [...host.children];
  const measureLayout = () => [
    [host, ...children].map(getBox),
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ];
  const [before, markup] = [measureLayout(), host.outerHTML];
  const { player } = await mountPlayer(plasma(), {}, host);
  expect(measureLayout()).toEqual(before);
  expect(getBox(player.canvas)).toEqual(getBox(host));
  expect(getComputedStyle(player.canvas).borderTopLeftRadius).toBe(getComputedStyle(host).borderTopLeftRadius);
  expect(player.canvas.getAttribute('aria-hidden')).toBe('true');
  const { x, y, width, height } = getBox(children[0]);
  expect(document.elementsFromPoint(x + width / 2, y + height / 2)).not.toContain(player.canvas);
  player.dispose();
  expect(host.outerHTML).toBe(markup);
});

test('a flex child is filled as it grows, with no resize loop', async () => {
  const row = addHost(
    'display:flex;width:200px;height:60px',
    '<div style="flex:1"></div><div style="width:50px"></div>',
  );
  const { player } = await mountPlayer(createSolidScene('red'), {}, row.firstChild);
  expect(player.canvas.width).toBe(150 * devicePixelRatio);
  row.style.width = '100px';
  await expect.poll(() => player.canvas.width, POLL_OPTIONS).toBe(50 * devicePixelRatio);
  expect(await countFrameRequests()).toBe(0);
});

test('on body the canvas is fixed to the viewport of a long page', async () => {
  addHost('height:5000px');
  const { player } = await mountPlayer(createSolidScene('red'), {}, document.body);
  scrollTo(0, 900);
  onTestFinished(() => scrollTo(0, 0));
  expect(getBox(player.canvas)).toMatchObject({
    x: 0,
    y: 0,
    width: document.documentElement.clientWidth,
    height: innerHeight,
  });
});

test.each(['open', 'closed'])('the canvas fills a host whose shadow root is %s', async (mode) => {
  const host = addHost();
  const root = host.attachShadow({ mode });
  const { player } = await mountPlayer(createSolidScene('red'), {}, mode === 'open' ? host : root);
  expect(player.canvas.getRootNode()).toBe(root);
  expect(getBox(player.canvas)).toEqual(getBox(host));
});

test('the canvas stays in the scrollport of a scrolling host', async () => {
  const host = addHost('width:200px;height:100px;overflow:auto', '<div style="height:900px"></div>');
  const { player } = await mountPlayer(createSolidScene('red'), {}, host);
  host.scrollTop = 300;
  await expect.poll(() => getBox(player.canvas).top, POLL_OPTIONS).toBe(getBox(host).top);
  expect(host.scrollHeight).toBe(900);
});

test('a host of zero size requests no frames, and a resize is drawn before it is painted', async () => {
  const host = addHost('width:0;height:0');
  const sizes = [];
  const player = mount(host, plasma(), { paused: true, onFrame: () => sizes.push(player.canvas.width) });
  onTestFinished(() => player.dispose());
  expect(await countFrameRequests()).toBe(0);
  host.style.cssText += 'width:40px;height:30px';
  await player.ready;
  host.style.width = '70px';
  // Observers are called in creation order, so this one runs after the player's and before the paint.
  const beforePaint = await new Promise((resolve) =>
    new ResizeObserver((_, observer) => {
      observer.disconnect();
      setTimeout(resolve, 0, sizes.at(-1));
    }).observe(host),
  );
  expect(beforePaint).toBe(70 * devicePixelRatio);
});

test('colours are resolved when a detached host is attached', async () => {
  const host = document.createElement('div');
  host.style.cssText = 'width:9px;height:9px;color:#00f';
  const mounting = mountPlayer(createSolidScene('currentColor'), {}, host);
  await sleep(50);
  addHost().append(host);
  expect((await mounting).color()).toEqual([0, 0, 255, 255]);
});

test("the canvas is reinserted when a button's text is replaced", async () => {
  const { player, host } = await mountPlayer(plasma(), {}, addHost('', '<button>Words</button>').firstChild);
  host.textContent = 'New words';
  await sleep(0);
  expect(player.canvas.isConnected).toBe(true);
});

test('after ready, the canvas can be read and the page changed, with no error', async () => {
  const errors = [];
  addEventListener('error', ({ message }) => errors.push(message), { once: true });
  for (const color of ['#f00', '#00f']) {
    const { player, host } = await mountPlayer(createSolidScene(color));
    expect(readCanvasPixels(player.canvas)[3]).toBe(255);
    host.style.width = '50px';
  }
  await sleep(100);
  expect(errors).toEqual([]);
});

test('two players share a host until the last is disposed', async () => {
  const host = addHost();
  const [first, second] = [
    await mountPlayer(createSolidScene('red'), {}, host),
    await mountPlayer(createSolidScene('blue'), {}, host),
  ];
  first.player.dispose();
  expect(getBox(second.player.canvas)).toEqual(getBox(host));
  second.player.dispose();
  expect(getComputedStyle(host).position).toBe('static');
});

test('an invalid target, option or scene throws an error that names it, and leaves the host unchanged', () => {
  const host = addHost();
  const markup = host.outerHTML;
  expect(() => mount('#nowhere', plasma())).toThrow('found no element for "#nowhere"');
  expect(() => mount('##', plasma())).toThrow('"##", which is not a CSS selector');
  expect(() => mount(null, plasma())).toThrow('needs an element or a selector, not null');
  expect(() => mount(document.createElement('canvas'), plasma())).toThrow('<canvas> cannot show one');
  expect(() => mount(host, plasma(), { fps: 30 })).toThrow('options has no parameter "fps"');
  expect(() => mount(host, { effect: 'plasma', warp: 9 })).toThrow('plasma.warp');
  expect(() => mount(host, createSolidScene('var(--undefined)'))).toThrow(
    'metaballs.background must be a CSS colour that this page defines',
  );
  expect(host.outerHTML).toBe(markup);
});
