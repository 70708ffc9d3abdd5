import type { Rgba } from '../../color/css.ts';
import type { Palette } from '../../color/palettes.ts';
import type { ResourceScope } from '../../gl/resource-scope.ts';
import { memoizeLast } from '../../util/memoize.ts';

interface PaletteTexture {
  readonly handle: WebGLTexture;
  /** Uploads the lookup table if the arguments have changed, and returns its first entry: the colour of zero heat. */
  update(palette: Palette, background?: string): Rgba;
}

export function createPaletteTexture(
  resources: ResourceScope,
  createLut: (palette: Palette, background?: string) => Float32Array,
): PaletteTexture {
  const texture = resources.createTexture('rgba32float');
  return {
    handle: texture.handle,
    update: memoizeLast((palette, background): Rgba => {
      const lut = createLut(palette, background);
      texture.uploadLookupTable(lut);
      return [lut[0], lut[1], lut[2], lut[3]];
    }),
  };
}
