/** Beyond this many times the frequency, the Gaussian is under a millionth. */
const REACH = 0.85;

/**
 * The magnitudes of the discrete Stockwell transform: one row for each of the lowest frequencies,
 * from 0, with one value per sample. It sums directly, since the Gaussian leaves few terms.
 */
export function sTransform(signal: Float32Array, frequencies: number): Float64Array[] {
  const { length } = signal;
  const cos = Float64Array.from(signal, (_, i) => Math.cos((2 * Math.PI * i) / length));
  const sin = Float64Array.from(signal, (_, i) => Math.sin((2 * Math.PI * i) / length));

  const bins = Math.ceil(frequencies * (1 + REACH));
  const [binReal, binImaginary] = [new Float64Array(bins), new Float64Array(bins)];
  for (let bin = 0; bin < bins; bin++) {
    for (let time = 0; time < length; time++) {
      const angle = (bin * time) % length;
      binReal[bin] += (signal[time] * cos[angle]) / length;
      binImaginary[bin] -= (signal[time] * sin[angle]) / length;
    }
  }

  return Array.from({ length: frequencies }, (_, frequency) => {
    const [real, imaginary] = [new Float64Array(length), new Float64Array(length)];
    const reach = Math.floor(REACH * frequency);
    for (let shift = -reach; shift <= reach; shift++) {
      const weight = shift === 0 ? 1 : Math.exp(-2 * ((Math.PI * shift) / frequency) ** 2);
      const a = weight * binReal[frequency + shift];
      const b = weight * binImaginary[frequency + shift];
      const turn = (shift + length) % length;
      for (let time = 0, angle = 0; time < length; time++) {
        real[time] += a * cos[angle] - b * sin[angle];
        imaginary[time] += a * sin[angle] + b * cos[angle];
        angle += angle + turn < length ? turn : turn - length;
      }
    }
    for (let time = 0; time < length; time++) {
      real[time] = Math.sqrt(real[time] ** 2 + imaginary[time] ** 2);
    }
    return real;
  });
}
