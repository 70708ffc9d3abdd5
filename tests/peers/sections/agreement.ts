import { getMatchingPixelFraction } from '../../../src/app/benchmark/agreement.ts';
import { formatPercentage } from '../../../src/app/benchmark/format.ts';
import { library, selectCases } from '../config.ts';
import { postFile } from '../report.ts';
import { CATALOG_SCENES, createFlatBalls, createWordWithDrops } from '../scenes.ts';
import { measureRow } from '../table.ts';
import { getSharedRenderer } from '../targets.ts';

/** Large enough for the tiled paths, which small canvases bypass. */
const SIZE = { width: 480, height: 270 };
/** For scenes whose CPU reference sums many sources per pixel. */
const REDUCED_SIZE = { width: 192, height: 108 };
const TIME = 3;
const TOLERANCE = 3;
const MIN_MATCHING_FRACTION = 0.95;

const SCENES = {
  ...CATALOG_SCENES,
  'flat word': createWordWithDrops('flat'),
  'glossy word': createWordWithDrops('glossy'),
  '1000 balls': createFlatBalls(1000),
  '10000 balls': createFlatBalls(10_000),
};

async function postSideBySideImage(name, { width, height }, images) {
  const canvas = new OffscreenCanvas(width * images.length, height);
  for (const [index, pixels] of images.entries()) {
    canvas.getContext('2d').putImageData(new ImageData(pixels, width), index * width, 0);
  }
  await postFile(`${name}.png`, await canvas.convertToBlob());
}

/** Compares GPU readback with the CPU reference. For a mismatch, it posts both images, the GPU's on the left. */
export async function* checkAgreement() {
  yield ['scene', `pixels within ${TOLERANCE} levels of the CPU`, 'result'];
  for (const [name, createScene] of selectCases(SCENES)) {
    yield measureRow([name], async () => {
      const scene = await createScene(library);
      const isExpensive = [scene.layers ?? scene].flat().some(({ effect, count }) => effect === 'blobs' || count > 200);
      const size = isExpensive ? REDUCED_SIZE : SIZE;
      const { renderer, gl } = getSharedRenderer(size);
      renderer.render(scene, TIME);
      const images = [renderer.readPixels(), library.renderCpu(scene, { ...size, time: TIME })];
      const errorCode = gl.getError();
      if (errorCode !== gl.NO_ERROR) throw new Error(`WebGL error 0x${errorCode.toString(16)}`);
      const fraction = getMatchingPixelFraction(...images, TOLERANCE);
      if (fraction < MIN_MATCHING_FRACTION) await postSideBySideImage(name, size, images);
      return [formatPercentage(fraction), fraction < MIN_MATCHING_FRACTION ? 'MISMATCH' : 'ok'];
    });
  }
}
