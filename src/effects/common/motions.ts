import type { Clock } from '../../animation/clock.ts';
import { clamp, fract, lerp, modulo, smoothstep } from '../../util/scalar.ts';
import {
  computeDrift,
  GOLDEN_RATIO_CONJUGATE,
  getBallRadius,
  getWeylValue,
  type MotionState,
  PHASE_COUNT,
  setPhases,
  sinTurns,
} from './motion-state.ts';

export { createRandomAttributes, MotionState } from './motion-state.ts';

function computeOrbit(state: MotionState, clock: Clock): void {
  const { count, width, height } = state;
  setPhases(state, clock, 0.035);
  const side = Math.min(width, height);
  const radiusScale = Math.sqrt(side / Math.max(width, height, 1));
  for (let ball = 0; ball < count; ball++) {
    const relativeDistance = Math.sqrt(ball / count);
    const phase = state.phases[Math.floor((PHASE_COUNT - 1) * (1 - relativeDistance))];
    const turns = phase + GOLDEN_RATIO_CONJUGATE * ball + state.randomAttributes[4];
    const distance = side * relativeDistance * (0.39 + 0.06 * state.getOscillation(ball, 1));
    state.writeCircle(
      ball,
      width / 2 + distance * sinTurns(turns + 0.25),
      height / 2 + distance * sinTurns(turns),
      getBallRadius(state, ball) * (1.05 - 0.5 * relativeDistance) * radiusScale,
      relativeDistance,
    );
  }
}

function computeLava(state: MotionState, clock: Clock): void {
  const { count, width, height } = state;
  setPhases(state, clock, 0.018);
  for (let ball = 0; ball < count; ball++) {
    // The outer sine flattens the wave, so that a ball dwells at the top and the bottom.
    const elevation = sinTurns(0.2 * state.getOscillation(ball, 0));
    state.writeCircle(
      ball,
      width * (lerp(0.06, 0.94, (ball + 0.5) / count) + 0.05 * state.getOscillation(ball, 1)),
      height * (0.5 - lerp(0.4, 0.58, state.getRandomAttribute(ball, 5)) * elevation),
      getBallRadius(state, ball) * (1.05 - 0.15 * elevation),
      0.5 + 0.5 * elevation,
    );
  }
}

/** The three balls of a drop, a head and two satellites: their relative radii, and their delays in lifetimes. */
const DROP_SIZES = [1, 0.42, 0.3];
const DROP_DELAYS = [0, 0.075, 0.135];

/** Lifetimes per second, of the slowest drop and of a flame's particles. */
const DRIP_RATE = 0.11;
const FLAME_RATE = 0.24;

/**
 * A drop grows on the ceiling for half its lifetime and then accelerates. The head's extra circles are a tapered tail.
 * Those of the satellites are a filament to the ceiling, which thins as it stretches, pinches off and retracts.
 */
function computeDrip(state: MotionState, clock: Clock): void {
  const { count, circlesPerBall, width, height, phases } = state;
  const dropCount = Math.ceil(count / 3);
  // A loop shorter than a lifetime has several drops per lane, each ending the loop where the next began.
  const dropsPerLane = clock.loopDuration
    ? clamp(Math.round(0.76 / (DRIP_RATE * clock.loopDuration) + 0.09), 1, dropCount)
    : 1;
  const laneCount = Math.floor(dropCount / dropsPerLane);
  for (let index = 0; index < PHASE_COUNT; index++) {
    phases[index] = (clock.getScrollOffset(DRIP_RATE * (1 + (0.7 * index) / PHASE_COUNT)) % 1) / dropsPerLane;
  }

  for (let index = 0; index < count * circlesPerBall; index++) {
    const ball = index % count;
    const extraIndex = Math.floor(index / count);
    const drop = Math.floor(ball / 3);
    const part = ball % 3;
    const lane = Math.floor(drop / dropsPerLane);
    const delay = extraIndex ? 0 : DROP_DELAYS[part];
    const phase = phases[Math.floor(PHASE_COUNT * state.getRandomAttribute(lane, 2)) % PHASE_COUNT];
    const age = fract(phase + drop / dropsPerLane + getWeylValue(state, lane, GOLDEN_RATIO_CONJUGATE, 0) - delay);
    const headRadius = 0.42 * state.typicalRadius * lerp(0.75, 1.25, state.getRandomAttribute(lane, 6));
    const fallProgress = Math.max(0, 2 * age - 1);
    let y = headRadius * (2.6 - 7 * delay) * smoothstep(0.05, 0.7, age) + 1.3 * height * fallProgress ** 2.6;
    let size = DROP_SIZES[part];

    if (circlesPerBall > 1) {
      const pinchOffY = Math.min(7.5 * headRadius, 0.45 * height);
      const tension = Math.min(y / pinchOffY, 1);
      const retraction = smoothstep(1, 2, y / pinchOffY);
      if (extraIndex === 0) {
        // Satellites form as the filament breaks up.
        size *= part ? lerp(0.3, 0.85, smoothstep(0.61, 0.72, age + delay / 2)) : 0.9;
      } else if (part === 0) {
        y -= headRadius * (0.4 + extraIndex * (0.66 * tension - 0.25 * retraction));
        size = 0.42 - extraIndex * (0.08 + 0.015 * retraction);
      } else {
        const position = (3 * part + extraIndex - 3.5) / 6;
        y = position * tension * (pinchOffY - 2.6 * headRadius) * (1 - retraction);
        size = lerp(0.36, 0.32 - 0.1 * position, tension) * Math.sqrt(tension * (1 - retraction));
      }
    }
    state.writeCircle(
      index,
      (width * (lane + lerp(0.25, 0.75, state.getRandomAttribute(lane, 1)))) / laneCount,
      y,
      Number(lane < laneCount) * size * headRadius * smoothstep(0, 0.4, age) * smoothstep(1, 0.93, age),
      0.5 + 0.5 * fallProgress,
    );
  }
}

/** The six circles of a flame particle: their offsets along its path and their radii, both relative to its radius. */
const STREAK_OFFSETS = [-1.5, -0.4, 0.75, 1.8, 2.65, 3.25];
const STREAK_SIZES = [0.46, 0.56, 0.5, 0.39, 0.28, 0.19];

/** Particles rise and shrink. Their extra circles make each a streak along its path that tapers upward. */
function computeFlame(state: MotionState, clock: Clock): void {
  const { count, circlesPerBall, width, height } = state;
  setPhases(state, clock, 0.2);
  const period = clock.getScrollPeriod(FLAME_RATE * count);
  const emittedCount = clock.getScrollOffset(FLAME_RATE * count);
  const scale = Math.min(1.3 * width, 0.8 * height);
  const baseRadius = (1.02 * scale * state.typicalRadius) / (Math.sqrt(width * height) || 1);

  for (let index = 0; index < count * circlesPerBall; index++) {
    // The emission rate is constant, so the flame's density is too. `ball` counts back from the newest particle.
    const ball = index % count;
    const extraIndex = Math.floor(index / count);
    const particle = modulo(Math.floor(emittedCount) - ball, period);
    const age = (fract(emittedCount) + ball) / count;
    const variation = lerp(0.85, 1.15, getWeylValue(state, particle, Math.SQRT2, 6));
    let radius = baseRadius * variation * smoothstep(0, 0.12, age) * Math.sqrt(smoothstep(1, 0.1, age));
    let progress = age;
    if (circlesPerBall > 1) {
      // Offsets in proportion to the radius keep a streak connected as it shrinks. The divisor is the vertical speed.
      progress += (STREAK_OFFSETS[extraIndex] * radius) / (scale * (0.56 + 0.92 * age) || 1);
      radius *= STREAK_SIZES[extraIndex];
    }
    const jitter = 0.1 * state.getOscillation(particle % count, 2);
    const sine = sinTurns(getWeylValue(state, particle, GOLDEN_RATIO_CONJUGATE, 1) + jitter);
    const lane = sine * (0.4 + 0.6 * sine * sine);
    const wave = sinTurns(1.1 * progress - state.phases[PHASE_COUNT - 1] + 0.12 * lane);
    const envelope = smoothstep(-0.2, 0.3, progress) * (1 - 0.75 * progress);
    // A wave of constriction travels upward and pinches off the tip, as in a puffing flame.
    const puff = 1 + 0.4 * progress * sinTurns(1.7 * progress - 2 * state.phases[PHASE_COUNT - 4]);
    const elevation = (0.82 - 0.22 * lane * lane) * progress * (0.55 + 0.45 * progress);
    state.writeCircle(
      index,
      width / 2 + scale * (0.24 * lane * envelope * puff + 0.085 * progress * wave),
      height / 2 + 1.25 * scale * (0.32 - 0.03 * lane * lane - elevation),
      radius,
      clamp(1 - progress, 0, 1) * (1 - 0.3 * lane * lane),
    );
  }
}

export const MOTIONS = {
  drift: computeDrift,
  orbit: computeOrbit,
  lava: computeLava,
  drip: computeDrip,
  flame: computeFlame,
};
