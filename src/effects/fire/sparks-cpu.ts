import { smoothstep } from '../../util/scalar.ts';
import type { RowSubset } from '../common/cpu-effect.ts';
import { clipRect, padRect, type Surface } from './surface.ts';

/** The reference of `shaders/fire/sparks.vert` and `sparks.frag`. Blends one spark of `SparkSystem.data` over `pixels`. */
export function drawSpark(
  pixels: Uint8ClampedArray,
  rows: RowSubset,
  { rect, width, height }: Surface,
  spark: Float32Array,
  occlusion: number,
): void {
  const [headX, headY, tailX, tailY, red, green, blue, radius] = spark;
  const length = Math.hypot(headX - tailX, headY - tailY);
  const [axisX, axisY] = [(headX - tailX) / length / radius, (headY - tailY) / length / radius];
  const halfLength = length / 2 / radius;
  const [centerX, centerY] = [(headX + tailX) / 2, (headY + tailY) / 2];
  const [left, bottom, right, top] = clipRect(
    padRect([centerX, centerY, centerX, centerY], length / 2 + 4 * radius),
    rect,
  );
  for (let y = bottom; y < top; y++) {
    const rowIndex = (height - 1 - y - rows.first) / rows.step;
    if (!Number.isInteger(rowIndex)) continue;
    for (let x = left; x < right; x++) {
      const along = (x + 0.5 - centerX) * axisX + (y + 0.5 - centerY) * axisY;
      const across = (y + 0.5 - centerY) * axisX - (x + 0.5 - centerX) * axisY;
      const squaredDistance = Math.max(Math.abs(along) - halfLength, 0) ** 2 + across * across;
      if (squaredDistance > 16) continue;
      const halo = 1 - 0.25 * Math.sqrt(squaredDistance);
      const position = along / (halfLength + 3);
      const taper = (1 - smoothstep(0, 1.3, Math.abs(position))) * (0.9 + 0.5 * position);
      const gain = taper * (1.5 * Math.exp(-squaredDistance) + 0.3 * halo * halo);
      const alpha = occlusion * Math.min(gain * Math.max(red, green, blue), 1);
      const offset = 4 * (rowIndex * width + x);
      for (let channel = 0; channel < 4; channel++) {
        const source = channel < 3 ? Math.min(gain * spark[4 + channel], 1) : alpha;
        pixels[offset + channel] = 255 * source + (1 - alpha) * pixels[offset + channel];
      }
    }
  }
}
