import { type Touch, TouchPhase } from "@stillme/schema";
import { toTable } from "./columns.js";

/** In shorter sides of the screen. Well beyond a sloppy tap, whose position would give away a key. */
const SWIPE_REACH = 0.08;
/** In a larger target, such as a keypad drawn on one canvas, an offset would be a position. */
const LARGEST_TARGET = 0.4;
const MOVE_INTERVAL_MS = 30;
/** A finger that has shown by now neither that it swipes nor that it lifts is resting. */
const UNDECIDED_MS = 3_000;
const COLUMNS = ["pointer", "phase", "x", "y", "offsetX", "offsetY", "pressure", "size"] as const;

export interface TouchPoint {
  time: number;
  /** The platform's id for the finger. */
  id: number | string;
  phase: keyof typeof TouchPhase;
  x: number;
  y: number;
  pressure?: number;
  size?: number;
  /** On `down`: what was touched, if known. */
  target?: { left: number; top: number; width: number; height: number };
  /** On `down`: the app has marked this area as private. */
  isPrivate?: boolean;
}

interface Stroke {
  pointer: number;
  down: TouchPoint;
  lastTime: number;
  /** Undefined while it may yet turn out to be a tap. */
  showsPositions?: boolean;
}

/** Collects touches. A position leaves it only as part of a swipe outside private areas. */
export class TouchRecorder {
  readonly #screen: () => { width: number; height: number };
  readonly #open = new Map<TouchPoint["id"], Stroke>();
  #points: [TouchPoint, Stroke][] = [];

  constructor(screen: () => { width: number; height: number }) {
    this.#screen = screen;
  }

  add(point: TouchPoint): void {
    if (point.phase === "down") this.#begin(point);
    const stroke = this.#open.get(point.id);
    if (!stroke || (point.phase === "move" && point.time - stroke.lastTime < MOVE_INTERVAL_MS))
      return;
    stroke.lastTime = point.time;
    const reach = Math.hypot(point.x - stroke.down.x, point.y - stroke.down.y);
    if (reach > SWIPE_REACH * this.#side() && !this.#isOnItsKey(point, stroke))
      stroke.showsPositions ??= true;
    if (point.phase === "up") this.#end(point.id);
    this.#points.push([point, stroke]);
  }

  /** Holds back everything from the first point of a stroke that is still undecided. */
  take(now: number): Touch | undefined {
    for (const stroke of this.#open.values()) {
      if (now - stroke.down.time > UNDECIDED_MS) stroke.showsPositions ??= false;
    }
    const undecided = this.#points.findIndex(([, stroke]) => stroke.showsPositions === undefined);
    const ready = this.#points.splice(0, undecided < 0 ? Infinity : undecided);
    if (ready.length === 0) return undefined;
    const { width, height } = this.#screen();
    const table = toTable(
      ready.map(([point, stroke]) => this.#rowOf(point, stroke)),
      COLUMNS,
    );
    return { screenWidth: width, screenHeight: height, ...table } as Touch;
  }

  #begin(down: TouchPoint): void {
    this.#end(down.id);
    // Safari's ids are too large for the format.
    const taken = [...this.#open.values()].map(({ pointer }) => pointer);
    let pointer = 0;
    while (taken.includes(pointer)) pointer++;
    this.#open.set(down.id, {
      pointer,
      down,
      lastTime: down.time,
      showsPositions: down.isPrivate ? false : undefined,
    });
  }

  #end(id: TouchPoint["id"]): void {
    const stroke = this.#open.get(id);
    if (stroke) stroke.showsPositions ??= false;
    this.#open.delete(id);
  }

  #rowOf(
    { time, phase, x, y, target, isPrivate, pressure, size }: TouchPoint,
    stroke: Stroke,
  ): number[] {
    const none = [Number.NaN, Number.NaN];
    // Whole pixels, since the fraction of a key's center would tell its row and column.
    const offset =
      target && this.#isKey(target) && !isPrivate && !stroke.showsPositions
        ? [x - target.left - target.width / 2, y - target.top - target.height / 2].map(Math.round)
        : none;
    // Hardware that cannot feel pressure reports one of these.
    const felt = [0, 0.5, 1].includes(pressure ?? 0) ? undefined : pressure;
    return [
      time,
      stroke.pointer,
      TouchPhase[phase],
      ...(stroke.showsPositions ? [x, y] : none),
      ...offset,
      felt ?? Number.NaN,
      size || Number.NaN,
    ];
  }

  /** A finger that slides within the key that it pressed has still only tapped. */
  #isOnItsKey({ x, y }: TouchPoint, { down: { target } }: Stroke): boolean {
    if (!target || !this.#isKey(target)) return false;
    return (
      x >= target.left &&
      x <= target.left + target.width &&
      y >= target.top &&
      y <= target.top + target.height
    );
  }

  #isKey({ width, height }: { width: number; height: number }): boolean {
    return Math.max(width, height) <= LARGEST_TARGET * this.#side();
  }

  #side(): number {
    const { width, height } = this.#screen();
    return Math.min(width, height);
  }
}
