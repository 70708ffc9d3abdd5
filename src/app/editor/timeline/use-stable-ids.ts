import { useState } from 'react';
import { isDeepEqual } from '../../../util/memoize.ts';

interface IdAssignment {
  readonly items: readonly unknown[];
  readonly ids: readonly number[];
}

/** An unchanged item keeps its identifier. The changed ones take the remaining identifiers in order, then new ones. */
function assignIds(previous: IdAssignment, items: readonly unknown[]): IdAssignment {
  const unmatched = new Map(previous.ids.map((id, index) => [id, previous.items[index]]));
  const matchedIds = items.map((item) => {
    for (const [id, previousItem] of unmatched) {
      if (isDeepEqual(item, previousItem) && unmatched.delete(id)) return id;
    }
    return undefined;
  });
  const freeIds = [...unmatched.keys()];
  let nextId = Math.max(-1, ...previous.ids) + 1;
  return { items, ids: matchedIds.map((id) => id ?? freeIds.shift() ?? nextId++) };
}

/** React keys for a list whose items have no identity, so that an item keeps its element when it is edited or reordered. */
export function useStableIds(items: readonly unknown[]): readonly number[] {
  const [assignment, setAssignment] = useState<IdAssignment>({ items: [], ids: [] });
  if (assignment.items === items) return assignment.ids;
  const nextAssignment = assignIds(assignment, items);
  setAssignment(nextAssignment);
  return nextAssignment.ids;
}
