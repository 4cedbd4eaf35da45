/** The labeled examples that a classifier may learn from, by index. */
export interface Pool {
  members: number[];
  labels: readonly boolean[];
}

const MAX_DEPTH = 6;
const FEWEST_PER_LEAF = 10;

/**
 * A decision tree by Gini impurity. It gives the pool's members in an example's leaf. `sorted` has,
 * for each feature, all examples in the order of their values.
 */
export function growTree(
  rows: readonly Float32Array[],
  sorted: readonly Uint16Array[],
  { members, labels }: Pool,
  depth = 0,
): (example: number) => number[] {
  const positives = members.filter((member) => labels[member]).length;
  const isMember = new Uint8Array(rows.length);
  for (const member of members) isMember[member] = 1;
  const impurity = (yes: number, all: number) => (yes * (all - yes)) / all;

  let best = { impurity: impurity(positives, members.length), feature: -1, below: 0 };
  if (depth === MAX_DEPTH || best.impurity === 0) return () => members;
  for (const [feature, order] of sorted.entries()) {
    let [seen, seenPositives, last] = [0, 0, -Infinity];
    for (const example of order) {
      if (!isMember[example]) continue;
      const [value, rest] = [rows[example][feature], members.length - seen];
      if (value > last && Math.min(seen, rest) >= FEWEST_PER_LEAF) {
        const after = impurity(seenPositives, seen) + impurity(positives - seenPositives, rest);
        if (after < best.impurity) best = { impurity: after, feature, below: (last + value) / 2 };
      }
      seen++;
      if (labels[example]) seenPositives++;
      last = value;
    }
  }
  if (best.feature < 0) return () => members;

  const isBelow = (example: number) => rows[example][best.feature] < best.below;
  const [below, above] = [true, false].map((side) => {
    const part = members.filter((member) => isBelow(member) === side);
    return growTree(rows, sorted, { members: part, labels }, depth + 1);
  });
  return (example) => (isBelow(example) ? below : above)(example);
}
