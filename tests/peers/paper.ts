import {
  Dithering,
  ditheringPresets,
  GrainGradient,
  grainGradientPresets,
  LiquidMetal,
  liquidMetalPresets,
  MeshGradient,
  Metaballs,
  meshGradientPresets,
  metaballsPresets,
  NeuroNoise,
  neuroNoisePresets,
} from '@paper-design/shaders-react';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { formatSize } from '../../src/app/benchmark/format.ts';
import { createGpuTarget } from '../../src/app/benchmark/gpu-target.ts';
import { createFrameClock } from '../../src/app/benchmark/timing.ts';
import { loseContext } from '../../src/gl/canvas.ts';
import { addHost, sleep } from './targets.ts';

const MOUNT_TIMEOUT_MS = 20_000;

/** Each component with the parameters of its first preset. */
const COMPONENTS = {
  MeshGradient: [MeshGradient, meshGradientPresets[0].params],
  NeuroNoise: [NeuroNoise, neuroNoisePresets[0].params],
  LiquidMetal: [LiquidMetal, liquidMetalPresets[0].params],
  GrainGradient: [GrainGradient, grainGradientPresets[0].params],
  Dithering: [Dithering, ditheringPresets[0].params],
  Metaballs: [Metaballs, { ...metaballsPresets[0].params, count: 20 }],
};

/** Mounts a component of Paper Shaders with a drawing buffer of exactly `size`. */
export async function createPaperTarget(name, size) {
  const [component, params] = COMPONENTS[name];
  const host = addHost(size);
  const root = createRoot(host);
  // A speed of 0 stops the component's own render loop.
  root.render(createElement(component, { ...params, ...size, speed: 0, minPixelRatio: 1, maxPixelCount: Infinity }));
  const deadline = performance.now() + MOUNT_TIMEOUT_MS;
  let shaderMount;
  while (!shaderMount || formatSize(shaderMount.canvasElement) !== formatSize(size)) {
    if (performance.now() > deadline) throw new Error(`Paper's ${name} did not get a ${formatSize(size)} canvas`);
    await sleep(1);
    shaderMount = host.firstChild?.paperShaderMount;
  }
  const gl = shaderMount.canvasElement.getContext('webgl2');
  const getNextTime = createFrameClock();
  return {
    ...createGpuTarget(gl, () => shaderMount.setFrame(1000 * getNextTime())),
    dispose() {
      root.unmount();
      host.remove();
      loseContext(gl);
    },
  };
}
