/** The property names and array indices from a scene to one of its values, such as `['layers', 0, 'wind']`. */
export type ValuePath = readonly (string | number)[];

export type DataObject = Record<string | number, unknown>;

export function getValue<Value = unknown>(root: unknown, path: ValuePath): Value {
  return path.reduce((parent: unknown, key) => (parent as DataObject | undefined)?.[key], root) as Value;
}

/** Returns a copy of `root` with `value` at `path`. Everything off the path is shared, not copied. */
export function setValue<Root>(root: Root, [key, ...remainingPath]: ValuePath, value: unknown): Root {
  if (key === undefined) return value as Root;
  const child = setValue((root as DataObject)[key], remainingPath, value);
  const copy: object = Array.isArray(root) ? [...root] : { ...(root as object) };
  return Object.assign(copy, { [key]: child }) as Root;
}

export function isSamePath(first: ValuePath | undefined, second: ValuePath): boolean {
  return first?.length === second.length && first.every((key, index) => key === second[index]);
}

/** Splits `path` into the path of the innermost layer that it passes through and the path within that layer. */
export function splitAtLayer(path: ValuePath): [layerPath: ValuePath, paramPath: ValuePath] {
  let length = 0;
  while (path[length] === 'layers' && length + 1 < path.length) length += 2;
  return [path.slice(0, length), path.slice(length)];
}

/** `Array.prototype.toSpliced`, which Firefox 114 lacks. */
export function spliceCopy<Item>(items: readonly Item[], index: number, deleteCount: number, ...added: Item[]): Item[] {
  return [...items.slice(0, index), ...added, ...items.slice(index + deleteCount)];
}
