import type { Clock } from '../../animation/clock.ts';
import { TAU } from '../../util/scalar.ts';

/** The animation state of the environment, for `uEnvironment`: two wave phases in radians, then the offset of the bands. */
export type EnvironmentPhases = readonly [number, number, number];

/** For looks that must not animate. */
export const STATIC_ENVIRONMENT: EnvironmentPhases = [0.6, 2.2, 0];

export function getEnvironmentPhases(clock: Clock): EnvironmentPhases {
  return [
    TAU * clock.getPhase(0.07, 0.1),
    TAU * clock.getPhase(-0.045, 0.35),
    0.12 * Math.sin(TAU * clock.getPhase(0.05)),
  ];
}
