export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Assigning `width` or `height` clears a canvas even if the value is unchanged, so equal values are skipped. */
export function resizeCanvas(canvas: Canvas, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** With `preserveDrawingBuffer`, a frame stays readable after it is composited, at the cost of one copy per frame. */
export function getWebGl2(canvas: Canvas, preserveDrawingBuffer: boolean): WebGL2RenderingContext | null {
  const attributes: WebGLContextAttributes = { antialias: false, depth: false, preserveDrawingBuffer };
  return canvas.getContext('webgl2', attributes) as WebGL2RenderingContext | null;
}

/** Prefers a canvas element, because WebKitGTK has no WebGL2 on an `OffscreenCanvas`. */
export function createCanvas(width: number, height: number): Canvas {
  return Object.assign(globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(1, 1), { width, height });
}

/** Frees a context immediately. Otherwise it counts against the page's context limit until garbage collection. */
export function loseContext(gl: WebGL2RenderingContext): void {
  gl.getExtension('WEBGL_lose_context')?.loseContext();
}
