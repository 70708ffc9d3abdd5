// What all motions share, and the default motion. The others are in motions.ts, which a default layer does not load.
import type { Clock } from '../../animation/clock.ts';
import { createRandomSequence } from '../../util/hash.ts';
import { fract } from '../../util/scalar.ts';

/** The number of constant random values, in [0, 1), that each ball has. */
const RANDOM_ATTRIBUTE_COUNT = 8;

/** Balls share this many frequencies, so that a frame queries the clock a fixed number of times. */
export const PHASE_COUNT = 16;

export const GOLDEN_RATIO_CONJUGATE = 0.618034;

export function createRandomAttributes(seed: number, count: number): Float32Array<ArrayBuffer> {
  return new Float32Array(RANDOM_ATTRIBUTE_COUNT * count).map(createRandomSequence(seed));
}

/** `drip` and `flame` shape each ball from several circles, unless there are so many that they are too small to show it. */
export function getCirclesPerBall(motion: string, count: number): number {
  if (count > 300) return 1;
  return motion === 'drip' ? 4 : motion === 'flame' ? 6 : 1;
}

/** The inputs and the output of a motion. */
export class MotionState {
  /** The number of balls. */
  count = 0;
  /** 1, or the result of `getCirclesPerBall`. */
  circlesPerBall = 1;
  /** The area in which the balls move. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** The radius at which `count` balls cover about a third of the area. */
  typicalRadius = 0;
  randomAttributes = new Float32Array();
  /** In turns, for frequencies from the motion's lowest to about twice that. */
  readonly phases = new Float64Array(PHASE_COUNT);
  /** The output: x, y, the squared radius and the palette position (from 0 to 1) of each circle. */
  circles = new Float32Array();

  getRandomAttribute(ball: number, attributeIndex: number): number {
    return this.randomAttributes[RANDOM_ATTRIBUTE_COUNT * ball + attributeIndex];
  }

  /** A sine wave whose frequency and phase depend on `ball` and `attributeIndex`. */
  getOscillation(ball: number, attributeIndex: number): number {
    const phase = this.phases[(ball * 5 + attributeIndex * 7) & (PHASE_COUNT - 1)];
    return sinTurns(phase + this.randomAttributes[RANDOM_ATTRIBUTE_COUNT * ball + attributeIndex]);
  }

  /** `x` and `y` are relative to the area. */
  writeCircle(index: number, x: number, y: number, radius: number, palettePosition: number): void {
    const { circles } = this;
    circles[4 * index] = this.left + x;
    circles[4 * index + 1] = this.top + y;
    circles[4 * index + 2] = radius * radius;
    circles[4 * index + 3] = palettePosition;
  }
}

/** A smooth parabolic approximation of sin(2π · turns), with an error of 0.1%. */
export function sinTurns(turns: number): number {
  const centered = 0.5 - turns + Math.floor(turns);
  const parabola = centered * (8 - 16 * Math.abs(centered));
  return parabola * (0.775 + 0.225 * Math.abs(parabola));
}

/** `minFrequency` is in hertz. */
export function setPhases({ phases }: MotionState, clock: Clock, minFrequency: number): void {
  for (let index = 0; index < PHASE_COUNT; index++) {
    phases[index] = clock.getPhase(minFrequency * (1 + index / PHASE_COUNT), 0.618 * index);
  }
}

/** A Weyl sequence with a random offset. An irrational `step` spreads any number of balls evenly over [0, 1). */
export function getWeylValue(state: MotionState, ball: number, step: number, attributeIndex: number): number {
  return fract(state.randomAttributes[attributeIndex] + ball * step);
}

export function getBallRadius(state: MotionState, ball: number): number {
  return state.typicalRadius * (0.5 + 0.95 * getWeylValue(state, ball, Math.SQRT2, 6));
}

/** Writes `state.circles` for the clock's time. */
export type Motion = (state: MotionState, clock: Clock) => void;

export function computeDrift(state: MotionState, clock: Clock): void {
  const { count, width, height } = state;
  setPhases(state, clock, 0.032);
  // About the distance between anchors, so that neighbours meet but the density stays even.
  const amplitude = Math.min(0.62 / Math.sqrt(count), 0.25) * Math.sqrt(width * height);
  const inset = Math.min(0.3 / Math.sqrt(count), 0.25);
  const rowSpacing = (1 - 2 * inset) / count;
  for (let ball = 0; ball < count; ball++) {
    const anchorX = inset + (1 - 2 * inset) * getWeylValue(state, ball, GOLDEN_RATIO_CONJUGATE, 4);
    const anchorY = inset + rowSpacing * (ball + 0.5);
    state.writeCircle(
      ball,
      width * anchorX + amplitude * (0.75 * state.getOscillation(ball, 0) + 0.35 * state.getOscillation(ball, 1)),
      height * anchorY + amplitude * (0.75 * state.getOscillation(ball, 2) + 0.35 * state.getOscillation(ball, 3)),
      getBallRadius(state, ball),
      // Neighbours get similar colours, so that their blend stays saturated.
      0.55 * anchorX + 0.2 * anchorY + 0.25 * state.getRandomAttribute(ball, 7),
    );
  }
}
