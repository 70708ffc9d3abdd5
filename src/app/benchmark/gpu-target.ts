import { createCanvas, getWebGl2, loseContext } from '../../gl/canvas.ts';
import { type BenchmarkTarget, getMedian } from './timing.ts';

export interface GpuTarget extends BenchmarkTarget {
  readonly gl: WebGL2RenderingContext;
  finish(): void;
}

export interface GpuInfo {
  readonly name: string;
  /** Whether WebGL runs on a software rasteriser. */
  readonly isSoftware: boolean;
}

const TIMER_POLL_INTERVAL_MS = 4;
const MAX_TIMER_POLL_COUNT = 50;

/** Returns `undefined` if WebGL2 is unavailable on this thread. */
export function getGpuInfo(): GpuInfo | undefined {
  const gl = getWebGl2(createCanvas(1, 1), false);
  if (!gl) return undefined;
  const name: string = gl.getParameter(
    gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  loseContext(gl);
  return { name, isSoftware: /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render|warp/i.test(name) };
}

export function assertContextNotLost(gl: WebGL2RenderingContext): void {
  if (gl.isContextLost()) throw new DOMException('The WebGL context was lost', 'InvalidStateError');
}

/** Wraps `renderNextFrame`, which draws to the drawing buffer of `gl`. `finish` throws if the context is lost. */
export function createGpuTarget(gl: WebGL2RenderingContext, renderNextFrame: () => void): GpuTarget {
  const pixel = new Uint8Array(4);
  return {
    gl,
    renderNextFrame() {
      renderNextFrame();
      // Ends the render pass. A tile-based GPU would otherwise cull the frames that later ones overwrite.
      gl.flush();
    },
    finish() {
      // `gl.finish()` does not block in Chromium; a readback does.
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      assertContextNotLost(gl);
    },
  };
}

/** The median GPU time of `frameCount` frames from timer queries, or `undefined` if the browser does not report it. */
export async function queryGpuTimeMs(target: GpuTarget, frameCount: number): Promise<number | undefined> {
  const { gl } = target;
  const timer = gl.getExtension('EXT_disjoint_timer_query_webgl2');
  if (!timer) return undefined;
  const queries = Array.from({ length: frameCount }, () => {
    const query = gl.createQuery();
    gl.beginQuery(timer.TIME_ELAPSED_EXT, query);
    target.renderNextFrame();
    gl.endQuery(timer.TIME_ELAPSED_EXT);
    return query;
  });
  target.finish();
  const areAvailable = (): boolean => queries.every((query) => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
  // A result never becomes available in the task that issued the query.
  for (let pollCount = 0; pollCount < MAX_TIMER_POLL_COUNT && !areAvailable(); pollCount++) {
    await new Promise((resolve) => setTimeout(resolve, TIMER_POLL_INTERVAL_MS));
  }
  const isValid = areAvailable() && !gl.getParameter(timer.GPU_DISJOINT_EXT);
  const nanoseconds = isValid ? queries.map((query) => gl.getQueryParameter(query, gl.QUERY_RESULT)) : undefined;
  for (const query of queries) gl.deleteQuery(query);
  return nanoseconds && getMedian(nanoseconds) / 1e6;
}
