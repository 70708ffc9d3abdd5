import type { BlendMode } from '../scene/layer.ts';

/** Blends one premultiplied channel, which may be alpha. All values are from 0 to 1. */
type BlendFunction = (source: number, sourceAlpha: number, backdrop: number, backdropAlpha: number) => number;

const BLEND_FUNCTIONS: Record<BlendMode, BlendFunction> = {
  normal: (source, sourceAlpha, backdrop) => source + backdrop * (1 - sourceAlpha),
  add: (source, _, backdrop) => source + backdrop,
  screen: (source, _, backdrop) => source + backdrop * (1 - source),
  multiply: (source, sourceAlpha, backdrop, backdropAlpha) =>
    source * backdrop + source * (1 - backdropAlpha) + backdrop * (1 - sourceAlpha),
};

/**
 * Blends `source` into `destination`; both are premultiplied RGBA. Each pixel's weight is `opacity` × `coverage`, which
 * has one byte per pixel. `replace` interpolates between the two by that weight.
 */
export function blendInto(
  destination: Uint8ClampedArray,
  source: Uint8ClampedArray,
  mode: BlendMode | 'replace',
  opacity: number,
  coverage?: Uint8ClampedArray,
): void {
  const blend = BLEND_FUNCTIONS[mode === 'replace' ? 'normal' : mode];
  for (let offset = 0; offset < destination.length; offset += 4) {
    const weight = coverage ? (opacity * coverage[offset >> 2]) / 255 : opacity;
    const scale = weight / 255;
    const sourceAlpha = mode === 'replace' ? weight : source[offset + 3] * scale;
    const backdropAlpha = destination[offset + 3] / 255;
    for (let channel = offset; channel < offset + 4; channel++) {
      destination[channel] =
        255 * blend(source[channel] * scale, sourceAlpha, destination[channel] / 255, backdropAlpha);
    }
  }
}
