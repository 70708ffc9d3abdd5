// The CPU reference of shaders/lib/shapes.glsl.
import { getSquaredSegmentDistance, projectOntoSegment } from '../util/geometry.ts';
import { clamp, lerp, smoothstep } from '../util/scalar.ts';
import { SDF_RANGE } from './outline-sdf.ts';
import {
  BAR,
  BOX,
  CORNER_RADII,
  COSINE,
  HALF_STROKE,
  KIND,
  KIND_PARAMS,
  OUTLINE_CENTER,
  SCALE,
  SHAPE_STRIDE,
  SINE,
  STAR,
} from './shape-layout.ts';
import type { ShapeListLike } from './shape-list.ts';

/** A signed distance, negative inside, and its gradient. */
export class SdfSample {
  value = 0;
  gradientX = 0;
  gradientY = 0;

  set(value: number, gradientX: number, gradientY: number): void {
    this.value = value;
    this.gradientX = gradientX;
    this.gradientY = gradientY;
  }

  /** Sets the distance from the origin to (x, y). */
  setRadial(x: number, y: number): void {
    const length = Math.sqrt(x * x + y * y);
    this.set(length, x / (length + 1e-20), y / (length + 1e-20));
  }

  rotateGradient(cosine: number, sine: number): void {
    const { value, gradientX, gradientY } = this;
    this.set(value, cosine * gradientX - sine * gradientY, sine * gradientX + cosine * gradientY);
  }
}

/** The edge runs from the origin to (dx, dy), with the interior on its right. */
function evaluateEdgeSdf(out: SdfSample, x: number, y: number, dx: number, dy: number): void {
  const t = projectOntoSegment(x, y, dx, dy);
  const offsetX = x - t * dx;
  const offsetY = y - t * dy;
  const side = offsetX * dy - offsetY * dx < 0 ? -1 : 1;
  const bias = 1e-5 / Math.sqrt(dx * dx + dy * dy);
  out.setRadial(side * offsetX + bias * dy, side * offsetY - bias * dx);
  out.value = side * Math.sqrt(offsetX * offsetX + offsetY * offsetY);
}

function evaluateBoxSdf(out: SdfSample, x: number, y: number, data: Float32Array, offset: number): void {
  out.value = -Infinity;
  for (let corner = 0; corner < 4; corner++) {
    const signX = corner === 1 || corner === 2 ? 1 : -1;
    const signY = corner < 2 ? -1 : 1;
    const radius = data[offset + CORNER_RADII + corner];
    const offsetX = signX * x - data[offset + KIND_PARAMS] + radius;
    const offsetY = signY * y - data[offset + KIND_PARAMS + 1] + radius;
    const isInArcSector = offsetX > 0 && offsetY > 0;
    const distance = isInArcSector ? Math.sqrt(offsetX * offsetX + offsetY * offsetY) : Math.max(offsetX, offsetY);
    if (distance - radius <= out.value) continue;
    if (isInArcSector) out.set(distance - radius, (signX * offsetX) / distance, (signY * offsetY) / distance);
    else if (offsetX > offsetY) out.set(distance - radius, signX, 0);
    else out.set(distance - radius, 0, signY);
  }
}

function evaluateStarSdf(out: SdfSample, x: number, y: number, pointCount: number, innerRadius: number): void {
  const halfSector = Math.PI / pointCount;
  const angle = 2 * halfSector * Math.round(Math.atan2(x, -y) / (2 * halfSector));
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  const sectorX = cosine * x + sine * y;
  const sectorY = cosine * y - sine * x;
  const edgeX = innerRadius * Math.sin(halfSector);
  const edgeY = 1 - innerRadius * Math.cos(halfSector);
  evaluateEdgeSdf(out, Math.abs(sectorX), sectorY + 1, edgeX, edgeY);
  if (sectorX < 0) out.gradientX *= -1;
  out.rotateGradient(cosine, sine);
}

function getSplineWeight(index: number, t: number): number {
  return index === 0 ? 0.5 * (1 - t) * (1 - t) : index === 1 ? 0.5 + t * (1 - t) : 0.5 * t * t;
}

function getSplineDerivative(index: number, t: number): number {
  return index === 0 ? t - 1 : index === 1 ? 1 - 2 * t : t;
}

/** Evaluates the nearest edge of the list at the float offset `list`. */
function evaluateEdgeListSdf(out: SdfSample, x: number, y: number, data: Float32Array, list: number): void {
  let nearest = 0;
  let minScore = Infinity;
  for (let edge = list + 4 * data[list]; edge > list; edge -= 4) {
    const dx = data[edge + 2];
    const dy = data[edge + 3];
    const side = (x - data[edge]) * dy - (y - data[edge + 1]) * dx;
    const squaredDistance = getSquaredSegmentDistance(x - data[edge], y - data[edge + 1], dx, dy);
    const score = squaredDistance - (0.02 * side * side) / (dx * dx + dy * dy);
    if (score < minScore) {
      minScore = score;
      nearest = edge;
    }
  }
  evaluateEdgeSdf(out, x - data[nearest], y - data[nearest + 1], data[nearest + 2], data[nearest + 3]);
}

function evaluateOutlineSdf(
  out: SdfSample,
  x: number,
  y: number,
  data: Float32Array,
  start: number,
  gridSize: number,
): void {
  const cellsPerUnit = gridSize / (2 * SDF_RANGE);
  const unclampedColumn = (x + SDF_RANGE) * cellsPerUnit;
  const unclampedRow = (y + SDF_RANGE) * cellsPerUnit;
  const column = clamp(unclampedColumn, 1, gridSize - 1.001);
  const row = clamp(unclampedRow, 1, gridSize - 1.001);
  const cell = start + Math.floor(row) * gridSize + Math.floor(column);
  const tX = column - Math.floor(column);
  const tY = row - Math.floor(row);
  let value = 0;
  let gradientX = 0;
  let gradientY = 0;
  for (let j = 0; j < 3; j++) {
    for (let i = 0; i < 3; i++) {
      const sample = data[4 * (cell + (j - 1) * gridSize) + i];
      value += sample * getSplineWeight(i, tX) * getSplineWeight(j, tY);
      gradientX += sample * getSplineDerivative(i, tX) * getSplineWeight(j, tY) * cellsPerUnit;
      gradientY += sample * getSplineWeight(i, tX) * getSplineDerivative(j, tY) * cellsPerUnit;
    }
  }
  if (column !== unclampedColumn || row !== unclampedRow) {
    out.setRadial(gradientX, gradientY);
    out.setRadial(
      value * out.gradientX + (unclampedColumn - column) / cellsPerUnit,
      value * out.gradientY + (unclampedRow - row) / cellsPerUnit,
    );
  } else if (data[4 * cell + 3] === 0) {
    out.set(value, gradientX, gradientY);
  } else {
    evaluateEdgeListSdf(out, x, y, data, 4 * (start + data[4 * cell + 3]));
    const splineWeight = smoothstep(1, 1.95, Math.abs(out.value) * cellsPerUnit);
    out.set(
      lerp(out.value, value, splineWeight),
      lerp(out.gradientX, gradientX, splineWeight),
      lerp(out.gradientY, gradientY, splineWeight),
    );
  }
}

/** Evaluates the shape `index` of `shapes` at (offsetX, offsetY) pixels from its centre. */
export function evaluateShapeSdf(
  out: SdfSample,
  shapes: ShapeListLike,
  index: number,
  offsetX: number,
  offsetY: number,
): void {
  const { data } = shapes;
  const offset = index * SHAPE_STRIDE;
  const x = data[offset + COSINE] * offsetX + data[offset + SINE] * offsetY;
  const y = data[offset + COSINE] * offsetY - data[offset + SINE] * offsetX;
  const kind = data[offset + KIND];
  const halfStroke = data[offset + HALF_STROKE];
  const firstParam = data[offset + KIND_PARAMS];
  const secondParam = data[offset + KIND_PARAMS + 1];
  if (kind === BAR) {
    out.setRadial(x - clamp(x, -firstParam, firstParam), y);
    out.value -= secondParam;
  } else if (kind === BOX) {
    evaluateBoxSdf(out, x, y, data, offset);
  } else {
    const scale = data[offset + SCALE];
    if (kind === STAR) evaluateStarSdf(out, x / scale, y / scale, firstParam, secondParam);
    else {
      const outlineX = x / scale - data[offset + OUTLINE_CENTER];
      const outlineY = y / scale - data[offset + OUTLINE_CENTER + 1];
      evaluateOutlineSdf(out, outlineX, outlineY, shapes.outlineSdfs, firstParam, secondParam);
    }
    out.value *= scale;
  }
  if (halfStroke >= 0) {
    const side = out.value < 0 ? -1 : 1;
    out.set(side * out.value - halfStroke, side * out.gradientX, side * out.gradientY);
  }
  out.rotateGradient(data[offset + COSINE], data[offset + SINE]);
}
