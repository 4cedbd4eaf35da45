import { kernelOf, solveSvm, squaredDistances } from "../echoia/svm.js";
import { transpose } from "../math/vectors.js";
import { growTree, type Pool } from "./tree.js";

export interface Classifier {
  /** Its weight in the last vote. */
  say: number;
  /** Gives any example's log-odds of the positive class. */
  learn(pool: Pool): (example: number) => number;
}

const NEIGHBORS = 9;
/** Low, so that the SVM gives up on wrong labels. */
const COST = 0.85;
/** The kernel's γ, times the number of features. */
const SHARPNESS = 1.25;
/** The log-odds on the SVM's margin, and of a unanimous vote. */
const CERTAIN = 5;

/** The paper's three: a decision tree, an SVM and nearest neighbors. */
export function classifiersOf(rows: readonly Float32Array[]): Classifier[] {
  const distances = squaredDistances(rows);
  const kernel = distances.map((row) =>
    row.map((each) => kernelOf(each, SHARPNESS / rows[0].length)),
  );
  const nearestFirst = distances.map(orderOf);
  const sorted = transpose(rows).map(orderOf);

  const tree: Classifier["learn"] = (pool) => {
    const leafOf = growTree(rows, sorted, pool);
    return (example) => vote(leafOf(example), pool);
  };
  const svm: Classifier["learn"] = ({ members, labels }) => {
    const costs = new Float32Array(rows.length);
    for (const member of members) costs[member] = labels[member] ? COST : -COST;
    const { decisions } = solveSvm(kernel, costs);
    return (example) => CERTAIN * decisions[example];
  };
  const neighbors: Classifier["learn"] = (pool) => {
    const members = new Set(pool.members);
    return (example) => {
      const nearest: number[] = [];
      for (const other of nearestFirst[example]) {
        if (members.has(other) && nearest.push(other) === NEIGHBORS) break;
      }
      return vote(nearest, pool);
    };
  };
  // A tree errs several times as often as the others.
  return [
    { say: 0.3, learn: tree },
    { say: 1, learn: svm },
    { say: 1, learn: neighbors },
  ];
}

function vote(voters: number[], { labels }: Pool): number {
  const lead = voters.reduce((sum, voter) => sum + (labels[voter] ? 1 : -1), 0);
  return (CERTAIN * lead) / voters.length;
}

function orderOf(values: Float32Array): Uint16Array {
  return Uint16Array.from(values.keys()).sort((a, b) => values[a] - values[b]);
}
