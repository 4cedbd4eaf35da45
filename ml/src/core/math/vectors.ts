export const ROW_BLOCK = 4;

export function dot(a: Float32Array, b: Float32Array): number {
  // Independent sums let the processor overlap the additions.
  let s0 = 0;
  let s1 = 0;
  let s2 = 0;
  let s3 = 0;
  const { length } = a;
  let i = 0;
  for (; i < length - 3; i += 4) {
    s0 += a[i] * b[i];
    s1 += a[i + 1] * b[i + 1];
    s2 += a[i + 2] * b[i + 2];
    s3 += a[i + 3] * b[i + 3];
  }
  for (; i < length; i++) s0 += a[i] * b[i];
  return s0 + s1 + s2 + s3;
}

/**
 * The product of a matrix, given as its rows, and a vector. Rows may leave out trailing zeros, if
 * each block of {@link ROW_BLOCK} rows has one length.
 */
export function multiply(rows: readonly Float32Array[], vector: Float32Array): Float32Array {
  const product = new Float32Array(rows.length);
  let row = 0;
  // Scoring spends most of its time here. Four rows at once share each load of the vector.
  for (; row + ROW_BLOCK <= rows.length; row += ROW_BLOCK) {
    const a = rows[row];
    const b = rows[row + 1];
    const c = rows[row + 2];
    const d = rows[row + 3];
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let i = 0; i < a.length; i++) {
      const value = vector[i];
      sumA += a[i] * value;
      sumB += b[i] * value;
      sumC += c[i] * value;
      sumD += d[i] * value;
    }
    product[row] = sumA;
    product[row + 1] = sumB;
    product[row + 2] = sumC;
    product[row + 3] = sumD;
  }
  for (; row < rows.length; row++) product[row] = dot(rows[row], vector);
  return product;
}

export function subtract(a: Float32Array, b: Float32Array): Float32Array {
  const difference = new Float32Array(a.length);
  for (let i = 0; i < a.length; i++) difference[i] = a[i] - b[i];
  return difference;
}

/** Scales to unit length, in place. A zero vector stays zero. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}

export function centroid(points: readonly Float32Array[]): Float32Array {
  const center = new Float32Array(points[0].length);
  for (const point of points) for (let i = 0; i < center.length; i++) center[i] += point[i];
  for (let i = 0; i < center.length; i++) center[i] /= points.length;
  return center;
}

export function meanSquares(rows: readonly Float32Array[]): Float32Array {
  return Float32Array.from(transpose(rows), (column) => dot(column, column) / rows.length);
}

export function pickColumns(row: ArrayLike<number>, columns: ArrayLike<number>): Float32Array {
  const picked = new Float32Array(columns.length);
  for (let i = 0; i < picked.length; i++) picked[i] = row[columns[i]];
  return picked;
}

export function transpose(rows: readonly Float32Array[]): Float32Array[] {
  return Array.from(rows[0], (_, index) => {
    const column = new Float32Array(rows.length);
    for (let row = 0; row < rows.length; row++) column[row] = rows[row][index];
    return column;
  });
}

/** The dot product of every pair of rows. */
export function gram(rows: readonly Float32Array[]): Float32Array[] {
  const products = rows.map(() => new Float32Array(rows.length));
  for (let i = 0; i < rows.length; i++) {
    products[i].set(multiply(rows.slice(0, i + 1), rows[i]));
    for (let j = 0; j < i; j++) products[j][i] = products[i][j];
  }
  return products;
}
