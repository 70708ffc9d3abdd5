import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { beforeAll, expect, test } from 'vitest';
import { renderCpu } from '../../src/cpu.ts';
import { metaballs, plasma } from '../../src/index.ts';
import { buildBundle } from '../support/bundle.ts';
import { getMatchingPixelFraction, getMeanDifference, getPixel, toRgba } from '../support/pixels.ts';
import { decodeFrames } from '../support/programs.ts';
import { project, serveProject, writePage } from '../support/site.ts';

const openPage = serveProject();
const SIZE = { width: 320, height: 180 };

beforeAll(() =>
  buildBundle(project, 'exporter', "import * as all from 'glowfield/export'; Object.assign(window, all);"),
);

const openExporter = () => openPage(writePage('exporter', '<script type="module" src="exporter/main.js"></script>'));

async function runExport(name, scene, options) {
  const page = await openExporter();
  const text = await page.evaluate(
    async ([name, ...args]) => (await (await window[name](...args)).bytes()).toBase64(),
    [name, scene, options],
  );
  return Buffer.from(text, 'base64');
}

test('a PNG matches the CPU reference, including alpha', async () => {
  const layer = metaballs({ look: 'glow', background: 'transparent' });
  const pixels = toRgba(decode(await runExport('exportPng', layer, { width: 301, height: 199, time: 2 })));
  expect(getMatchingPixelFraction(pixels, renderCpu(layer, { width: 301, height: 199, time: 2 }), 3)).toBeGreaterThan(
    0.995,
  );
});

test('a PNG of 8192×4320 is complete, although it exceeds the canvas size limit', async () => {
  const layer = metaballs({
    sources: [
      { x: 0, y: 0, color: '#f00' },
      { x: 1, y: 1, color: '#00f' },
    ],
    background: 'transparent',
  });
  const { width, height, data } = decode(await runExport('exportPng', layer, { width: 8192, height: 4320 }));
  expect({ width, height }).toEqual({ width: 8192, height: 4320 });
  expect(
    [
      [0, 0],
      [8191, 4319],
      [8191, 0],
    ].map(([x, y]) => String(getPixel(data, width, x, y))),
  ).toEqual(['255,0,0,255', '0,0,255,255', '0,0,0,0']);
});

test.each([
  ['mp4', 30],
  ['webm', 23.976],
])('%s at %f fps has every frame with correct colours, and loops', async (format, fps) => {
  const frameCount = 48;
  const scene = { layers: [plasma({ speed: 6, opacity: 0.9 })], duration: frameCount / fps };
  const file = join(project, `loop.${format}`);
  writeFileSync(file, await runExport('exportVideo', scene, { ...SIZE, format, fps, background: '#0f0' }));
  const probe = JSON.parse(
    execFileSync('ffprobe', ['-v', 'error', '-count_frames', '-show_streams', '-show_format', '-of', 'json', file]),
  );
  expect(probe.streams).toMatchObject([{ ...SIZE, nb_read_frames: String(frameCount), color_space: 'bt709' }]);
  expect(Number(probe.format.duration)).toBeCloseTo(scene.duration, 1);

  const frames = decodeFrames(['-i', file, '-sws_flags', 'accurate_rnd+full_chroma_int'], SIZE.width, SIZE.height);
  const onGreen = { ...scene, layers: [metaballs({ count: 0, background: '#0f0' }), ...scene.layers] };
  for (const frame of [0, 1, 20, frameCount - 1]) {
    const [previousError, error, nextError] = [-1, 0, 1].map((step) =>
      getMeanDifference(frames[frame], renderCpu(onGreen, { ...SIZE, time: (frame + step) / fps })),
    );
    expect(error).toBeLessThan(Math.min(2, previousError, nextError));
  }
  const steps = frames.map((frame, i) => getMeanDifference(frame, frames[(i + 1) % frameCount]));
  expect(steps.at(-1)).toBeLessThan(1.3 * Math.max(steps[0], steps.at(-2)));
});

test.each([
  [322, 182],
  [44, 36],
])(
  'a video of %i×%i, whose row length is not a multiple of 4 bytes, has each colour in its corner',
  async (width, height) => {
    const colors = ['#f00', '#0f0', '#00f', '#fff'];
    const sources = colors.map((color, i) => ({ x: i % 2, y: i >> 1, radius: 0.45, color }));
    const layer = metaballs({ sources, power: 8 });
    const file = join(project, 'corners.mp4');
    writeFileSync(file, await runExport('exportVideo', layer, { width, height, duration: 0.1 }));
    const [frame] = decodeFrames(['-i', file, '-sws_flags', 'accurate_rnd+full_chroma_int'], width, height);
    const expected = renderCpu(layer, { width, height });
    for (const { x, y } of sources) {
      const corners = [frame, expected].map((pixels) => getPixel(pixels, width, x * (width - 1), y * (height - 1)));
      expect(getMeanDifference(...corners), corners.join(' and ')).toBeLessThan(8);
    }
  },
);

test.each([320, 322])('a transparent WebM %i pixels wide keeps its alpha, with no dark fringe', async (width) => {
  const sources = [
    { x: 0.25, radius: 0.25, color: '#ffe040' },
    { x: 0.8, radius: 0.15, color: '#40e0ff80' },
  ];
  const layer = metaballs({ sources, power: 16, background: 'transparent' });
  const size = { width, height: 180 };
  const file = join(project, 'alpha.webm');
  const options = { ...size, format: 'webm', duration: 0.1, background: 'transparent' };
  writeFileSync(file, await runExport('exportVideo', layer, options));
  // ffmpeg's own VP9 decoder ignores the alpha stream.
  const frames = decodeFrames(['-c:v', 'libvpx-vp9', '-i', file], width, 180);
  expect(frames).toHaveLength(6);
  const expected = renderCpu(layer, size);
  const getAlphas = (pixels) => pixels.filter((_, offset) => offset % 4 === 3);
  expect(getMeanDifference(getAlphas(frames[5]), getAlphas(expected))).toBeLessThan(1);
  expect(getMeanDifference(getPixel(frames[5], width, 256, 90), [64, 224, 255, 128])).toBeLessThan(3);
  const visibleReds = frames[5].filter(
    (_, offset) => offset % (4 * width) < 2 * width && offset % 4 === 0 && frames[5][offset + 3] > 32,
  );
  expect(visibleReds.length).toBeGreaterThan(6000);
  expect(Math.min(...visibleReds)).toBeGreaterThan(220);
});

test.each([
  [30, 40],
  [60, 42],
])('1080p H.264 at %i fps has level_idc %i', async (fps, level) => {
  const file = join(project, 'level.mp4');
  const options = { width: 1920, height: 1080, fps, duration: 0.05 };
  writeFileSync(file, await runExport('exportVideo', metaballs({ count: 0 }), options));
  const probe = JSON.parse(execFileSync('ffprobe', ['-v', 'error', '-show_streams', '-of', 'json', file]));
  expect(probe.streams).toMatchObject([{ codec_name: 'h264', level }]);
});

/** Exports 20 frames as base64. The context is lost and restored after frame 0, and lost after `lossIndices`. */
async function exportWithContextLoss(lossIndices) {
  return (await openExporter()).evaluate(async (indices) => {
    const { getContext } = HTMLCanvasElement.prototype;
    let gl;
    HTMLCanvasElement.prototype.getContext = function (...args) {
      gl = getContext.apply(this, args);
      return gl;
    };
    // The encoder is configured after frame 0, so the export does not run between this loss and the restoration.
    const { isConfigSupported } = VideoEncoder;
    const cycleContext = async () => {
      const extension = gl.getExtension('WEBGL_lose_context');
      const waitFor = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
      extension.loseContext();
      await waitFor('webglcontextlost');
      extension.restoreContext();
      await waitFor('webglcontextrestored');
    };
    VideoEncoder.isConfigSupported = async (config) => {
      if (gl) await cycleContext();
      return isConfigSupported(config);
    };
    let frameIndex = 0;
    const onProgress = () => indices.includes(frameIndex++) && gl.getExtension('WEBGL_lose_context').loseContext();
    const options = { width: 320, height: 180, format: 'webm', fps: 10, duration: 2, onProgress };
    return (await (await exportVideo({ effect: 'plasma' }, options)).bytes()).toBase64();
  }, lossIndices);
}

test('a video has every frame although the context is lost and restored', async () => {
  const file = join(project, 'restored.webm');
  writeFileSync(file, Buffer.from(await exportWithContextLoss([8]), 'base64'));
  const frames = decodeFrames(['-i', file, '-sws_flags', 'accurate_rnd+full_chroma_int'], SIZE.width, SIZE.height);
  for (const index of [1, 7, 9, 19]) {
    const expected = renderCpu(plasma(), { ...SIZE, time: index / 10 });
    expect(getMeanDifference(frames[index], expected), `frame ${index}`).toBeLessThan(2);
  }
});

test('repeated context loss rejects the export', async () => {
  await expect(exportWithContextLoss([2, 4, 6])).rejects.toThrow('The WebGL context was lost during the export');
});

test('progress is reported, and a cancelled export stops', async () => {
  const outcome = await (await openExporter()).evaluate(async () => {
    const [controller, fractions] = [new AbortController(), []];
    const onProgress = (fraction) => fractions.push(fraction) === 3 && controller.abort();
    const options = { width: 64, height: 64, fps: 10, duration: 10, onProgress, signal: controller.signal };
    return [await exportVideo({ effect: 'fire' }, options).catch((error) => error.name), fractions];
  });
  expect(outcome).toEqual(['AbortError', [0.01, 0.02, 0.03]]);
});

test.each([
  ['an odd width', { width: 321, height: 180, duration: 1 }, '', /sides must be even.*322×180 would work/],
  [
    'an oversized width',
    { width: 9000, height: 180, duration: 1 },
    '',
    /options.width must be a whole number from 1 to 8192/,
  ],
  ['no duration', SIZE, '', /options.duration must be given for a scene that does not loop/],
  ['over 2 GB', { width: 7680, height: 4320, duration: 3600 }, '', /2 GB; \d+ seconds.* would work/],
  ['alpha in MP4', { ...SIZE, duration: 1, background: 'transparent' }, '', /mp4 has no alpha.*"webm".*would work/],
  [
    'no MP4 encoder',
    { ...SIZE, duration: 1 },
    'VideoEncoder.isConfigSupported = async (c) => ({ supported: c.codec.startsWith("vp") })',
    /cannot encode mp4 at 320×180; webm at 320×180 would work/,
  ],
  ['no WebCodecs', { ...SIZE, duration: 1 }, 'delete window.VideoEncoder', /needs WebCodecs/],
])('a video with %s is rejected before any frame', async (_, options, setupScript, message) => {
  const page = await openExporter();
  await page.evaluate(`${setupScript}; window.frameCount = 0`);
  await expect(
    page.evaluate(
      (videoOptions) => exportVideo({ effect: 'plasma' }, { ...videoOptions, onProgress: () => window.frameCount++ }),
      options,
    ),
  ).rejects.toThrow(message);
  expect(await page.evaluate('window.frameCount')).toBe(0);
});
