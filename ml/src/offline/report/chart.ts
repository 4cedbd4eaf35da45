import { clamp } from "../../core/math/statistics.js";
import { html, type Markup } from "./markup.js";

export interface Axis {
  title: string;
  /** Where a value lies, from 0 to 1. */
  place(value: number): number;
  ticks: { value: number; label: string }[];
}

export interface Line {
  /** A class of the page's style sheet. */
  style: string;
  title: string;
  points: [x: number, y: number][];
}

const [WIDTH, HEIGHT] = [480, 400];
const [LEFT, RIGHT, TOP, BOTTOM] = [60, WIDTH - 20, 12, HEIGHT - 48];

/** Lines over a grid, as inline SVG. Values beyond an axis are drawn at its edge. */
export function lineChart(title: string, xAxis: Axis, yAxis: Axis, lines: Line[]): Markup {
  const toPixel = (axis: Axis, from: number, to: number) => (value: number) =>
    (from + (to - from) * clamp(axis.place(value), 0, 1)).toFixed(1);
  const [x, y] = [toPixel(xAxis, LEFT, RIGHT), toPixel(yAxis, BOTTOM, TOP)];
  const path = ({ points }: Line) =>
    points
      .map((point) => `${x(point[0])},${y(point[1])}`)
      .filter((pixel, index, all) => pixel !== all[index - 1])
      .join(" ");
  return html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}">
${xAxis.ticks.map(
  ({ value, label }) => html`<path class="grid" d="M${x(value)},${TOP}V${BOTTOM}"/>
<text x="${x(value)}" y="${BOTTOM + 18}" text-anchor="middle">${label}</text>`,
)}
${yAxis.ticks.map(
  ({ value, label }) => html`<path class="grid" d="M${LEFT},${y(value)}H${RIGHT}"/>
<text x="${LEFT - 8}" y="${y(value)}" dy="4" text-anchor="end">${label}</text>`,
)}
<text x="${(LEFT + RIGHT) / 2}" y="${HEIGHT - 8}" text-anchor="middle">${xAxis.title}</text>
<text transform="translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)" text-anchor="middle">${yAxis.title}</text>
${lines.map(
  (line) =>
    html`<polyline class="${line.style}" points="${path(line)}"><title>${line.title}</title></polyline>`,
)}
</svg>`;
}

/** An axis that covers a range with about five round ticks. */
export function linearAxis(title: string, min: number, max: number, unit = ""): Axis {
  const rough = (max - min || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(min / step);
  const count = Math.max(1, Math.ceil(max / step) - first);
  const values = Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
  return {
    title,
    place: (value) => (value / step - first) / count,
    ticks: values.map((value) => ({ value, label: `${Number(value.toPrecision(6))}${unit}` })),
  };
}
