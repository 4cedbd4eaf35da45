export type SignalProblem =
  | "insecure-context"
  | "blocked-by-policy"
  | "permission-needed"
  | "permission-denied"
  | "no-sensor"
  | "in-background"
  | "too-slow"
  | "nothing-yet"
  | "pasted"
  | "autofilled"
  | "stopped";

/** For each signal, `live`, or why it is not. */
export type Signals = Record<"motion" | "gyroscope" | "touch" | "keys", "live" | SignalProblem>;

/** Below this, the server makes no windows of motion. */
const SLOWEST_HZ = 5;
const PERIOD_MS = 2_000;

/** Keeps the state of each signal, and tells of each change. */
export class SignalBoard {
  signals: Signals = {
    motion: "nothing-yet",
    gyroscope: "nothing-yet",
    touch: "nothing-yet",
    keys: "nothing-yet",
  };
  readonly #onChange: (signals: Signals) => void;
  #count = { since: 0, samples: 0 };

  constructor(onChange: (signals: Signals) => void) {
    this.#onChange = onChange;
  }

  set(changes: Partial<Signals>): void {
    const names = Object.keys(changes) as (keyof Signals)[];
    if (names.every((name) => changes[name] === this.signals[name])) return;
    this.signals = { ...this.signals, ...changes };
    this.#onChange(this.signals);
  }

  setStopped(): void {
    this.set({ motion: "stopped", gyroscope: "stopped", touch: "stopped", keys: "stopped" });
  }

  setMotion(state: Signals["motion"]): void {
    this.#count = { since: 0, samples: 0 };
    this.set({ motion: state, gyroscope: state });
  }

  /** Measures the real rate, since a platform may give far less than was asked for. */
  countMotion(time: number, hasGyroscope: boolean): void {
    const { since, samples } = this.#count;
    if (samples > 0 && time - since < PERIOD_MS) {
      this.#count.samples++;
      return;
    }
    const motion =
      samples === 0 || (1000 * samples) / (time - since) > SLOWEST_HZ ? "live" : "too-slow";
    this.set({ motion, gyroscope: hasGyroscope ? motion : "no-sensor" });
    this.#count = { since: time, samples: 1 };
  }
}
