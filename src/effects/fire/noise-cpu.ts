import { hashUint32 } from '../../util/hash.ts';
import { modulo, smoothstep } from '../../util/scalar.ts';
import type { NoiseUniforms } from './noise.ts';

const ROW_STRIDE = 0x9e3779b9 | 0;

/** One octave of `shaders/fire/noise.glsl`. It keeps the lattice values of the last cell, which neighbours share. */
export class NoiseSampler {
  /** The four channels of the last sample, from -1 to 1. */
  readonly value = new Float64Array(4);
  readonly #scales: readonly number[];
  readonly #lattice: readonly number[];
  readonly #wind: number;
  /** Two columns of three rows of four channels. */
  readonly #corners = new Float64Array(24);
  #column = -(2 ** 30);
  #row = 0;

  constructor(uniforms: NoiseUniforms & { readonly uWind: number }, octave: number) {
    this.#scales = uniforms.uNoiseScales.slice(4 * octave);
    this.#lattice = uniforms.uNoiseLattices.slice(4 * octave);
    this.#wind = uniforms.uWind;
  }

  /** (x, y) is in field units. */
  sample(x: number, y: number): void {
    const scales = this.#scales;
    const latticeX = (x - this.#wind * y) * scales[0];
    const latticeY = y * scales[1] + scales[2];
    const column = Math.floor(latticeX);
    const row = Math.floor(latticeY);
    if (column !== this.#column || row !== this.#row) this.#loadCorners(column, row);

    const leftY = latticeY - row + ((5 * column) & 7) / 8;
    const rightY = latticeY - row + ((5 * column + 5) & 7) / 8;
    const leftWeight = smoothstep(0, 1, leftY - (leftY | 0));
    const rightWeight = smoothstep(0, 1, rightY - (rightY | 0));
    const weightX = smoothstep(0, 1, latticeX - column);
    const corners = this.#corners;
    for (
      let channel = 0, left = 4 * (leftY | 0), right = 12 + 4 * (rightY | 0);
      channel < 4;
      channel++, left++, right++
    ) {
      const leftValue = corners[left] + (corners[left + 4] - corners[left]) * leftWeight;
      const rightValue = corners[right] + (corners[right + 4] - corners[right]) * rightWeight;
      this.value[channel] = leftValue + (rightValue - leftValue) * weightX;
    }
  }

  #loadCorners(column: number, row: number): void {
    const [key, rowOffset, period] = this.#lattice;
    for (let rowIndex = 0; rowIndex < 3; rowIndex++) {
      const rowKey = (key + column + Math.imul(ROW_STRIDE, modulo(row + rowIndex + rowOffset, period))) | 0;
      for (let side = 0; side < 2; side++) {
        const bits = hashUint32((rowKey + side) | 0) | 0;
        for (let channel = 0; channel < 4; channel++) {
          this.#corners[12 * side + 4 * rowIndex + channel] = ((bits >> (8 * channel)) & 255) / 127.5 - 1;
        }
      }
    }
    this.#column = column;
    this.#row = row;
  }
}
