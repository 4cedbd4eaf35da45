/** Beyond this many times the frequency, the Gaussian is under a millionth. */
const REACH = 0.85;

/**
 * The magnitudes of the discrete Stockwell transform: a row for each frequency, given in cycles
 * per signal, with a value per sample. It sums directly, since the Gaussian leaves few terms.
 */
export function sTransform(signal: Float32Array, frequencies: number[]): Float64Array[] {
  const { length } = signal;
  const cos = Float64Array.from(signal, (_, i) => Math.cos((2 * Math.PI * i) / length));
  const sin = Float64Array.from(signal, (_, i) => Math.sin((2 * Math.PI * i) / length));

  const bins = Math.floor(Math.max(...frequencies) * (1 + REACH)) + 1;
  const [binReal, binImaginary] = [new Float64Array(bins), new Float64Array(bins)];
  for (let bin = 0; bin < bins; bin++) {
    for (let time = 0; time < length; time++) {
      const angle = (bin * time) % length;
      binReal[bin] += (signal[time] * cos[angle]) / length;
      binImaginary[bin] -= (signal[time] * sin[angle]) / length;
    }
  }

  return frequencies.map((frequency) => {
    const real = new Float64Array(length).fill(binReal[frequency]);
    const imaginary = new Float64Array(length).fill(binImaginary[frequency]);
    // The bins at the same distance above and below share their weight and their angles.
    for (let shift = 1; shift <= REACH * frequency; shift++) {
      const weight = Math.exp(-2 * ((Math.PI * shift) / frequency) ** 2);
      const [above, below] = [frequency + shift, frequency - shift];
      const realSum = weight * (binReal[above] + binReal[below]);
      const realGap = weight * (binReal[above] - binReal[below]);
      const imaginarySum = weight * (binImaginary[above] + binImaginary[below]);
      const imaginaryGap = weight * (binImaginary[above] - binImaginary[below]);
      for (let time = 0, angle = 0; time < length; time++) {
        real[time] += realSum * cos[angle] - imaginaryGap * sin[angle];
        imaginary[time] += realGap * sin[angle] + imaginarySum * cos[angle];
        angle += shift;
        if (angle >= length) angle -= length;
      }
    }
    for (let time = 0; time < length; time++) {
      real[time] = Math.sqrt(real[time] ** 2 + imaginary[time] ** 2);
    }
    return real;
  });
}
