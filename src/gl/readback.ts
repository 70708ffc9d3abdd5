import { unpremultiply } from '../color/unpremultiply.ts';

/** Reads the bottom left corner of `framebuffer` into `bytes` as RGBA, bottom row first. */
export function readFramebuffer(
  gl: WebGL2RenderingContext,
  framebuffer: WebGLFramebuffer | null,
  width: number,
  height: number,
  bytes: ArrayBufferView,
): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  if (gl.isContextLost()) throw new Error('The pixels cannot be read while the WebGL context is lost');
}

/** Reads `framebuffer` in the layout of `ImageData`: straight alpha, top row first. */
export function readImageData(
  gl: WebGL2RenderingContext,
  framebuffer: WebGLFramebuffer | null,
  width: number,
  height: number,
): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(4 * width * height);
  readFramebuffer(gl, framebuffer, width, height, pixels);

  const stride = 4 * width;
  const rowBuffer = new Uint8ClampedArray(stride);
  for (let top = 0, bottom = pixels.length - stride; top < bottom; top += stride, bottom -= stride) {
    rowBuffer.set(pixels.subarray(top, top + stride));
    pixels.copyWithin(top, bottom, bottom + stride);
    pixels.set(rowBuffer, bottom);
  }
  return unpremultiply(pixels);
}
