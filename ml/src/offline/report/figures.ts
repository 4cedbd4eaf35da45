import { clamp, quantile } from "../../core/math/statistics.js";
import { type Comparison, detCurve, isGenuine } from "../evaluation/error-rates.js";
import type { Verification } from "../evaluation/verify.js";
import { type Axis, type Line, linearAxis, lineChart } from "./chart.js";
import type { Markup } from "./markup.js";

const DET_PERCENTS = [0.1, 0.5, 2, 5, 10, 20, 40, 60];
const [DET_MIN, DET_MAX] = [DET_PERCENTS[0] / 100, DET_PERCENTS[DET_PERCENTS.length - 1] / 100];
const BINS = 50;

/** The pooled curve over each owner's, on the normal-deviate axes that DET curves use. */
export function detFigure({ summary, trials }: Verification): Markup {
  const line = (style: string, title: string, comparisons: Comparison[]): Line => ({
    style,
    title,
    points: detCurve(comparisons).map(({ far, frr }) => [far, frr]),
  });
  const ofOwner = (id: string) => trials.filter(({ owner }) => owner === id);
  const owners = summary.users.filter(({ eer }) => eer !== null).map(({ owner }) => owner);
  const diagonal = [DET_MIN, DET_MAX].map((rate): [number, number] => [rate, rate]);
  return lineChart(
    "DET curves",
    detAxis("Impostors accepted (FAR)"),
    detAxis("Owners rejected (FRR)"),
    [
      { style: "diagonal", title: "Equal errors", points: diagonal },
      ...owners.map((owner) => line("user", owner, ofOwner(owner))),
      line("pooled", "All owners at one threshold", trials),
    ],
  );
}

function detAxis(title: string): Axis {
  const deviate = (rate: number) => normalDeviate(clamp(rate, DET_MIN, DET_MAX));
  const [low, high] = [deviate(0), deviate(1)];
  return {
    title,
    place: (rate) => (deviate(rate) - low) / (high - low),
    ticks: DET_PERCENTS.map((percent) => ({ value: percent / 100, label: `${percent}%` })),
  };
}

/** Tukey's approximation, close enough to draw with. */
function normalDeviate(share: number): number {
  return 4.91 * (share ** 0.14 - (1 - share) ** 0.14);
}

/** Histograms of owners' and impostors' scores. The outer bins take in the outliers. */
export function scoresFigure({ trials }: Verification): Markup {
  const scores = trials.map(({ score }) => score);
  const min = quantile(scores, 0.002);
  const width = (quantile(scores, 0.998) - min || 1) / BINS;
  const outline = (style: string, title: string, comparisons: Comparison[]): Line => {
    const percents = new Array<number>(BINS).fill(0);
    for (const { score } of comparisons) {
      const bin = clamp(Math.floor((score - min) / width), 0, BINS - 1);
      percents[bin] += 100 / comparisons.length;
    }
    // Each edge of a bin is a step from the height on its left to the height on its right.
    const points = [...percents, 0].flatMap((percent, edge): Line["points"] => [
      [min + edge * width, percents[edge - 1] ?? 0],
      [min + edge * width, percent],
    ]);
    return { style, title, points };
  };
  const lines = [
    outline(
      "impostor",
      "Impostors",
      trials.filter((trial) => !isGenuine(trial)),
    ),
    outline("genuine", "Owners", trials.filter(isGenuine)),
  ];
  const tallest = Math.max(...lines.flatMap(({ points }) => points.map(([, height]) => height)));
  return lineChart(
    "Score distributions",
    linearAxis("Score (higher is more like the owner)", min, min + BINS * width),
    linearAxis("Share of trials", 0, tallest, "%"),
    lines,
  );
}
