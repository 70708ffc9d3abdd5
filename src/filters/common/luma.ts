/** Rec. 601 weights, which apply to gamma-encoded channels. The filters' shaders use the same. */
export const LUMA_WEIGHTS = [0.299, 0.587, 0.114] as const;

export function getLuma(color: ArrayLike<number>): number {
  return LUMA_WEIGHTS[0] * color[0] + LUMA_WEIGHTS[1] * color[1] + LUMA_WEIGHTS[2] * color[2];
}
