import { expect, test } from 'vitest';
import { createBaselineLayer } from '../../src/app/benchmark/baselines/index.ts';
import { createGpuTarget } from '../../src/app/benchmark/gpu-target.ts';
import { ALL_WORKLOADS } from '../../src/app/benchmark/workloads.ts';
import { renderCpu } from '../../src/cpu.ts';
import { createCanvas, getWebGl2, loseContext } from '../../src/gl/canvas.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { bindFullscreenProgram } from '../peers/raw-program.ts';
import { countFrameWork } from '../peers/work-counter.ts';
import { renderGpu } from '../support/gpu.ts';
import { getMatchingPixelFraction } from '../support/pixels.ts';

const FRAME = { width: 160, height: 90, time: 3 };

test.each(ALL_WORKLOADS.filter(({ hasBaseline, layers }) => hasBaseline && !(layers[0].count > 100)))(
  'the baseline of $name draws the image of the CPU reference',
  ({ layers }) => {
    const pixels = renderGpu(createBaselineLayer(validateScene(layers).layers[0]), FRAME);
    expect(getMatchingPixelFraction(pixels, renderCpu(layers, FRAME), 3)).toBeGreaterThan(0.95);
  },
);

test('countFrameWork counts the draw calls, vertices, pixels and bytes of a frame', () => {
  const gl = getWebGl2(createCanvas(40, 20), true);
  bindFullscreenProgram(gl, 'vec4(1.0)');
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  const renderFrame = () => {
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 3, 2, 0, gl.RGBA, gl.FLOAT, new Float32Array(100));
    gl.viewport(0, 0, 40, 20);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.viewport(0, 0, 10, 10);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 3, 7);
  };
  expect(countFrameWork(createGpuTarget(gl, renderFrame), 2)).toEqual({
    drawCallCount: 2,
    vertexCount: 3 + 3 * 7,
    pixelCount: 40 * 20 + 10 * 10 * 7,
    uploadedByteCount: 3 * 2 * 16,
  });
  loseContext(gl);
});
