/** The fraction of pixels whose premultiplied channels all differ by at most `tolerance` levels. Inputs are straight RGBA. */
export function getMatchingPixelFraction(
  first: ArrayLike<number>,
  second: ArrayLike<number>,
  tolerance: number,
): number {
  if (first.length !== second.length) {
    throw new RangeError(`The images must have equal lengths, but have ${first.length} and ${second.length} bytes`);
  }
  let matchCount = 0;
  for (let offset = 0; offset < first.length; offset += 4) {
    const [firstAlpha, secondAlpha] = [first[offset + 3], second[offset + 3]];
    let maxDifference = Math.abs(firstAlpha - secondAlpha);
    for (let index = offset; index < offset + 3; index++) {
      const difference =
        Math.round((first[index] * firstAlpha) / 255) - Math.round((second[index] * secondAlpha) / 255);
      maxDifference = Math.max(maxDifference, Math.abs(difference));
    }
    if (maxDifference <= tolerance) matchCount++;
  }
  return matchCount / (first.length / 4);
}
