import { getSquaredSegmentDistance } from '../../util/geometry.ts';
import { clamp } from '../../util/scalar.ts';
import type { CpuTexture } from './cpu-texture.ts';
import { FUEL_FALLOFF_UNITS } from './flame-grid.ts';
import type { StepUniforms } from './flame-simulation.ts';
import { NoiseSampler } from './noise-cpu.ts';

/** The channel of a cell that holds its age. The channels before it hold the heat of the sheets. */
export const AGE = 3;

/** The heat that each sheet loses over one flame height where the cooling map is 1. */
const COOLING_RATES = [1.25, 1.35, 1.55];
const BOUNDARY_ROW_COUNT = 3;

/** The reference of `shaders/fire/flames-step.frag`. `fuel` is omitted for `fuel: 'bottom'`. */
export function stepFlames(
  target: CpuTexture,
  source: CpuTexture,
  fuel: CpuTexture | undefined,
  uniforms: StepUniforms,
  rowCount: number,
  hasPointer: boolean,
): void {
  const { uToField, uToSource, uCellsPerUnit, uTickCount, uWind, uTurbulence, uPointerPath, uIgnition } = uniforms;
  const [swayNoise, tongueNoise, streakNoise] = [0, 1, 2].map((octave) => new NoiseSampler(uniforms, octave));
  const [sway, tongues, streaks] = [swayNoise.value, tongueNoise.value, streakNoise.value];
  const [pointerX, pointerY] = uPointerPath;
  const [pathX, pathY] = [uPointerPath[2] - pointerX + 1e-9, uPointerPath[3] - pointerY];
  const [peakHeat, ridgeWeight] = fuel ? [0.54, 1.05] : [0.62, 0.85];
  const heightsPerUnit = uTickCount / uniforms.uFlameUnits;
  const cell = new Float64Array(4);
  const { data, width } = target;

  for (let row = 0, offset = 0; row < rowCount; row++) {
    const y = (row + 0.5) * uToField[1] + uToField[3];
    const isBoundary = row < BOUNDARY_ROW_COUNT;
    const isCold = isBoundary || uniforms.uSourceWeight === 0;
    for (let column = 0; column < width; column++, offset += 4) {
      const x = (column + 0.5) * uToField[0] + uToField[2];
      let fuelDistance = fuel ? 1 - fuel.data[offset >> 2] : isBoundary ? 0 : 1;
      const gustGain = 0.5 + (fuel ? 0.5 * fuelDistance : clamp(y / 128, 0, 1.2));
      if (hasPointer) {
        const distance = Math.sqrt(getSquaredSegmentDistance(x - pointerX, y - pointerY, pathX, pathY));
        fuelDistance = Math.min(
          fuelDistance,
          Math.max((distance - uniforms.uPointerRadius) / FUEL_FALLOFF_UNITS, 0.15),
        );
      }
      fuelDistance = Math.max((1.25 * fuelDistance * fuelDistance) / (fuelDistance + 0.25), 1 - uIgnition);

      swayNoise.sample(x, y);
      tongueNoise.sample(x + 6 * sway[2], y);
      streakNoise.sample(x + 6 * sway[2] + 4 * tongues[3], y);
      const rise = 2.47 + 0.42 * sway[1];
      const drift = uTurbulence * gustGain * (0.6 * sway[0] + 0.3 * tongues[3] + 0.2 * streaks[3]) + uWind * rise;
      source.sampleTexels(
        cell,
        (column + 0.5 - uTickCount * drift * uCellsPerUnit[0]) * uToSource[0] + uToSource[2],
        (row + 0.5 - uTickCount * rise * uCellsPerUnit[1]) * uToSource[1] + uToSource[3],
      );

      const age = cell[AGE];
      for (let sheet = 0; sheet < 3; sheet++) {
        const ridge = Math.abs(tongues[sheet]);
        const cooling = 0.34 + (1.2 + 2.4 * age) * ridge + 0.55 * streaks[sheet] + 0.5 * sway[3] + 0.25 * age * age;
        const heat = isCold ? -1 : clamp(cell[sheet] - cooling * COOLING_RATES[sheet] * heightsPerUnit, -1, 1.3);
        const fuelHeat = peakHeat - ridgeWeight * ridge - 0.2 * streaks[sheet] - 0.1 * sway[3] - 1.92 * fuelDistance;
        data[offset + sheet] = Math.max(heat, fuelHeat);
      }
      data[offset + AGE] = Math.min(isCold ? 1.3 : age + rise * heightsPerUnit, 1.3 * fuelDistance);
    }
  }
}
