import type { Frame } from '../../scene/frame.ts';
import type { Shape } from '../../shapes/schema.ts';
import type { FireParams } from './schema.ts';
import type { ShapeGeometry } from './shape-geometry.ts';
import type { Surface } from './surface.ts';

export interface FlameFrame extends Frame<FireParams> {
  readonly canvas: Surface;
  /** Valid only if `params.fuel` is a list of shapes. */
  readonly geometry: ShapeGeometry;
}

export function createFlameFrame(frame: Frame<FireParams>, geometry: ShapeGeometry | undefined): FlameFrame {
  const { width, height } = frame;
  return { ...frame, canvas: { rect: [0, 0, width, height], width, height }, geometry: geometry as ShapeGeometry };
}

export function getFuelShapes({ fuel }: FireParams): readonly Shape[] {
  return fuel === 'bottom' ? [] : fuel;
}
