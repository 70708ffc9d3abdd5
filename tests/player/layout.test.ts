import { describe, expect, onTestFinished, test } from 'vitest';
import { addHost, createSolidScene, POLL_OPTIONS, sleep } from '../support/page.ts';
import { mountOnPath, RENDER_PATHS, startOnPath } from '../support/paths.ts';

const SCENE = createSolidScene('#00f');

const getBox = (element) => element.getBoundingClientRect().toJSON();

function addStyleSheet(css) {
  const style = Object.assign(document.createElement('style'), { textContent: css });
  onTestFinished(() => document.head.appendChild(style).remove());
  document.head.append(style);
}

function findTopElementAtCenter(element) {
  const { x, y, width, height } = getBox(element);
  return document.elementFromPoint(x + width / 2, y + height / 2);
}

describe.each(RENDER_PATHS)('on the %s path', (path) => {
  const mountInto = (host, options) => mountOnPath(path, SCENE, options, host);

  test('a scrolled host whose content shrinks scrolls back', async () => {
    const host = addHost('width:200px;height:100px;overflow:auto', '<div style="height:1000px"></div>');
    const { player } = await mountInto(host, { pauseButton: true });
    await expect.poll(() => host.querySelector('button'), POLL_OPTIONS).not.toBeNull();
    host.scrollTop = 900;
    await expect.poll(() => getBox(player.canvas).top, POLL_OPTIONS).toBe(getBox(host).top);
    expect(getBox(host.querySelector('button')).bottom).toBe(getBox(host).bottom - 12);
    host.firstChild.style.height = '30px';
    expect(host.scrollTop).toBe(0);
    await expect.poll(() => getBox(player.canvas).top, POLL_OPTIONS).toBe(getBox(host).top);
  });

  test('structural selectors lay out the same, with a pause button and without a shadow root', async () => {
    addStyleSheet(`.last > :not(:last-child) { margin-bottom: 33px } .first > * + * { margin-top: 7px }
      .last, .first { display: flow-root } .glowfield-pause { opacity: 0.5 }`);
    const items = '<div style="height:28px"></div>'.repeat(2);
    const html = `<div class="last">${items}</div><form class="last">${items}</form><form class="last first">${items}</form>`;
    const container = addHost('width:120px', html);
    const elements = [...container.querySelectorAll('*')];
    const expected = elements.map(getBox);
    await Promise.all([...container.children].map((host) => mountInto(host, { pauseButton: true })));
    await expect.poll(() => container.querySelectorAll('button').length, POLL_OPTIONS).toBe(3);
    expect(elements.map(getBox)).toEqual(expected);
    expect(getBox(container.firstChild).height).toBe(89);
    expect(getComputedStyle(container.querySelector('button')).opacity).toBe('0.5');
  });

  test.each(['div', 'button'])('the canvas stays in a %s whose style attribute is rewritten', async (tag) => {
    const host = addHost('', `<${tag}></${tag}>`).firstChild;
    host.style.cssText = 'width:90px;height:40px;border:0';
    const { player } = await mountInto(host);
    host.setAttribute('style', 'width:70px;height:30px;border:0');
    await Promise.resolve();
    expect(getBox(player.canvas)).toEqual(getBox(host));
    expect(getComputedStyle(host).isolation).toBe('isolate');
  });

  test.each(['div', 'form'])('a %s that is mounted before it is attached keeps its position', async (tag) => {
    addStyleSheet('.fullscreen { position: fixed; inset: 0; margin: 0 }');
    const host = Object.assign(document.createElement(tag), { className: 'fullscreen' });
    const { player } = startOnPath(path, SCENE, {}, host);
    addHost().append(host);
    await player.ready;
    expect(getBox(player.canvas)).toMatchObject({ x: 0, y: 0, height: innerHeight });
  });

  test('the backdrop of a transformed body covers the viewport at any scroll position', async () => {
    addStyleSheet('body { transform: translateZ(0); margin: 20px }');
    addHost('height:3000px');
    onTestFinished(() => scrollTo(0, 0));
    const { player } = await mountInto(document.body, { pauseButton: true });
    await expect.poll(() => document.querySelector('.glowfield-pause'), POLL_OPTIONS).not.toBeNull();
    for (const scrollOffset of [0, 900, 9000]) {
      scrollTo(0, scrollOffset);
      expect(getBox(player.canvas)).toMatchObject({ x: 0, y: 0, width: innerWidth, height: innerHeight });
    }
    scrollTo(0, 900);
    expect(getBox(document.querySelector('.glowfield-pause')).bottom).toBe(innerHeight - 12);
  });

  test.each([
    ['a positioned header', 'position:relative', false],
    ['a static header', '', false],
    ['a header that gets it later', 'position:relative', true],
  ])('the menu of %s stays above a positioned main', async (_, headerStyle, isAddedLater) => {
    const menuHtml = '<ul style="position:absolute;z-index:1000;margin:60px 0 0;width:40px;height:40px"></ul>';
    const container = addHost(
      'width:200px;background:#eee',
      `<header style="height:50px;background:red;${headerStyle}">${isAddedLater ? '' : menuHtml}</header>
      <main style="position:relative;height:100px;background:#fff"></main>`,
    );
    const header = container.firstChild;
    const { player } = await mountInto(header);
    if (isAddedLater) header.insertAdjacentHTML('beforeend', menuHtml);
    const menu = container.querySelector('ul');
    await expect.poll(() => findTopElementAtCenter(menu), POLL_OPTIONS).toBe(menu);
    player.dispose();
    expect(container.style.isolation).toBe('');
    expect(getComputedStyle(header).backgroundClip).toBe('border-box');
  });

  test('a zoomed host gets one canvas pixel per device pixel', async () => {
    const zoomed = addHost('zoom:1.5', '<div style="width:100px;height:50px"></div>');
    const { player } = await mountInto(zoomed.firstChild);
    const expected = [150 * devicePixelRatio, 75 * devicePixelRatio];
    await expect.poll(() => [player.canvas.width, player.canvas.height], POLL_OPTIONS).toEqual(expected);
  });

  test('bleed extends the canvas beyond the border box, and adds no scrollbar and takes no click', async () => {
    const container = addHost(
      'width:100px;height:60px;overflow:auto',
      '<button style="display:block;width:80px;height:40px;border:3px solid;border-radius:9px">Buy</button>',
    );
    const { player, host } = await mountInto(container.firstChild, { bleed: 30 });
    const { x, y, right, bottom } = getBox(host);
    expect(getBox(player.canvas)).toMatchObject({ x: x - 30, y: y - 30, right: right + 30, bottom: bottom + 30 });
    expect([container.scrollWidth, container.scrollHeight]).toEqual([100, 60]);
    expect(document.elementFromPoint(right + 5, y + 5)).toBe(container);
    expect(getComputedStyle(player.canvas).borderRadius).toBe('0px');
    container.dir = 'rtl';
    expect(getBox(player.canvas).right).toBe(getBox(host).right + 30);
  });
});

test('children inherit from the host, although they are slotted', async () => {
  const html = '<div style="box-sizing:inherit;border-radius:inherit;padding:9px;width:50cqw;height:50%"></div>';
  const host = addHost(
    'box-sizing:border-box;border-radius:7px;container-type:size;width:99px;height:80px;zoom:2',
    html,
  );
  const expected = getBox(host.firstChild);
  await mountOnPath('gpu', SCENE, {}, host);
  expect(getBox(host.firstChild)).toEqual(expected);
  expect(getComputedStyle(host.firstChild).borderRadius).toBe('7px');
});

test('a child with a slot attribute stays rendered, and a custom element can still attach its root', async () => {
  const html =
    '<div style="height:20px"><p slot="title">Title</p></div><x-late style="display:block;height:20px"></x-late>';
  const [withSlot, customElement] = addHost('width:50px', html).children;
  await Promise.all([withSlot, customElement].map((host) => mountOnPath('gpu', SCENE, {}, host)));
  expect(getBox(withSlot.querySelector('p')).height).toBeGreaterThan(0);
  expect(() => customElement.attachShadow({ mode: 'open' })).not.toThrow();
});

test.each(['div', 'form'])('a class that later positions a %s takes effect', async (tag) => {
  addStyleSheet('.pinned { position: fixed }');
  const host = addHost('', `<${tag} style="width:30px;height:30px"></${tag}>`).firstChild;
  await mountOnPath('gpu', SCENE, {}, host);
  host.className = 'pinned';
  await sleep(0);
  expect(getComputedStyle(host).position).toBe('fixed');
});
