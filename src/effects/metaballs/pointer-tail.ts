import type { Frame, Pointer } from '../../scene/frame.ts';

/** The number of circles behind the pointer's own. */
export const TAIL_NODE_COUNT = 24;

/** As a fraction of the canvas's shorter side. */
const POINTER_RADIUS = 0.065;

/** The natural angular frequency of the last node's spring, in radians per second, and every spring's damping ratio. */
const MIN_ANGULAR_FREQUENCY = 6;
const DAMPING_RATIO = 0.55;

/** As fractions of the pointer's radius. The tail is wider than the gaps, so it cannot break into beads. */
const MAX_NODE_GAP = 0.22;
const ROOT_HALF_WIDTH = 0.5;

/**
 * The circles that follow the pointer. Each node is an underdamped spring attached to the pointer, with a period
 * proportional to its index. A node's charge is proportional to its distance from the previous one, so the tail is a
 * line charge of fixed density, and has no field at rest.
 */
export class PointerTail {
  /** Four elements per node: its position, in fractions of the canvas, and its velocity. */
  readonly #nodes = new Float64Array(4 * TAIL_NODE_COUNT);
  #time = 0;
  #resetCount: number | undefined;

  /** Advances the springs to `pointer.time`, and calls `appendCircle` with each circle's centre and radius in pixels. */
  update(
    { width, height, resetCount, params }: Frame<{ readonly power: number }>,
    pointer: Pointer,
    appendCircle: (x: number, y: number, radius: number) => void,
  ): void {
    const nodes = this.#nodes;
    const timeStep = pointer.time - this.#time;
    // After a seek or a gap between frames, the state no longer describes the pointer's path.
    const isContinuous = resetCount !== undefined && resetCount === this.#resetCount && timeStep >= 0 && timeStep < 1;
    this.#time = pointer.time;
    this.#resetCount = pointer.strength > 0.01 ? resetCount : undefined;
    const radius = POINTER_RADIUS * Math.min(width, height) * pointer.strength;
    let [x, y, previousX, previousY] = [pointer.x * width, pointer.y * height, pointer.x, pointer.y];
    let tailLength = 0;

    for (let index = 0; index < TAIL_NODE_COUNT; index++) {
      const position = (index + 1) / TAIL_NODE_COUNT;
      const frequency = MIN_ANGULAR_FREQUENCY / position;
      [pointer.x, pointer.y].forEach((target, axis) => {
        // Backward Euler, which is stable for any time step.
        const offset = 4 * index + axis;
        const phaseStep = frequency * timeStep;
        const velocity = nodes[offset + 2] + frequency * phaseStep * (target - nodes[offset]);
        nodes[offset + 2] = isContinuous ? velocity / (1 + phaseStep * (2 * DAMPING_RATIO + phaseStep)) : 0;
        nodes[offset] = isContinuous ? nodes[offset] + nodes[offset + 2] * timeStep : target;
      });
      const gapX = (nodes[4 * index] - previousX) * width;
      const gapY = (nodes[4 * index + 1] - previousY) * height;
      [previousX, previousY] = nodes.subarray(4 * index);
      const fullGap = Math.hypot(gapX, gapY);
      const gap = Math.min(fullGap, MAX_NODE_GAP * radius);
      if (gap < 0.001) continue;
      x += (gapX * gap) / fullGap;
      y += (gapY * gap) / fullGap;
      tailLength += gap;
      // A line of circles of radius r, `gap` apart, has a half width w where (r/w)^power ≈ power · gap / (2π · w).
      const halfWidth = radius * ROOT_HALF_WIDTH * (1 - 0.68 * position);
      appendCircle(
        x,
        y,
        halfWidth * Math.min((params.power * gap) / (2 * Math.PI * halfWidth), 1) ** (1 / params.power),
      );
    }
    // The head loses area to the tail.
    appendCircle(pointer.x * width, pointer.y * height, radius - 0.05 * tailLength);
  }
}
