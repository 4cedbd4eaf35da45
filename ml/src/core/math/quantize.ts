/** A vector as 8-bit multiples of `step`. */
export type Quantized = [step: number, multiples: Int8Array];

export function quantize(vector: Float32Array): Quantized {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) largest = Math.max(largest, Math.abs(vector[i]));
  const step = largest / 127 || 1;
  const multiples = new Int8Array(vector.length);
  for (let i = 0; i < vector.length; i++) multiples[i] = Math.round(vector[i] / step);
  return [step, multiples];
}

export function dequantize([step, multiples]: Quantized): Float32Array {
  const vector = new Float32Array(multiples.length);
  for (let i = 0; i < vector.length; i++) vector[i] = step * multiples[i];
  return vector;
}
