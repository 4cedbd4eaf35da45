import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { pickEvenly } from "../math/sampling.js";
import { dot, gram, multiply, transpose } from "../math/vectors.js";

const RIDGE = 0.003;
const MAX_ROWS = 6000;

/** One person's strokes of one kind. */
export interface Rows {
  minor: boolean;
  /** Positive for a minor and negative for an adult. */
  target: number;
  /** The turn in which they are held out. */
  turn: number;
  /** Standardized features. */
  rows: Float32Array[];
}

/** The weights that were fitted to everyone, and those that were blind to each turn's people. */
export interface Regression {
  weights: Float32Array;
  blind: Float32Array[];
}

export function predict(weights: Float32Array, row: Float32Array): number {
  return dot(weights, expand(row));
}

/** Ridge regression in which both classes count alike, and so does each person of a class. */
export function fitRegression(people: readonly Rows[], turns: number): Regression {
  const rowsEach = Math.ceil(MAX_ROWS / people.length);
  const minors = people.filter(({ minor }) => minor).length;
  const equations = people.flatMap(({ minor, target, turn, rows }) => {
    const picked = pickEvenly(rows, rowsEach);
    const root = Math.sqrt(0.5 / (minor ? minors : people.length - minors) / picked.length);
    return picked.map((row) => ({
      turn,
      inputs: expand(row).map((value) => root * value),
      target: root * target,
    }));
  });
  const size = equations[0].inputs.length;
  const byTurn = Array.from({ length: turns }, (_, turn) =>
    momentsOf(
      equations.filter((equation) => equation.turn === turn),
      size,
    ),
  );
  const products = Matrix.eye(size).mul(RIDGE);
  const targets = Matrix.zeros(size, 1);
  for (const moments of byTurn) {
    products.add(moments.products);
    targets.add(moments.targets);
  }
  return {
    weights: solve(products, targets),
    blind: byTurn.map((own) =>
      solve(Matrix.sub(products, own.products), Matrix.sub(targets, own.targets)),
    ),
  };
}

/** Children stray further from the usual to both sides, so each feature's size is an input too. */
function expand(row: Float32Array): Float32Array {
  const inputs = new Float32Array(2 * row.length + 1).fill(1);
  inputs.set(row);
  inputs.set(row.map(Math.abs), row.length);
  return inputs;
}

function momentsOf(equations: { inputs: Float32Array; target: number }[], size: number) {
  if (equations.length === 0) {
    return { products: Matrix.zeros(size, size), targets: Matrix.zeros(size, 1) };
  }
  const columns = transpose(equations.map(({ inputs }) => inputs));
  const targets = Float32Array.from(equations, ({ target }) => target);
  return {
    products: new Matrix(gram(columns)),
    targets: Matrix.columnVector(multiply(columns, targets)),
  };
}

function solve(products: Matrix, targets: Matrix): Float32Array {
  return new Float32Array(new CholeskyDecomposition(products).solve(targets).to1DArray());
}
