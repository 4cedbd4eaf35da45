import type { ContextReadings } from "@stillme/schema";

/** Collects readings of the surroundings. Those of one batch make one row. */
export class ContextRecorder {
  readonly #values = new Map<string, number>();

  /** Names are `group.name`, such as `light.lux`. Pass features, never coordinates or names. */
  add(values: Record<string, number>): void {
    for (const [name, value] of Object.entries(values)) {
      if (typeof value === "number" && Number.isFinite(Math.fround(value)))
        this.#values.set(name, value);
    }
  }

  take(now: number): ContextReadings | undefined {
    if (this.#values.size === 0) return undefined;
    const columns = new Map(
      [...this.#values].map(([name, value]) => [name, Float32Array.of(value)]),
    );
    this.#values.clear();
    return { t: Float64Array.of(now), columns };
  }
}
