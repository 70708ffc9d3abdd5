type Data = Record<string, unknown>;

/** Structural equality of plain data, including typed arrays. */
export function isDeepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (!Array.isArray(a) && !ArrayBuffer.isView(a)) {
    // `for…in` also visits inherited accessors, which is what the fields of an `ImageData` are.
    for (const key in a) if (!isDeepEqual((a as Data)[key], (b as Data)[key])) return false;
    for (const key in b) if (!(key in a) && (b as Data)[key] !== undefined) return false;
    return true;
  }
  const [items, others] = [a as unknown[], b as unknown[]];
  return items.length === others.length && items.every((item, i) => isDeepEqual(item, others[i]));
}

/**
 * Memoizes the last call of `compute`. Arguments are compared by value, so a layer that is recreated for each frame
 * costs no more than one that is reused.
 */
export function memoizeLast<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let lastArgs: Args | undefined;
  let result: Result;
  return (...args) => {
    if (!isDeepEqual(args, lastArgs)) result = compute(...args);
    lastArgs = args;
    return result;
  };
}
