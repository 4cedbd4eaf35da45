import { mean, spread } from "../math/statistics.js";
import { multiply, normalize } from "../math/vectors.js";
import { describeLevelMotion } from "./level-features.js";
import {
  bandsFrom,
  describeCoherency,
  newSpectra,
  power,
  type Spectrum,
  sineTaper,
  transform,
} from "./spectra.js";
import { isMoving, splitAxes, WINDOW_FRAMES } from "./window-shape.js";

const BANDS = bandsFrom([1, 3, 5, 7, 9, 12, 15, 19, 24, 31, 42]);
const COHERENCY_BANDS = bandsFrom([1, 8, 26]);
const LAG_FRAMES = 3;
const SURGE_LAGS = [-6, -2, 0, 2, 6];
/** Keeps logarithms finite where a channel is constant or a band is empty. */
const TINY = 1e-5;
const PER_SENSOR = 6;
const [ALONG, ACROSS] = [3, 4];

const taper = sineTaper(WINDOW_FRAMES);
const spectra = newSpectra(2 * PER_SENSOR);
const buffers = spectra.map(() => new Float32Array(WINDOW_FRAMES));
const shifted = spectra.map(() => new Float32Array(WINDOW_FRAMES));

/** The features of a window: a set for gait, and one for a still phone. docs/models.md lists them. */
export function motionFeatures(window: Float32Array, context = "moving"): Float32Array {
  const axes = splitAxes(window);
  const up = normalize(Float32Array.of(mean(axes[0]), mean(axes[1]), mean(axes[2])));
  const channels = channelsOf(axes, up);
  const features: number[] = [];
  const scales = channels.map((channel, index) => {
    const scale = standardize(channel, features);
    describeShape(channel, features);
    describeSpectrum(channel, spectra[index], features);
    return scale;
  });
  describeCorrelations(channels, features);

  const isAxis = (_: unknown, index: number) => index < channels.length && index % PER_SENSOR < 3;
  const ofAxes = spectra.filter(isAxis);
  describeCoherency(ofAxes, COHERENCY_BANDS, features);
  describeLevelMotion(ofAxes, scales.filter(isAxis), up, features);
  if (isMoving(context)) {
    for (const channel of channels) describeSlopes(channel, features);
    describeSurges(channels, features);
  } else describeLeads(channels, features);
  return new Float32Array(features);
}

/** Per sensor: its three axes, its part along gravity, its size across gravity, and its size. */
function channelsOf(axes: Float32Array[], [upX, upY, upZ]: Float32Array): Float32Array[] {
  for (let sensor = 0; sensor < axes.length / 3; sensor++) {
    const [x, y, z] = axes.slice(3 * sensor);
    const [toX, toY, toZ, along, across, size] = buffers.slice(PER_SENSOR * sensor);
    toX.set(x);
    toY.set(y);
    toZ.set(z);
    for (let i = 0; i < WINDOW_FRAMES; i++) {
      const up = x[i] * upX + y[i] * upY + z[i] * upZ;
      const square = x[i] * x[i] + y[i] * y[i] + z[i] * z[i];
      along[i] = up;
      across[i] = Math.sqrt(Math.max(0, square - up * up));
      size[i] = Math.sqrt(square);
    }
  }
  return buffers.slice(0, (PER_SENSOR * axes.length) / 3);
}

/** Records the channel's level and scale, takes them out of it, and gives the scale. */
function standardize(channel: Float32Array, features: number[]): number {
  const level = mean(channel);
  const scale = spread(channel) + TINY;
  let roughness = 0;
  for (let i = 1; i < WINDOW_FRAMES; i++) roughness += (channel[i] - channel[i - 1]) ** 2;
  features.push(level, Math.log(scale), Math.log(Math.sqrt(roughness / WINDOW_FRAMES) + TINY));
  for (let i = 0; i < WINDOW_FRAMES; i++) channel[i] = (channel[i] - level) / scale;
  return scale;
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
}

function describeSpectrum(channel: Float32Array, spectrum: Spectrum, features: number[]): void {
  transform(channel, taper, spectrum);
  // By Parseval's theorem, the power of a standardized channel on one side of the spectrum.
  const total = WINDOW_FRAMES ** 2 / 2;
  for (const band of BANDS) features.push(Math.log(power(spectrum, band) / total + TINY));
}

function describeCorrelations(channels: Float32Array[], features: number[]): void {
  for (let a = 0; a + 1 < channels.length; a++) {
    pushMeanProducts(channels.slice(a + 1), channels[a], features);
  }
}

/** Which channel of each pair leads: the asymmetry of their correlation at a lag. */
function describeLeads(channels: Float32Array[], features: number[]): void {
  const leads = channels.map((channel, index) => {
    const lead = shifted[index].fill(0);
    for (let i = LAG_FRAMES; i < WINDOW_FRAMES; i++) {
      lead[i - LAG_FRAMES] += channel[i];
      lead[i] -= channel[i - LAG_FRAMES];
    }
    return lead;
  });
  for (let a = 0; a + 1 < channels.length; a++) {
    pushMeanProducts(leads.slice(a + 1), channels[a], features);
  }
}

/** Whether a channel rises or falls more steeply, and how much of its change comes in jolts. */
function describeSlopes(channel: Float32Array, features: number[]): void {
  const steps = WINDOW_FRAMES - 1;
  let sizes = 0;
  let squares = 0;
  let cubes = 0;
  for (let i = 0; i < steps; i++) {
    const slope = channel[i + 1] - channel[i];
    sizes += Math.abs(slope);
    squares += slope * slope;
    cubes += slope * slope * slope;
  }
  const scale = Math.sqrt(squares / steps) + TINY;
  features.push(cubes / steps / scale ** 3, Math.log(sizes / steps / scale + TINY));
}

/**
 * How one channel's level goes with another's energy just before and after. That gives the shape of
 * a step, which a spectrum lacks.
 */
function describeSurges(channels: Float32Array[], features: number[]): void {
  const chosen = channels.filter((_, index) => [ALONG, ACROSS].includes(index % PER_SENSOR));
  const [energy] = shifted;
  for (const channel of chosen) {
    for (const lag of SURGE_LAGS) {
      energy.fill(0);
      const end = WINDOW_FRAMES + Math.min(0, lag);
      for (let i = Math.max(0, lag); i < end; i++) energy[i] = channel[i - lag] * channel[i - lag];
      pushMeanProducts(chosen, energy, features);
    }
  }
}

function pushMeanProducts(rows: Float32Array[], channel: Float32Array, features: number[]): void {
  const products = multiply(rows, channel);
  for (let i = 0; i < products.length; i++) features.push(products[i] / WINDOW_FRAMES);
}
