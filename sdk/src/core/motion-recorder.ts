import type { Motion } from "@stillme/schema";
import { toTable } from "./columns.js";
import type { Vector } from "./units.js";

const MISSING = [Number.NaN, Number.NaN, Number.NaN];
/** A sensor that is only this little faster than asked for is taken as it comes. */
const RATE_TOLERANCE = 0.9;

/** Collects motion, at no more than the rate that the server asks for. */
export class MotionRecorder {
  intervalMs = 20;
  #rows: number[][] = [];
  #previous?: number[];
  #nextTime = 0;

  add(time: number, acceleration: Vector, rotation: Vector | null): void {
    const previous = this.#previous;
    const before = previous?.[0] ?? -Infinity;
    // Sensors repeat timestamps, and now and then set them back.
    if (time === before) return;
    const row = [time, ...acceleration, ...(rotation ?? MISSING)];
    this.#previous = row;
    if (!previous || time < before || time - before >= RATE_TOLERANCE * this.intervalMs) {
      this.#rows.push(row);
      this.#nextTime = time + this.intervalMs;
    } else if (time >= this.#nextTime) {
      // Dropping one sample in six would leave a stutter that looks like movement.
      const share = (this.#nextTime - before) / (time - before);
      this.#rows.push(
        previous.map((value, index) => value + share * ((row[index] as number) - value)),
      );
      this.#nextTime += this.intervalMs;
    }
  }

  take(): Motion | undefined {
    const rows = this.#rows.splice(0).sort(([a = 0], [b = 0]) => a - b);
    return rows.length > 0
      ? (toTable(rows, ["ax", "ay", "az", "gx", "gy", "gz"]) as Motion)
      : undefined;
  }
}
