import fragment from '../../shaders/export/yuv-plane.frag';
import type { Rgba } from '../color/css.ts';
import { createVariantCache } from '../gl/program.ts';
import { readFramebuffer } from '../gl/readback.ts';
import { RenderTarget } from '../gl/render-target.ts';
import type { OffscreenRenderer } from './offscreen-renderer.ts';

interface PlaneCoefficients {
  readonly uSubsampling: number;
  readonly uWeights: readonly number[];
  readonly uOffset: number;
}

interface PlaneUniforms extends PlaneCoefficients {
  readonly uImage: WebGLTexture;
  readonly uImageSize: readonly number[];
  readonly uBackground: Rgba;
}

const getPlaneProgram = createVariantCache<{ HAS_ALPHA: boolean }, PlaneUniforms>({ fragment });

/** Y, U and V in limited-range BT.709. */
const COLOR_PLANES: readonly PlaneCoefficients[] = [
  { uSubsampling: 1, uWeights: [46.559, 156.629, 15.812, 0], uOffset: 16 },
  { uSubsampling: 2, uWeights: [-25.664, -86.336, 112, 0], uOffset: 128 },
  { uSubsampling: 2, uWeights: [112, -101.73, -10.27, 0], uOffset: 128 },
];

const ALPHA_PLANE: PlaneCoefficients = { uSubsampling: 1, uWeights: [0, 0, 0, 255], uOffset: 0 };

/** The conversion is done here because each browser picks its own matrix and range for RGB input, often untagged. */
export const YUV_COLOR_SPACE: VideoColorSpaceInit = {
  matrix: 'bt709',
  primaries: 'bt709',
  transfer: 'iec61966-2-1',
  fullRange: false,
};

/**
 * Returns a function that composites the renderer's last frame over the premultiplied `background`, converts it on the
 * GPU, and reads it as I420, or I420A if `background` is translucent. Each call overwrites the previous result.
 */
export function createYuvReader({ device, target: image }: OffscreenRenderer, background: Rgba): () => Uint8Array {
  const hasAlpha = background[3] < 1;
  const imageUniforms = { uImage: image.handle, uImageSize: [image.width, image.height], uBackground: background };
  const planes = (hasAlpha ? [...COLOR_PLANES, ALPHA_PLANE] : COLOR_PLANES).map((coefficients) => {
    const width = image.width / coefficients.uSubsampling;
    const target = new RenderTarget(device, 'rgba8unorm');
    target.resize(Math.ceil(width / 4), image.height / coefficients.uSubsampling);
    // The alpha plane needs no unpremultiplication.
    const program = getPlaneProgram({ HAS_ALPHA: hasAlpha && coefficients !== ALPHA_PLANE });
    return { width, target, program, uniforms: { ...imageUniforms, ...coefficients } };
  });
  const bytes = new Uint8Array(planes.reduce((sum, { target }) => sum + 4 * target.width * target.height, 0));

  return () => {
    for (const { target, program, uniforms } of planes) target.draw(program, uniforms);
    let offset = 0;
    for (const { width, target } of planes) {
      const stride = 4 * target.width;
      readFramebuffer(device.gl, target.framebuffer, target.width, target.height, bytes.subarray(offset));
      // Firefox ignores a layout with padded rows and shears the frame, so the padding is removed.
      for (let row = 1; stride > width && row < target.height; row++) {
        bytes.copyWithin(offset + row * width, offset + row * stride, offset + row * stride + width);
      }
      offset += width * target.height;
    }
    return bytes.subarray(0, offset);
  };
}
