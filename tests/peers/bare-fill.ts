import { formatSize } from '../../src/app/benchmark/format.ts';
import { createGpuTarget } from '../../src/app/benchmark/gpu-target.ts';
import { createCanvas, getWebGl2, loseContext } from '../../src/gl/canvas.ts';
import { SAMPLE_MS } from './config.ts';
import { bindFullscreenProgram } from './raw-program.ts';
import { measureTargetMs } from './targets.ts';

const timesBySize = new Map();

/** The unit of cost: the frame time of one triangle that writes a gradient, with no library code and no dither. */
export async function measureBareFillMs(size) {
  const key = formatSize(size);
  if (!timesBySize.has(key)) {
    const gl = getWebGl2(createCanvas(size.width, size.height), true);
    bindFullscreenProgram(gl, `vec4(gl_FragCoord.xy / vec2(${size.width}, ${size.height}), 0.5, 1.0)`);
    const target = createGpuTarget(gl, () => gl.drawArrays(gl.TRIANGLES, 0, 3));
    timesBySize.set(key, await measureTargetMs(target, Math.max(400, SAMPLE_MS)));
    loseContext(gl);
  }
  return timesBySize.get(key);
}
