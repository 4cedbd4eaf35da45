import FFT from "fft.js";
import { WINDOW_FRAMES } from "./window-shape.js";

/** The real and the imaginary part of each bin in turn. A bin is 0.39 Hz wide. */
export type Spectrum = Float64Array;
export type Band = readonly [from: number, to: number];

export const BINS = WINDOW_FRAMES / 2 + 1;
/** Keeps ratios finite where a band is empty. */
export const NO_POWER = 1e-9;

const fft = new FFT(WINDOW_FRAMES);
const tapered = new Float32Array(WINDOW_FRAMES);

/** The bands between these bins, and from the last of them up. */
export function bandsFrom(edges: readonly number[]): Band[] {
  return edges.map((from, band) => [from, edges[band + 1] ?? BINS]);
}

/** Allocating these for every unit would cost more than the transform. */
export function newSpectra(count: number): Spectrum[] {
  return Array.from({ length: count }, () => new Float64Array(2 * WINDOW_FRAMES));
}

/** A sine taper of unit power, so that a slow sway does not leak into the tremor's bands. */
export function sineTaper(length: number): Float32Array {
  return new Float32Array(length).map(
    (_, i) => Math.SQRT2 * Math.sin((Math.PI * (i + 0.5)) / length),
  );
}

/** Takes frames whose mean is zero. Fewer than a window's are padded. */
export function transform(frames: Float32Array, taper: Float32Array, into: Spectrum): void {
  for (let i = 0; i < taper.length; i++) tapered[i] = taper[i] * frames[i];
  tapered.fill(0, taper.length);
  fft.realTransform(into, tapered);
}

export function power(spectrum: Spectrum, band: Band): number {
  return inPhase(spectrum, spectrum, band);
}

/** The real part of the cross-spectrum. */
export function inPhase(a: Spectrum, b: Spectrum, band: Band): number {
  let sum = 0;
  for (let i = 2 * band[0], end = 2 * band[1]; i < end; i += 2) {
    sum += a[i] * b[i] + a[i + 1] * b[i + 1];
  }
  return sum;
}

/** The imaginary part of the cross-spectrum: positive where `a` leads. */
export function leading(a: Spectrum, b: Spectrum, band: Band): number {
  let sum = 0;
  for (let i = 2 * band[0], end = 2 * band[1]; i < end; i += 2) {
    sum += a[i + 1] * b[i] - a[i] * b[i + 1];
  }
  return sum;
}

/** The coherency of each pair in each band: how the two move together, and which leads. */
export function describeCoherency(spectra: Spectrum[], bands: Band[], features: number[]): void {
  for (const band of bands) {
    const sizes = spectra.map((spectrum) => Math.sqrt(power(spectrum, band) + NO_POWER));
    for (let a = 0; a < spectra.length; a++) {
      for (let b = a + 1; b < spectra.length; b++) {
        const size = sizes[a] * sizes[b];
        features.push(
          inPhase(spectra[a], spectra[b], band) / size,
          leading(spectra[a], spectra[b], band) / size,
        );
      }
    }
  }
}
