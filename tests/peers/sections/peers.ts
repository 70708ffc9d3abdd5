import { formatMs, formatRatio, formatSize } from '../../../src/app/benchmark/format.ts';
import { FULL_HD, library, selectCases, selectSizes, ULTRA_HD } from '../config.ts';
import { createPaperTarget } from '../paper.ts';
import { createWordWithDrops } from '../scenes.ts';
import { measureRow } from '../table.ts';
import { measureSceneMs, measureTargetMs } from '../targets.ts';

/** Each scene, the like component of Paper Shaders, and the target speed-up at 1920×1080. */
const COMPARISONS = {
  'plasma()': [({ plasma }) => plasma(), 'MeshGradient', 2],
  'plasma mesh': [({ plasma }) => plasma({ style: 'mesh' }), 'MeshGradient', 6],
  'fire()': [({ fire }) => fire(), 'MeshGradient', 3],
  'plasma filaments': [({ plasma }) => plasma({ style: 'filaments' }), 'NeuroNoise', 2],
  'chrome word with 6 drops': [createWordWithDrops('chrome'), 'LiquidMetal', 2],
  '20 metaballs': [({ metaballs }) => metaballs({ count: 20 }), 'Metaballs', 25],
  'plasma + grain': [({ plasma, grain }) => [plasma(), grain()], 'GrainGradient', 20],
  'plasma + dither': [({ plasma, dither }) => [plasma(), dither()], 'Dithering', 3],
};

async function measurePaperMs(componentName, size) {
  const target = await createPaperTarget(componentName, size);
  return measureTargetMs(target).finally(target.dispose);
}

export async function* measurePeers() {
  yield ['scene', 'size', 'Glowfield', "Paper Shaders' first preset of", 'Paper', 'speed-up', 'target'];
  for (const size of selectSizes(FULL_HD, ULTRA_HD)) {
    const paperTimes = {};
    for (const [name, [createScene, componentName, targetSpeedUp]] of selectCases(COMPARISONS)) {
      yield measureRow([name, formatSize(size)], async () => {
        const frameMs = await measureSceneMs(await createScene(library), size);
        paperTimes[componentName] ??= await measurePaperMs(componentName, size);
        const paperMs = paperTimes[componentName];
        const ratios = [paperMs / frameMs, targetSpeedUp].map(formatRatio);
        return [formatMs(frameMs), componentName, formatMs(paperMs), ...ratios];
      });
    }
  }
}
