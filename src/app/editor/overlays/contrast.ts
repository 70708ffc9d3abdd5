import { getContrastRatio, getRelativeLuminance } from '../../../color/contrast.ts';
import { parseStraightRgba } from '../../../color/css.ts';
import type { FullScene } from '../../../files/scene.ts';
import { clamp } from '../../../util/scalar.ts';
import { yieldToEventLoop } from '../../../util/yield.ts';
import { resolveCssColor, resolveSceneColors } from '../../viewer/model/colors.ts';
import { getPlayer, getStageElement } from '../../viewer/model/playback.ts';
import { renderImageData, scaleCellSizes } from '../../viewer/offscreen.ts';

const SAMPLE_COUNT = 40;
const SAMPLE_WIDTH = 320;
const MAX_CONTRAST_RATIO = 21;

/** The seconds that are sampled of a scene that does not loop. */
const UNLOOPED_DURATION = 60;

type PixelBox = readonly [left: number, top: number, right: number, bottom: number];

/** The minimum contrast ratio within `box`. Behind a transparent pixel, it assumes the worst grey. */
function getMinContrast(
  { data, width }: ImageData,
  [left, top, right, bottom]: PixelBox,
  textLuminance: number,
): number {
  const getCompositeLuminance = (offset: number, backdropByte: number): number => {
    const alpha = data[offset + 3] / 255;
    const blend = (channel: number): number => Math.round(alpha * data[offset + channel] + (1 - alpha) * backdropByte);
    return getRelativeLuminance(blend(0), blend(1), blend(2));
  };
  let minRatio = MAX_CONTRAST_RATIO;
  for (let y = top; y < bottom; y++) {
    for (let offset = 4 * (y * width + left); offset < 4 * (y * width + right); offset += 4) {
      const nearestLuminance = clamp(
        textLuminance,
        getCompositeLuminance(offset, 0),
        getCompositeLuminance(offset, 255),
      );
      minRatio = Math.min(minRatio, getContrastRatio(textLuminance, nearestLuminance));
    }
  }
  return minRatio;
}

/** The minimum WCAG contrast ratio over time between `textColor` and the part of the stage behind `textElement`. */
export async function measureMinContrast(
  scene: FullScene,
  textElement: Element,
  textColor: string,
  signal: AbortSignal,
): Promise<number> {
  const [stageRect, textRect] = [getStageElement(), textElement].map((element) => element.getBoundingClientRect());
  const scale = SAMPLE_WIDTH / stageRect.width;
  const height = Math.ceil(scale * stageRect.height);
  const toColumn = (x: number): number => clamp(Math.round(scale * (x - stageRect.left)), 0, SAMPLE_WIDTH);
  const toRow = (y: number): number => clamp(Math.round(scale * (y - stageRect.top)), 0, height);
  const box: PixelBox = [
    toColumn(textRect.left),
    toRow(textRect.top),
    toColumn(textRect.right),
    toRow(textRect.bottom),
  ];
  const [red, green, blue] = parseStraightRgba(resolveCssColor(textColor)).map((channel) => Math.round(255 * channel));
  const sampledScene = scaleCellSizes(resolveSceneColors(scene), height / getPlayer().canvas.height);
  let minRatio = MAX_CONTRAST_RATIO;
  for (let index = 0; index < SAMPLE_COUNT && minRatio > 1; index++) {
    const time = (index * (scene.duration ?? UNLOOPED_DURATION)) / SAMPLE_COUNT;
    const imageData = await renderImageData(sampledScene, time, SAMPLE_WIDTH, height);
    minRatio = Math.min(minRatio, getMinContrast(imageData, box, getRelativeLuminance(red, green, blue)));
    await yieldToEventLoop();
    signal.throwIfAborted();
  }
  return minRatio;
}
