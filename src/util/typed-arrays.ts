/** The width of the textures that hold arrays: the least `MAX_TEXTURE_SIZE` of WebGL2. */
export const DATA_TEXTURE_WIDTH = 2048;

/** Returns `array`, or a larger copy if it cannot hold `itemCount` items. The length is a whole number of texture rows. */
export function ensureCapacity<NumericArray extends Float32Array | Float64Array | Int32Array>(
  array: NumericArray,
  itemCount: number,
  itemLength = 1,
): NumericArray {
  const requiredCount = Math.max(itemCount, 1);
  if (array.length >= requiredCount * itemLength) return array;
  const rowCount = Math.ceil((1.25 * requiredCount) / DATA_TEXTURE_WIDTH);
  const resized = new (array.constructor as new (length: number) => NumericArray)(
    rowCount * DATA_TEXTURE_WIDTH * itemLength,
  );
  resized.set(array);
  return resized;
}
