/** The lowbias32 integer hash. `shaders/lib/hash.glsl` gives the same bits. */
export function hashUint32(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Derives an independent seed from `seed` and `index`. Adjacent inputs give uncorrelated results. */
export function deriveSeed(seed: number, index: number): number {
  return hashUint32(hashUint32(seed + 0x9e3779b9) + index);
}

/** Returns a deterministic generator of numbers from 0 up to 1. */
export function createRandomSequence(seed: number): () => number {
  let index = 0;
  return () => deriveSeed(seed, index++) / 2 ** 32;
}
