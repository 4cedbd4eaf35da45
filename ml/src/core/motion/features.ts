import FFT from "fft.js";
import { sortStandardized } from "../math/bucket-sort.js";
import { mean, quantileOfSorted, spread } from "../math/statistics.js";
import { dot, normalize } from "../math/vectors.js";
import { sizes, splitAxes, WINDOW_FRAMES } from "./window-shape.js";

const QUANTILES = [0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98];
/** In FFT bins, of 0.39 Hz each. */
const BAND_EDGES = [1, 3, 5, 7, 9, 12, 15, 19, 24, 31, 42, 65];
const LAG_FRAMES = 3;
/** Keeps logarithms finite where a channel is constant or a band is empty. */
const TINY = 1e-5;

const fft = new FFT(WINDOW_FRAMES);
const spectrum = new Float64Array(2 * WINDOW_FRAMES);
const scratch = new Float32Array(WINDOW_FRAMES);
/** A sine taper of unit power, so that a slow sway does not leak into the tremor's bands. */
const taper = scratch.map((_, i) => Math.SQRT2 * Math.sin((Math.PI * (i + 0.5)) / WINDOW_FRAMES));

/** 408 features of a window, or 168 with no gyroscope. docs/models.md lists them. */
export function motionFeatures(axes: Float32Array): Float32Array {
  const channels = channelsOf(axes);
  const features: number[] = [];
  for (const channel of channels) {
    standardize(channel, features);
    describeShape(channel, features);
    describeSpectrum(channel, features);
  }
  describePairs(channels, features);
  return new Float32Array(features);
}

/** Per sensor: its three axes, its part along gravity, its size across gravity, and its size. */
function channelsOf(window: Float32Array): Float32Array[] {
  const axes = splitAxes(window.slice());
  const [upX, upY, upZ] = normalize(Float32Array.of(mean(axes[0]), mean(axes[1]), mean(axes[2])));
  const channels: Float32Array[] = [];
  for (let sensor = 0; sensor < axes.length; sensor += 3) {
    const [x, y, z] = axes.slice(sensor, sensor + 3);
    const along = new Float32Array(WINDOW_FRAMES);
    const across = new Float32Array(WINDOW_FRAMES);
    for (let i = 0; i < WINDOW_FRAMES; i++) {
      const up = x[i] * upX + y[i] * upY + z[i] * upZ;
      along[i] = up;
      across[i] = Math.sqrt(Math.max(0, x[i] ** 2 + y[i] ** 2 + z[i] ** 2 - up ** 2));
    }
    channels.push(x, y, z, along, across, sizes(x, y, z));
  }
  return channels;
}

/** Records the channel's level and scale, and then takes them out of it. */
function standardize(channel: Float32Array, features: number[]): void {
  const level = mean(channel);
  const scale = spread(channel) + TINY;
  let roughness = 0;
  for (let i = 1; i < WINDOW_FRAMES; i++) roughness += (channel[i] - channel[i - 1]) ** 2;
  features.push(level, Math.log(scale), Math.log(Math.sqrt(roughness / WINDOW_FRAMES) + TINY));
  for (let i = 0; i < WINDOW_FRAMES; i++) channel[i] = (channel[i] - level) / scale;
}

function describeShape(channel: Float32Array, features: number[]): void {
  let cubes = 0;
  let fourths = 0;
  for (let i = 0; i < WINDOW_FRAMES; i++) {
    const square = channel[i] * channel[i];
    cubes += square * channel[i];
    fourths += square * square;
  }
  features.push(cubes / WINDOW_FRAMES, Math.log(fourths / WINDOW_FRAMES + TINY));
  sortStandardized(channel, scratch);
  for (const share of QUANTILES) features.push(quantileOfSorted(scratch, share));
}

function describeSpectrum(channel: Float32Array, features: number[]): void {
  for (let i = 0; i < WINDOW_FRAMES; i++) scratch[i] = taper[i] * channel[i];
  fft.realTransform(spectrum, scratch);
  // By Parseval's theorem, the power of a standardized channel on one side of the spectrum.
  const total = WINDOW_FRAMES ** 2 / 2;
  for (let band = 1; band < BAND_EDGES.length; band++) {
    let power = 0;
    for (let bin = BAND_EDGES[band - 1]; bin < BAND_EDGES[band]; bin++) {
      power += spectrum[2 * bin] ** 2 + spectrum[2 * bin + 1] ** 2;
    }
    features.push(Math.log(power / total + TINY));
  }
}

/** How each pair of channels moves together, and which of the two leads. */
function describePairs(channels: Float32Array[], features: number[]): void {
  const earlier = channels.map((channel) => channel.subarray(0, -LAG_FRAMES));
  const later = channels.map((channel) => channel.subarray(LAG_FRAMES));
  for (let a = 0; a < channels.length; a++) {
    for (let b = a + 1; b < channels.length; b++) {
      const lead = dot(earlier[a], later[b]) - dot(later[a], earlier[b]);
      features.push(dot(channels[a], channels[b]) / WINDOW_FRAMES, lead / WINDOW_FRAMES);
    }
  }
}
