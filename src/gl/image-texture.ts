import type { ImageSource } from '../schema/image.ts';
import type { Texture } from './texture.ts';

/** Uploads `image` with premultiplied alpha, so that filtering does not mix in the colour of transparent texels. */
export function uploadImage(gl: WebGL2RenderingContext, texture: Texture, { width, height, data }: ImageSource): void {
  const maxTextureSize = gl.getParameter(gl.MAX_TEXTURE_SIZE);
  if (maxTextureSize && Math.max(width, height) > maxTextureSize) {
    throw new RangeError(`The image is ${width}×${height}, but this GPU's MAX_TEXTURE_SIZE is ${maxTextureSize}`);
  }
  texture.resize(width, height);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  texture.upload(data);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
}
