// The exports. A job belongs to the store, not to a component, so it continues after the editor closes.
import { type FullScene, normalizeScene } from '../../../files/scene.ts';
import { yieldToEventLoop } from '../../../util/yield.ts';
import { downloadFile } from '../../ui/download.ts';
import { resolveCssColor, resolveSceneColors } from '../../viewer/model/colors.ts';
import { findTargetLayer, getEffectLabel, isSceneEmpty } from '../../viewer/model/layer-tree.ts';
import { showNotification } from '../../viewer/model/notifications.ts';
import { getPlayer, getPlayheadTime, setPaused } from '../../viewer/model/playback.ts';
import { store } from '../../viewer/model/store.ts';
import { scaleCellSizes } from '../../viewer/offscreen.ts';
import { copyText } from './clipboard.ts';

const STL_RESOLUTION = 160;
const STL_SIZE_MM = 100;

/** ASS timestamps have a resolution of 1/100 s. */
const MAX_ASS_FPS = 100;

interface JobOptions {
  readonly signal: AbortSignal;
  readonly onProgress: (fraction: number) => void;
}

/** Runs one job at a time, and ignores a request while another runs. */
async function runExportJob(label: string, task: (options: JobOptions) => Promise<void>): Promise<void> {
  if (store.getState().exportJob) return;
  const controller = new AbortController();
  const onProgress = (progress: number): void => store.setState({ exportJob: { label, controller, progress } });
  const confirmUnload = (event: Event): void => event.preventDefault();
  const wasPaused = getPlayer().paused;
  store.setState({ exportJob: { label, controller }, notification: undefined });
  addEventListener('beforeunload', confirmUnload);
  // The stage would compete with the export for the GPU.
  setPaused(true);
  try {
    await task({ signal: controller.signal, onProgress });
  } finally {
    removeEventListener('beforeunload', confirmUnload);
    store.setState({ exportJob: undefined });
    if (!wasPaused && !store.getState().selectedKeyframe) setPaused(false);
    if (controller.signal.aborted) showNotification('Export cancelled');
  }
}

/** Exports one file, which `createContent` produces. */
function runFileExport(
  extension: string,
  createContent: (options: JobOptions) => Promise<Blob | string>,
): Promise<void> {
  return runExportJob(`Exporting ${extension === 'webm' ? 'WebM' : extension.toUpperCase()}`, async (options) => {
    const content = await createContent(options);
    options.signal.throwIfAborted();
    downloadFile(`glowfield.${extension}`, content);
    showNotification(`Saved glowfield.${extension}`);
  });
}

export function getNonEmptyScene(): FullScene {
  const { scene } = store.getState();
  if (isSceneEmpty(scene)) throw new RangeError('The scene has no layers to export');
  return scene;
}

/** The scene that, at the export size, gives the image on the stage. */
function getRasterScene(): FullScene {
  const scale = store.getState().settings.exportHeight / getPlayer().canvas.height;
  return scaleCellSizes(resolveSceneColors(getNonEmptyScene()), scale);
}

/** The selected layer of `effect`, or else the topmost one, as a scene of its own. */
function getSingleLayerScene(effect: string): FullScene {
  const state = store.getState();
  const target = findTargetLayer(state, (layer) => layer.effect === effect);
  if (!target) throw new RangeError(`The scene has no ${getEffectLabel(effect)} layer`);
  return resolveSceneColors(normalizeScene({ layers: [target.layer], duration: state.scene.duration }));
}

function getFrameOptions(): { width: number; height: number; time: number } {
  const { exportWidth, exportHeight } = store.getState().settings;
  return { width: exportWidth, height: exportHeight, time: getPlayheadTime() };
}

function getClipOptions(): { width: number; height: number; fps: number; duration: number } {
  const { settings, scene } = store.getState();
  const { exportWidth, exportHeight, exportFps, exportDuration } = settings;
  return { width: exportWidth, height: exportHeight, fps: exportFps, duration: scene.duration ?? exportDuration };
}

async function compositeOverColor(png: Blob, color: string): Promise<Blob> {
  const bitmap = await createImageBitmap(png);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = color;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas.convertToBlob();
}

export function savePng(): Promise<void> {
  return runFileExport('png', async () => {
    const { isExportTransparent, exportBackground } = store.getState().settings;
    const [scene, options] = [getRasterScene(), getFrameOptions()];
    const png = await (await import('../../../export/png.ts')).exportPng(scene, options);
    return isExportTransparent ? png : compositeOverColor(png, resolveCssColor(exportBackground));
  });
}

export function saveVideo(format: 'mp4' | 'webm'): Promise<void> {
  return runFileExport(format, async (jobOptions) => {
    const { isExportTransparent, exportBackground } = store.getState().settings;
    const background = isExportTransparent && format === 'webm' ? 'transparent' : resolveCssColor(exportBackground);
    const scene = getRasterScene();
    const options = { ...getClipOptions(), ...jobOptions, format, background, start: getPlayheadTime() };
    return (await import('../../../export/video.ts')).exportVideo(scene, options);
  });
}

function throwEmptyLayerError(effect: string): never {
  throw new RangeError(`The ${getEffectLabel(effect)} layer has no visible shape to export`);
}

async function traceCurrentFrame(): Promise<import('../../../vector.ts').LayerOutline> {
  const [scene, options] = [getSingleLayerScene('metaballs'), getFrameOptions()];
  const traced = (await import('../../../vector.ts')).outline(scene, options);
  return traced.rings.length + traced.negativeRings.length > 0 ? traced : throwEmptyLayerError('metaballs');
}

export function saveSvg(): Promise<void> {
  return runFileExport('svg', async () => {
    const traced = await traceCurrentFrame();
    return (await import('../../../vector.ts')).toSvg(traced);
  });
}

export async function copyAssDrawing(): Promise<void> {
  const traced = await traceCurrentFrame();
  await copyText('the drawing', (await import('../../../vector.ts')).toAssDrawing(traced));
}

async function createAssScript(jobOptions: JobOptions): Promise<string> {
  const scene = getSingleLayerScene('metaballs');
  const options = { ...getClipOptions(), ...jobOptions, start: store.getState().settings.assStartTime };
  if (options.fps > MAX_ASS_FPS) throw new RangeError(`Frame rate must be at most ${MAX_ASS_FPS} for ASS`);
  const script = await (await import('../../../vector.ts')).exportAssScript(scene, options);
  return script.includes('\nDialogue:') ? script : throwEmptyLayerError('metaballs');
}

export function saveAss(): Promise<void> {
  return runFileExport('ass', createAssScript);
}

export function copyAssDialogue(): Promise<void> {
  return runExportJob('Exporting ASS', async (options) => {
    const script = await createAssScript(options);
    await copyText('the Dialogue lines', script.slice(script.indexOf('\nDialogue:') + 1));
  });
}

export function saveStl(): Promise<void> {
  return runFileExport('stl', async () => {
    const [scene, time] = [getSingleLayerScene('blobs'), getPlayheadTime()];
    const { mesh, toStl } = await import('../../../vector.ts');
    await yieldToEventLoop();
    const { width, height } = getPlayer().canvas;
    const surface = mesh(scene, { resolution: STL_RESOLUTION, time, aspectRatio: width / height });
    if (surface.positions.length === 0) throwEmptyLayerError('blobs');
    return new Blob([toStl(surface, { scale: STL_SIZE_MM })]);
  });
}
