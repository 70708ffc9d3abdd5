import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { createRenderer, fire, group, metaballs, mount, plasma } from '../../src/index.ts';
import { addHost, countFrameRequests, POLL_OPTIONS } from '../support/page.ts';
import { mountOnPath, RENDER_PATHS, startOnPath } from '../support/paths.ts';
import { getPixel } from '../support/pixels.ts';

const HOST_STYLE = 'position:relative;width:160px;height:100px';
const BOX = '<div class="item" style="position:absolute;left:20px;top:10px;width:40px;height:30px"></div>';
const ITEMS = { shape: 'element', selector: '.item' };

const createWhiteSources = (sources = [ITEMS]) => metaballs({ sources, color: '#fff', background: '#000' });
const createWhiteMask = (mask = ITEMS) => [
  metaballs({ count: 0, background: '#000' }),
  metaballs({ count: 0, background: '#fff', mask }),
];

async function mountItems(path, scene, html = BOX, options = {}, hostStyle = HOST_STYLE) {
  const mounted = await mountOnPath(path, scene, { paused: true, ...options }, addHost(hostStyle, html));
  return { ...mounted, item: mounted.host.querySelector('.item') };
}

/** The left, top, right and bottom of the bright pixels, in CSS pixels of the viewport. */
function getDrawnBounds({ player: { canvas }, getPixels }) {
  const [pixels, rect] = [getPixels(), canvas.getBoundingClientRect()];
  const { width, height } = canvas;
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (let index = 0; index < width * height; index++) {
    if (pixels[4 * index] < 128) continue;
    const [x, y] = [index % width, Math.floor(index / width)];
    bounds.splice(
      0,
      4,
      Math.min(bounds[0], x),
      Math.min(bounds[1], y),
      Math.max(bounds[2], x + 1),
      Math.max(bounds[3], y + 1),
    );
  }
  return bounds.map((value, side) =>
    side % 2 ? rect.y + (value * rect.height) / height : rect.x + (value * rect.width) / width,
  );
}

/** The largest distance between a side of the drawn shape and that side of `element`. */
function measureOffset(mounted, element = mounted.item) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return Math.max(...getDrawnBounds(mounted).map((value, side) => Math.abs(value - [left, top, right, bottom][side])));
}

const expectAligned = (...args) => expect.poll(() => measureOffset(...args), POLL_OPTIONS).toBeLessThanOrEqual(1);
const expectNoShape = (mounted) => expect.poll(() => getDrawnBounds(mounted)[0], POLL_OPTIONS).toBe(Infinity);
const waitUntilIdle = () => expect.poll(countFrameRequests, POLL_OPTIONS).toBe(0);

function addStyleSheet(css) {
  const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: css }));
  onTestFinished(() => style.remove());
}

test.each(RENDER_PATHS)(
  'on the %s path, a paused source follows its element, and comes and goes with it',
  async (path) => {
    const mounted = await mountItems(path, createWhiteSources());
    await expectAligned(mounted);
    mounted.item.style.cssText += 'left:70px;height:55px';
    await expectAligned(mounted);
    mounted.item.remove();
    await expectNoShape(mounted);
    mounted.host.append(mounted.item);
    await expectAligned(mounted);
  },
);

describe('an idle player follows', () => {
  const changes = {
    'a resized host': ({ host, item }) => {
      item.style.left = '50%';
      host.style.width = '220px';
    },
    'a new style sheet': () => addStyleSheet('.item { margin: 17px 31px }'),
    'a style sheet that shrinks the element in place': () => addStyleSheet('.item { scale: 0.5 }'),
    'a script animation': ({ item }) =>
      item.animate({ translate: '50px 20px' }, { duration: 150, fill: 'forwards' }).finished,
    'a transformed host': ({ host }) => {
      host.style.transform = 'translate(9px, 4px) scale(0.8)';
    },
  };

  test.each(Object.keys(changes))('%s', async (name) => {
    const mounted = await mountItems('gpu', createWhiteMask());
    await waitUntilIdle();
    await changes[name](mounted);
    await expectAligned(mounted);
    await waitUntilIdle();
  });

  test('scrolling within the host', async () => {
    const html = `<div style="overflow:hidden;height:100px"><div style="position:relative;height:300px;margin-top:50px">${BOX}</div></div>`;
    const mounted = await mountItems('gpu', createWhiteMask(), html);
    await waitUntilIdle();
    mounted.host.firstChild.scrollTop = 45;
    await expectAligned(mounted);
  });
});

test.each([
  ['paused', true],
  ['playing', false],
])('while %s, each frame of a transition is aligned, and reads the layout once', async (_, paused) => {
  const scene = [...createWhiteMask(), plasma({ opacity: 0.01 })];
  // Neither the frame rate cap nor dynamic resolution may skip or scale a frame that is measured.
  const mounted = await mountItems('gpu', scene, BOX, { paused, maxFps: 1000, resolution: 'native' });
  const { item } = mounted;
  await expectAligned(mounted);
  const readTimes = [];
  item.getBoundingClientRect = () => {
    readTimes.push(document.timeline.currentTime);
    return Element.prototype.getBoundingClientRect.call(item);
  };
  const unspied = { getBoundingClientRect: () => Element.prototype.getBoundingClientRect.call(item) };
  item.style.cssText += 'transition:left 0.6s linear;left:110px';
  const offsets = [];
  // A ResizeObserver runs after all animation frame callbacks, just before the frame is painted.
  const waitForPaint = () =>
    new Promise((resolve) => {
      const observer = new ResizeObserver(() =>
        resolve([observer.disconnect(), offsets.push(measureOffset(mounted, unspied))]),
      );
      observer.observe(item);
    }).then(() => new Promise((resolve) => setTimeout(resolve)));
  do await waitForPaint();
  while (item.getAnimations().length > 0);
  expect(offsets.length).toBeGreaterThan(1);
  expect(Math.max(...offsets)).toBeLessThanOrEqual(1);
  expect(readTimes).toEqual([...new Set(readTimes)]);
});

describe('the box', () => {
  test.each([
    ['border-radius:12px', [20, 10], [26, 16]],
    ['border-radius:0 0 20px 0', [58, 38], [20, 10]],
    ['border-radius:50%;width:100px', [30, 11], [70, 11]],
    ['border-radius:999px', [22, 12], [36, 11]],
    ['rotate:45deg;top:30px', [59, 31], [40, 65]],
    ['transform:skewX(-30deg)', [21, 11], [65, 12]],
  ])('with %s leaves out %j and covers %j', async (style, outside, inside) => {
    const mounted = await mountItems('gpu', createWhiteMask(), BOX.replace('30px"', `30px;${style}"`));
    const getRed = ([x, y]) => getPixel(mounted.getPixels(), mounted.player.canvas.width, x, y)[0];
    expect(getRed(outside)).toBe(0);
    expect(getRed(inside)).toBe(255);
  });

  test('of the host lies within its bleed', async () => {
    const mounted = await mountItems(
      'gpu',
      createWhiteMask({ shape: 'element', selector: ':scope' }),
      '',
      { bleed: 15 },
      'width:80px;height:30px;border:3px solid;margin:20px',
    );
    await expectAligned(mounted, mounted.host);
  });

  test('can span a thin host', async () => {
    const html = '<div class="item" style="margin:0 10px;height:10px"></div>';
    await expectAligned(await mountItems('gpu', createWhiteSources(), html, {}, 'width:300px;height:14px'));
  });

  test("is never that of the player's own elements", async () => {
    const everything = { shape: 'element', selector: '*' };
    await expectAligned(await mountItems('gpu', createWhiteMask(everything), BOX, { pauseButton: true }));
  });
});

test('a layer in a group can have an element shape', async () => {
  await expectAligned(await mountItems('gpu', group({ layers: createWhiteMask() })));
});

test('fuel burns where its element is, and nowhere without a match', async () => {
  const layer = fire({ fuel: ITEMS, background: '#000', glow: 0, sparks: 0, height: 0.2 });
  const mounted = await mountItems('gpu', layer, BOX.replace('left:20px;top:10px', 'left:100px;top:60px'));
  const [left, top] = getDrawnBounds(mounted);
  const itemRect = mounted.item.getBoundingClientRect();
  expect(left).toBeGreaterThan(itemRect.left - 20);
  expect(top).toBeLessThan(itemRect.top);
  mounted.item.remove();
  mounted.player.play();
  await expectNoShape(mounted);
});

test('a page colour changes while an element is tracked', async () => {
  const layer = metaballs({ sources: [ITEMS], color: 'var(--fill, #000)', background: '#000' });
  const mounted = await mountItems('gpu', layer);
  mounted.host.style.setProperty('--fill', '#fff');
  await expectAligned(mounted);
  mounted.item.style.left = '90px';
  await expectAligned(mounted);
});

describe('errors', () => {
  test('an invalid selector is named', () => {
    expect(() => mount(addHost(), plasma({ mask: { shape: 'element', selector: 'a[' } }))).toThrow(
      /mask.*\.selector must be a valid CSS selector, not "a\["/,
    );
  });

  test.each([
    ['createRenderer', (layer) => createRenderer(document.createElement('canvas')).render(layer)],
    ['renderCpu', (layer) => renderCpu(layer, { width: 2, height: 2 })],
  ])('%s names the parameter that only mount() can resolve', (_, useLayer) => {
    expect(() => useLayer(createWhiteSources())).toThrow(/sources\[0\]\.selector selects page elements/);
  });

  test('too many matches are rejected, and the running scene keeps tracking', async () => {
    const mounted = await mountItems(
      'gpu',
      createWhiteSources(),
      BOX + '<i style="float:left;width:1px;height:1px"></i>'.repeat(65),
    );
    expect(() => mounted.player.set(plasma({ mask: { shape: 'element', selector: 'i' } }))).toThrow(
      'Too many elements match "i"',
    );
    mounted.item.style.left = '90px';
    await expectAligned(mounted);
  });

  test('an image trace of another kind of element is reported', async () => {
    const onError = vi.fn();
    startOnPath('gpu', createWhiteMask({ ...ITEMS, trace: 'image' }), { onError }, addHost(HOST_STYLE, BOX));
    await expect
      .poll(() => onError.mock.calls[0]?.[0].message, POLL_OPTIONS)
      .toBe('The image of ".item" must be an <img> or an <svg>, not <div>');
  });
});
