// The `flames` style: semi-Lagrangian advection of heat through a procedural velocity field, with a scrolling noise
// cooling map (the cooling-map fire of the demoscene, made continuous). For each of three sheets of flame,
//   heat(p, t + dt) = max(heat(p − velocity(p, t)·dt, t) − cooling(p, t)·dt / flameHeight, fuelHeat(p, t))
// and a sheet burns where its heat is positive. A fourth channel advects the distance travelled from the fuel.
//
// Steps have a fixed duration. Each frame takes one more, fractional step from the latest state, which is displayed and
// discarded, so motion is continuous at any frame rate. This module schedules the steps for the GPU and the CPU alike.
import type { Clock } from '../../animation/clock.ts';
import { isDeepEqual } from '../../util/memoize.ts';
import { type FlameFrame, getFuelShapes } from './flame-frame.ts';
import { createFlameGrid, type FlameGrid, FUEL_FALLOFF_UNITS, getFlameBounds } from './flame-grid.ts';
import { LiveHistory } from './live-history.ts';
import { FIRST_STEP_OCTAVE, getNoiseUniforms, type NoiseUniforms } from './noise.ts';
import type { DistanceMap } from './shape-geometry.ts';
import { REVERSE_SLOT_COUNT, SimulationStepper } from './simulation-stepper.ts';
import { clipRect, getTransform, isEmptyRect, mapRect, type Surface, type Transform } from './surface.ts';

/** Ticks per step of the layer's clock. A higher rate would exceed the WCAG flash threshold. */
export const SIMULATION_TIME_SCALE = 0.55;

/** The slot of the fractional step. Lower slots are the stepper's ring buffer. */
export const DISPLAY_SLOT = REVERSE_SLOT_COUNT;

/** A longer gap between frames, in seconds, discards live history: the flames of the last frame have burnt out. */
const MAX_LIVE_GAP = 2;

/** The uniforms of `shaders/fire/flames-step.frag`, except its textures. */
export interface StepUniforms extends NoiseUniforms {
  readonly uToField: Transform;
  readonly uToSource: Transform;
  readonly uCellsPerUnit: readonly number[];
  readonly uTickCount: number;
  readonly uFlameUnits: number;
  readonly uWind: number;
  readonly uTurbulence: number;
  readonly uSourceWeight: number;
  readonly uIgnition: number;
  readonly uPointerPath: readonly number[];
  readonly uPointerRadius: number;
}

/** One pass that computes the lowest `rowCount` rows of the state in `slot` from the state in `sourceSlot`. */
export interface FlameStep {
  readonly slot: number;
  readonly sourceSlot: number;
  readonly rowCount: number;
  readonly grid: FlameGrid;
  /** Omitted for `fuel: 'bottom'`. */
  readonly fuelMap?: DistanceMap;
  readonly uniforms: StepUniforms;
}

/** Describes the state in `DISPLAY_SLOT`. */
export interface FlameState {
  readonly grid: FlameGrid;
  /** The height, in pixels, that the field's scale is derived from. */
  readonly flameHeight: number;
  readonly wind: number;
  readonly turbulence: number;
  /** Changes whenever history is discarded. */
  readonly generation: number;
  /** Nothing burnt before this time of the layer's clock. */
  readonly ignitionTime: number;
}

export class FlameSimulation {
  readonly #stepper = new SimulationStepper(REVERSE_SLOT_COUNT);
  #generation = 0;
  #stepperInputs: unknown;
  #live?: LiveHistory;
  #lastFrame?: FlameFrame;
  /** Undefined if nothing burnt in the last frame. */
  #lastState?: FlameState;
  /** The anchored grid of the latest whole step, and the pointer's position at that step, in field units. */
  #sourceGrid?: Surface;
  #sourcePointer?: number[];

  /** Calls `runStep` for each pass that `frame` needs. Returns `undefined` if no flame is visible. */
  advance(frame: FlameFrame, runStep: (step: FlameStep) => void): FlameState | undefined {
    const { params, timeline, pointer, clock, width, height, canvas } = frame;
    const live = this.#updateLiveHistory(frame);
    const isIgniting = live && !this.#lastState;
    const flameHeight = height * (live?.scaleHeight ?? params.height);
    const bounds = live?.bounds ?? getFlameBounds(frame, flameHeight);
    if (params.intensity === 0 || isEmptyRect(clipRect(bounds, canvas.rect))) {
      this.#lastState = undefined;
      return undefined;
    }

    const grid = createFlameGrid(frame, bounds, flameHeight, live && this.#lastState?.grid.cellHeight);
    const { unit, cellHeight, fieldRect } = grid;
    const toField = getTransform(grid, fieldRect);
    // When the grid changes, the heat of shapes stays fixed on the canvas, and a bottom fire scales with its field.
    const anchorLength = params.fuel === 'bottom' ? unit : height;
    const anchoredGrid = {
      ...grid,
      rect: mapRect(grid.rect, (pixel, axis) => (pixel - fieldRect[axis]) / anchorLength),
    };
    const pointerPosition = pointer
      ? [(pointer.x * width - fieldRect[0]) / unit, ((1 - pointer.y) * height - fieldRect[1]) / unit]
      : [0, 0];
    const pointerRadius = (0.025 * Math.min(width, height)) / unit + 2;
    const stepRate = SIMULATION_TIME_SCALE / cellHeight;
    const stepClock = clock.scaleRate(stepRate);
    let sourceWeight = isIgniting ? 0 : 1;

    const takeStep = (slot: number, sourceStep: number, rowCount: number, endClock: Clock, fraction: number): void => {
      const isDisplayed = slot === DISPLAY_SLOT;
      const stepParams = (!isDisplayed && timeline?.getParamsAt(endClock.scaleRate(1 / stepRate))) || params;
      const { rect, width, height } = grid;
      const falloff = FUEL_FALLOFF_UNITS * unit;
      runStep({
        slot,
        sourceSlot: this.#stepper.getSlot(sourceStep),
        rowCount,
        grid,
        // A bias above 1 lets strokes thinner than a cell burn.
        fuelMap:
          params.fuel === 'bottom'
            ? undefined
            : { rect, width, height, shapes: getFuelShapes(stepParams), canvas, bias: 1.05, falloff },
        uniforms: {
          ...getNoiseUniforms(FIRST_STEP_OCTAVE, stepParams.seed, endClock.scaleRate(cellHeight)),
          uToField: toField,
          uToSource: getTransform(anchoredGrid, (live && this.#sourceGrid) || anchoredGrid),
          uCellsPerUnit: [1 / toField[0], 1 / toField[1]],
          uTickCount: fraction * cellHeight,
          uFlameUnits: (live ? live.height * canvas.height : flameHeight) / unit,
          uWind: (live ?? stepParams).wind,
          uTurbulence: (live ?? stepParams).turbulence,
          uSourceWeight: sourceWeight,
          uIgnition: live?.ignition ?? Math.sign(stepParams.intensity),
          uPointerPath: [...(this.#sourcePointer ?? pointerPosition), ...pointerPosition],
          uPointerRadius: (pointer?.strength ?? 0) * (pointerRadius + FUEL_FALLOFF_UNITS) - FUEL_FALLOFF_UNITS,
        },
      });
      if (isDisplayed) return;
      sourceWeight = 1;
      this.#sourceGrid = anchoredGrid;
      this.#sourcePointer = pointer && pointerPosition;
    };

    if (!live || isIgniting) this.#stepperInputs = [this.#generation, grid.layout];
    // A state that starts cold needs no replay.
    const dependencies = {
      inputs: this.#stepperInputs,
      rows: grid.height,
      minAdvectionRows: isIgniting ? Infinity : 2,
    };
    this.#stepper.advance(stepClock.step, dependencies, (step, rowCount) =>
      takeStep(this.#stepper.getSlot(step), step - 1, live ? grid.height : rowCount, stepClock.atStep(step), 1),
    );
    takeStep(DISPLAY_SLOT, stepClock.step, grid.height, stepClock, stepClock.stepProgress);

    const { wind, turbulence } = live ?? params;
    const ignitionTime = live?.ignitionTime ?? -Infinity;
    this.#lastState = { grid, flameHeight, wind, turbulence, generation: this.#generation, ignitionTime };
    return this.#lastState;
  }

  /** Starts, continues or discards the history of live changes. Without one, the state is a pure function of `frame`. */
  #updateLiveHistory(frame: FlameFrame): LiveHistory | undefined {
    const lastFrame = this.#lastFrame ?? frame;
    const lastState = this.#lastState;
    const interval = frame.clock.elapsed - lastFrame.clock.elapsed;
    const hasChanged = !isDeepEqual(getSimulationInputs(frame), getSimulationInputs(lastFrame));
    const isContinuous =
      frame.resetCount !== undefined &&
      isDeepEqual(getResetInputs(frame), getResetInputs(lastFrame)) &&
      // A resize, as by dynamic resolution, keeps live history but does not start one.
      (!!this.#live || isDeepEqual(frame.canvas, lastFrame.canvas)) &&
      (interval > 0 ? interval < MAX_LIVE_GAP || !lastState : interval === 0 && !hasChanged);
    this.#lastFrame = frame;

    if (!isContinuous) this.#sourcePointer = undefined;
    if (!(isContinuous && lastState) && (hasChanged || this.#live)) {
      this.#generation++;
      this.#live = undefined;
    }
    if (isContinuous && hasChanged) this.#live ??= new LiveHistory(lastState ? lastFrame : frame, !!lastState);
    this.#live?.update(frame, interval);
    return this.#live;
  }
}

/** A change of any of these discards live history. */
function getResetInputs({ resetCount, clock, params }: FlameFrame): unknown[] {
  return [resetCount, clock.loopDuration, params.fuel === 'bottom'];
}

/** What the state depends on, other than the step index and the grid's layout. */
function getSimulationInputs(frame: FlameFrame): unknown[] {
  const { params, timeline, pointer, canvas, clock, resetCount } = frame;
  return [
    canvas,
    clock.loopDuration,
    timeline?.data ?? [params.seed, params.height, params.wind, params.turbulence, params.fuel, params.intensity > 0],
    // The state of a bottom fire, in field units, is independent of a `height` track.
    params.fuel !== 'bottom' && params.height,
    pointer && [resetCount],
  ];
}
