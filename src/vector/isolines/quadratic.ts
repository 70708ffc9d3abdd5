/** A quadratic polynomial of two variables has the coefficients of 1, x, y, x², xy and y², in this order. */
export const COEFFICIENT_COUNT = 6;

export function evaluateQuadratic(q: Float64Array, x: number, y: number): number {
  return q[0] + x * (q[1] + x * q[3] + y * q[4]) + y * (q[2] + y * q[5]);
}

/** An upper bound of |q(x, y) - q(0, 0)| for |x| and |y| up to `halfSide`. */
export function getQuadraticRange(q: Float64Array, halfSide: number): number {
  return halfSide * (Math.abs(q[1]) + Math.abs(q[2]) + halfSide * (Math.abs(q[3]) + Math.abs(q[4]) + Math.abs(q[5])));
}

/** Writes to `out` the coefficients of `q` about the origin (x, y). */
export function translateQuadratic(out: Float64Array, q: Float64Array, x: number, y: number): void {
  out[0] = evaluateQuadratic(q, x, y);
  out[1] = q[1] + 2 * x * q[3] + y * q[4];
  out[2] = q[2] + 2 * y * q[5] + x * q[4];
  out[3] = q[3];
  out[4] = q[4];
  out[5] = q[5];
}

/** Adds the Taylor expansion of a kernel, (strength / d²)^`halfPower`, whose value is `field` at the offset (dx, dy). */
export function addKernelExpansion(out: Float64Array, field: number, dx: number, dy: number, halfPower: number): void {
  const inverse = 1 / (dx * dx + dy * dy);
  // With respect to d², the first derivative and twice the second.
  const firstDerivative = -halfPower * field * inverse;
  const secondDerivative = -2 * (halfPower + 1) * firstDerivative * inverse;
  out[0] += field;
  out[1] += 2 * firstDerivative * dx;
  out[2] += 2 * firstDerivative * dy;
  out[3] += firstDerivative + secondDerivative * dx * dx;
  out[4] += 2 * secondDerivative * dx * dy;
  out[5] += firstDerivative + secondDerivative * dy * dy;
}
