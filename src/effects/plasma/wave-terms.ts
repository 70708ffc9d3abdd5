import type { Clock } from '../../animation/clock.ts';
import { TAU } from '../../util/scalar.ts';

/** A sinusoid: cycles per unit length, amplitude, and cycles per second. */
export type WaveSpec = readonly [frequency: number, amplitude: number, rate: number];

/**
 * Returns four floats per wave: the wave vector (x, y), the phase in turns, and the amplitude × `gain`. A radial wave's
 * vector is (frequency, 0).
 */
export function createWaveTerms(
  specs: readonly WaveSpec[],
  gain: number,
  clock: Clock,
  random: () => number,
  isRadial?: boolean,
): number[] {
  let direction = TAU * random();
  return specs.flatMap(([frequency, amplitude, rate]) => {
    // Consecutive directions differ by at least 1 radian, so that no seed gives parallel stripes.
    direction += 1 + 0.6 * random();
    const angle = isRadial ? 0 : direction;
    return [frequency * Math.cos(angle), frequency * Math.sin(angle), clock.getPhase(rate, random()), amplitude * gain];
  });
}
