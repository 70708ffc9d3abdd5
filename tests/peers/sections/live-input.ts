import { formatMs, formatRatio, formatSize } from '../../../src/app/benchmark/format.ts';
import { recordAnimationFrames } from '../animation-frames.ts';
import { library, SAMPLE_MS, SMALL, selectCases, selectSizes } from '../config.ts';
import { measureRow } from '../table.ts';
import { addHost } from '../targets.ts';

const SHAPE_COUNT = 50;
const COLUMN_COUNT = 10;
const BOX_SIDE = 0.08;

/** A tiny canvas sustains 60 frames per second on any renderer, so the JIT compiler sees many frames. */
const WARM_UP_SIZE = { width: 64, height: 36 };
const WARM_UP_MS = 4000;

const POSITIONS = Array.from({ length: SHAPE_COUNT }, (_, index) => ({
  x: ((index % COLUMN_COUNT) + 0.5) / COLUMN_COUNT,
  y: ((Math.floor(index / COLUMN_COUNT) + 0.5) * COLUMN_COUNT) / SHAPE_COUNT,
}));

const ELEMENT_SOURCES = [{ shape: 'element', selector: 'div' }];

function createBoxes(getY) {
  const size = { width: BOX_SIDE, height: BOX_SIDE, cornerRadius: BOX_SIDE / 4 };
  return POSITIONS.map(({ x, y }) => ({ shape: 'box', x, y: getY(y), ...size }));
}

function addElements(host, { width, height }) {
  const side = BOX_SIDE * Math.min(width, height);
  return POSITIONS.map(({ x, y }) => {
    const element = host.appendChild(document.createElement('div'));
    const position = `left:${x * width - side / 2}px;top:${y * height - side / 2}px`;
    element.style.cssText = `position:absolute;${position};width:${side}px;height:${side}px;border-radius:${side / 4}px`;
    return element;
  });
}

/** `createSources` may add to the host. `onFrame` runs in each animation frame. The first case is the reference. */
const CASES = {
  '50 boxes': { createSources: () => createBoxes((y) => y) },
  '50 boxes with tracks': {
    createSources: () => createBoxes((y) => library.tween({ from: y, to: y + 0.1, duration: 60 })),
  },
  '50 tracked elements, at rest': {
    createSources: (host, size) => addElements(host, size) && ELEMENT_SOURCES,
  },
  '50 tracked elements, all moving': {
    createSources(host, size) {
      for (const element of addElements(host, size)) {
        const timing = { duration: 1000, iterations: Infinity, direction: 'alternate' };
        element.animate({ translate: ['0 0', `0 ${0.1 * size.height}px`] }, timing);
      }
      return ELEMENT_SOURCES;
    },
  },
  '50 boxes, update() in each frame': {
    createSources: () => createBoxes((y) => y),
    onFrame: (player, timestamp) => player.update({ size: 0.2 + 0.05 * Math.sin(timestamp / 300) }),
  },
  '50 tracked elements, update() in each frame': {
    createSources: (host, size) => addElements(host, size) && ELEMENT_SOURCES,
    onFrame: (player, timestamp) => player.update({ size: 0.2 + 0.05 * Math.sin(timestamp / 300) }),
  },
};

async function recordCase({ createSources, onFrame }, size, durationMs = 5 * SAMPLE_MS) {
  const host = addHost(size);
  // One moving ball keeps the player drawing.
  const layer = library.metaballs({ sources: createSources(host, size), count: 1, size: 0.2 });
  const player = library.mount(host, layer, { resolution: 'native' });
  let isRunning = true;
  const runFrame = (timestamp) => {
    if (!isRunning) return;
    onFrame?.(player, timestamp);
    requestAnimationFrame(runFrame);
  };
  try {
    await player.ready;
    requestAnimationFrame(runFrame);
    return await recordAnimationFrames(durationMs);
  } finally {
    isRunning = false;
    player.dispose();
    host.remove();
  }
}

/** JavaScript time is all the time in animation frame callbacks, including any style and layout that they force. */
export async function* measureLiveInput() {
  yield ['metaballs with', 'size', 'JavaScript per frame', 'beside 50 boxes', 'frame interval'];
  for (const size of selectSizes(SMALL)) {
    await recordCase(CASES['50 tracked elements, all moving'], WARM_UP_SIZE, WARM_UP_MS);
    let referenceMs;
    for (const [name, liveCase] of selectCases(CASES)) {
      yield measureRow([name, formatSize(size)], async () => {
        const { scriptMs, intervalMs } = await recordCase(liveCase, size);
        if (name === '50 boxes') referenceMs = scriptMs;
        return [formatMs(scriptMs), referenceMs ? formatRatio(scriptMs / referenceMs) : '', formatMs(intervalMs)];
      });
    }
  }
}
