import { STEPS_PER_SECOND } from '../../animation/clock.ts';
import type { Frame } from '../../scene/frame.ts';
import { deriveSeed } from '../../util/hash.ts';
import type { GrainParams } from './schema.ts';

/** New grain patterns per second at speed 1: the frame rate of film. */
const PATTERN_RATE = 24;

/** Below this size in pixels, a grain is one pixel and needs no interpolation. */
const MIN_INTERPOLATED_SIZE = 1.5;

export interface GrainNoise {
  readonly seed: number;
  /** Grains per pixel along each axis. */
  readonly frequency: number;
  readonly amplitude: number;
}

export function getGrainNoise({ params, clock, width, height }: Frame<GrainParams>): GrainNoise {
  const size = params.size * Math.min(width, height);
  return {
    seed: deriveSeed(params.seed, clock.scaleRate(PATTERN_RATE / STEPS_PER_SECOND).stepInLoop),
    frequency: size < MIN_INTERPOLATED_SIZE ? 1 : 1 / size,
    amplitude: 0.4 * params.amount,
  };
}
