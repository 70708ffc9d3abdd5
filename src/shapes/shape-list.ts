import { memoizeLast } from '../util/memoize.ts';
import { TAU } from '../util/scalar.ts';
import { ensureCapacity } from '../util/typed-arrays.ts';
import type { OutlineSdf } from './outline-sdf.ts';
import { getOutlineSdf } from './outline-sdf-builder.ts';
import type { Shape } from './schema.ts';
import { BAR, BOX, INFINITE_LENGTH, KIND_PARAMS, OUTLINE, SCALE, SHAPE_STRIDE, STAR } from './shape-layout.ts';

/** A lower bound of `SCALE`, which is a divisor. */
const MIN_SCALE = 1e-6;

/** The defines of `shaders/lib/shapes.glsl`, which omits the kinds that a list does not contain. */
export type ShapeDefines = Readonly<Record<'HAS_BOXES' | 'HAS_STARS' | 'HAS_OUTLINES' | 'HAS_SINGLE_SHAPE', boolean>>;

/** The geometry of a filled shape, in pixels. `kindParams` holds the fields from `KIND_PARAMS` onward. */
type ShapeGeometry = [kind: number, depth: number, boundingRadius: number, ...kindParams: number[]];

function getShapeGeometry(shape: Shape, unit: number, getFirstTexel: (sdf: OutlineSdf) => number): ShapeGeometry {
  switch (shape.shape) {
    case 'circle':
    case 'bar': {
      const length = shape.shape === 'bar' ? shape.length : 0;
      const halfLength = length === undefined ? INFINITE_LENGTH : (unit * length) / 2;
      const radius = unit * shape.radius;
      return [BAR, radius, halfLength + radius, halfLength, radius];
    }
    case 'box': {
      const { width, height, cornerRadius = 0 } = shape;
      const radii = typeof cornerRadius === 'number' ? Array<number>(4).fill(cornerRadius) : cornerRadius;
      // As in CSS, all radii shrink by one factor until no two on a side overlap.
      const sideRatios = radii.map((radius, i) => (radius + radii[(i + 1) % 4]) / (i % 2 ? height : width) || 0);
      const radiusScale = unit / Math.max(1, ...sideRatios);
      const halfSize = [(unit * width) / 2, (unit * height) / 2];
      const scaledRadii = radii.map((radius) => radius * radiusScale);
      return [BOX, Math.min(...halfSize), Math.hypot(...halfSize), ...halfSize, ...scaledRadii];
    }
    case 'star':
    case 'polygon': {
      const pointCount = shape.shape === 'star' ? shape.points : shape.sides;
      const innerRatio = shape.shape === 'star' ? shape.inner : Math.cos(Math.PI / pointCount);
      const radius = unit * shape.radius;
      return [STAR, innerRatio * radius, radius, pointCount, innerRatio, radius + MIN_SCALE];
    }
    default: {
      const sdf = getOutlineSdf(shape.shape);
      const scale = (unit * shape.size) / sdf.viewBoxSize + MIN_SCALE;
      const radius = scale * (1 + Math.hypot(...sdf.center));
      return [OUTLINE, sdf.depth * scale, radius, getFirstTexel(sdf), sdf.gridSize, scale, ...sdf.center];
    }
  }
}

/** The half width and half height of an axis-aligned box about a shape's position that contains it, in pixels. */
export function getHalfExtents(shape: Shape, unit: number): [number, number] {
  const [kind, depth, radius, ...kindParams] = getShapeGeometry(shape, unit, () => 0);
  const halfStroke = (unit * (shape.stroke ?? 0)) / 2;
  if (kind === STAR) return [radius + halfStroke, radius + halfStroke];
  const sdf = typeof shape.shape === 'object' ? getOutlineSdf(shape.shape) : undefined;
  const scale = kindParams[SCALE - KIND_PARAMS];
  const outlineHalfSize = sdf?.halfSize.map((half, axis) => (half + Math.abs(sdf.center[axis])) * scale);
  const [halfWidth, halfHeight] = outlineHalfSize ?? (kind === BAR ? [radius, depth] : kindParams);
  const angle = (TAU * shape.rotation) / 360;
  const [cosine, sine] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  return [halfWidth * cosine + halfHeight * sine + halfStroke, halfWidth * sine + halfHeight * cosine + halfStroke];
}

/** The public members of `ShapeList`, which code can implement without loading it. */
export type ShapeListLike = Pick<ShapeList, keyof ShapeList>;

/** The geometry of a layer's shapes at one canvas size, without positions, laid out for `shaders/lib/shapes.glsl`. */
export class ShapeList {
  count = 0;
  defines: ShapeDefines = { HAS_BOXES: false, HAS_STARS: false, HAS_OUTLINES: false, HAS_SINGLE_SHAPE: false };
  data = new Float32Array();
  /** The concatenated `OutlineSdf.data` of its outlines. Its identity changes only when the outlines change. */
  outlineSdfs = new Float32Array();
  readonly #concatenateSdfs = memoizeLast((sdfs: readonly OutlineSdf[], texelCount: number) => {
    const concatenated = ensureCapacity(new Float32Array(), texelCount, 4);
    sdfs.reduce((offset, sdf) => {
      concatenated.set(sdf.data, offset);
      return offset + sdf.data.length;
    }, 0);
    return concatenated;
  });

  /** `unit` is the canvas's shorter side, in pixels. */
  set(shapes: readonly Shape[], unit: number): void {
    const firstTexels = new Map<OutlineSdf, number>();
    let texelCount = 0;
    const getFirstTexel = (sdf: OutlineSdf): number => {
      if (!firstTexels.has(sdf)) {
        firstTexels.set(sdf, texelCount);
        texelCount += sdf.data.length / 4;
      }
      return firstTexels.get(sdf) as number;
    };
    const kinds = new Set<number>();
    this.count = shapes.length;
    this.data = ensureCapacity(this.data, (shapes.length * SHAPE_STRIDE) / 4, 4);
    shapes.forEach((shape, index) => {
      const [kind, depth, radius, ...kindParams] = getShapeGeometry(shape, unit, getFirstTexel);
      const halfStroke = (unit * (shape.stroke ?? 0)) / 2;
      const header = shape.stroke === undefined ? [depth, radius, -1] : [halfStroke, radius + halfStroke, halfStroke];
      const angle = (TAU * shape.rotation) / 360;
      this.data.set([kind, ...header, Math.cos(angle), Math.sin(angle), ...kindParams], index * SHAPE_STRIDE);
      kinds.add(kind);
    });
    this.defines = {
      HAS_BOXES: kinds.has(BOX),
      HAS_STARS: kinds.has(STAR),
      HAS_OUTLINES: kinds.has(OUTLINE),
      HAS_SINGLE_SHAPE: shapes.length === 1,
    };
    this.outlineSdfs = this.#concatenateSdfs([...firstTexels.keys()], texelCount);
  }
}
