import chromeSource from '../../../../shaders/metaballs/looks/chrome.glsl';
import contoursSource from '../../../../shaders/metaballs/looks/contours.glsl';
import glassSource from '../../../../shaders/metaballs/looks/glass.glsl';
import glowSource from '../../../../shaders/metaballs/looks/glow.glsl';
import outlineSource from '../../../../shaders/metaballs/looks/outline.glsl';
import type { Palette } from '../../../color/palettes.ts';
import { memoizeLast } from '../../../util/memoize.ts';
import { type EnvironmentPhases, getEnvironmentPhases } from '../../common/environment.ts';
import { createPaletteLut } from '../../common/source-colors.ts';
import type { LookName } from '../schema.ts';
import { definePlanarLook, defineSurfaceLook, FLAT_LOOK, GLOSSY_LOOK, type GpuLook } from './basic-gpu.ts';

interface ChromeUniforms {
  readonly uEnvironment: EnvironmentPhases;
  readonly uPalette: WebGLTexture;
}

interface GlassUniforms {
  readonly uBackdrop: WebGLTexture;
  readonly uTapCount: number;
  readonly uRefraction: number;
  readonly uDispersion: number;
  readonly uFrost: number;
}

const CHROME_LOOK = defineSurfaceLook<ChromeUniforms>(chromeSource, (resources) => {
  const texture = resources.createTexture('rgba32float');
  const uploadPalette = memoizeLast((palette: Palette) =>
    texture.uploadLookupTable(createPaletteLut(palette, undefined)),
  );
  return (look, { clock }) => {
    uploadPalette(look.tintPalette);
    return { uEnvironment: getEnvironmentPhases(clock), uPalette: texture.handle };
  };
});

const GLASS_LOOK = defineSurfaceLook<GlassUniforms>(glassSource, (resources) => {
  // Without a backdrop there are no taps, but the sampler must still be bound to a texture of its type.
  const placeholder = resources.createTexture('rgba8unorm');
  placeholder.resize(1, 1);
  return (look, _frame, backdrop) => ({
    uBackdrop: (backdrop ?? placeholder).handle,
    uTapCount: backdrop ? look.tapCount : 0,
    uRefraction: look.refraction,
    uDispersion: look.dispersion,
    uFrost: look.frostRadius,
  });
});

export const GPU_LOOKS: Readonly<Record<LookName, GpuLook>> = {
  flat: FLAT_LOOK,
  outline: definePlanarLook(outlineSource, 0.05, ({ lineWidth }) => 1 + lineWidth),
  contours: definePlanarLook(contoursSource, 0.03, () => Infinity),
  glow: definePlanarLook(glowSource, 0.05, () => Infinity),
  glossy: GLOSSY_LOOK,
  chrome: CHROME_LOOK,
  glass: GLASS_LOOK,
};
