import { json } from "node:stream/consumers";
import { DataSetError } from "../../recordings/errors.js";
import type { SourceFile } from "../source.js";
import { concat, inTimeOrder } from "../tables.js";

/** From the set's own notes. */
const PRESSURE_SCALE = 0.013;

type Point = Record<"t" | "x" | "y" | "p" | "s", number>;
/** The points of each finger. */
export type Gesture = Point[][];

interface TouchFile {
  dimX: number;
  dimY: number;
  gestures: { points: { Ts: Partial<Point>[] }[] }[];
}

/** Reads a Kid on the Phone touch file, without the points that lack a field. */
export async function readGestures(file: SourceFile) {
  try {
    const { dimX, dimY, gestures } = (await json(await file.open())) as TouchFile;
    if (!(dimX > 0 && dimY > 0)) throw new Error("dimX and dimY must be above 0");
    const whole = gestures.map(({ points }) => points.map(({ Ts }) => Ts.filter(isWhole)));
    return {
      screen: { width: dimX, height: dimY },
      gestures: whole.filter((fingers) => fingers.flat().length > 0),
    };
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, " ");
    throw new DataSetError(file.path, `is not a file of gestures: ${cause}`);
  }
}

function isWhole(point: Partial<Point>): point is Point {
  return [point.t, point.x, point.y, point.p, point.s].every(Number.isFinite);
}

/** The columns of a touch file, with times counted from `origin`. */
export function touchTable(gestures: Gesture[], origin: number) {
  const strokes = gestures.flatMap((fingers) =>
    fingers.map((given, pointer) => {
      const points = given.length === 1 ? [given[0], given[0]] : given;
      return {
        t: points.map(({ t }) => t - origin),
        pointer: points.map(() => pointer),
        phase: points.map((_, i) => (i === 0 ? "down" : i === points.length - 1 ? "up" : "move")),
        x: points.map(({ x }) => x),
        y: points.map(({ y }) => y),
        pressure: points.map(({ p }) => p * PRESSURE_SCALE),
        size: points.map(({ s }) => s),
      };
    }),
  );
  return inTimeOrder(concat(strokes));
}
