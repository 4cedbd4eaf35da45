import { HOLD_BACK_MS, LEARN_BEFORE_MS, type Unit, VERIFIED_MS } from "../../core/index.js";

interface Lot {
  units: Unit[];
  usableAt: number;
  afterChallenge: boolean;
}

/** The units of one session that wait to be learned, by the rules that the server keeps. */
export class HeldBack {
  private lots: Lot[] = [];
  private readonly released = new Set<Unit>();

  constructor(private readonly session: readonly Unit[]) {}

  /** New doubt drops what still waits from after an earlier challenge, as the phone may have moved on. */
  holdAround(passedAt: number): void {
    const lotOf = (from: number, to: number, afterChallenge: boolean): Lot => ({
      units: this.session.filter(({ end }) => end > from && end <= to),
      usableAt: to + HOLD_BACK_MS,
      afterChallenge,
    });
    this.lots = [
      ...this.lots.filter(({ afterChallenge }) => !afterChallenge),
      lotOf(passedAt - LEARN_BEFORE_MS, passedAt, false),
      lotOf(passedAt, passedAt + VERIFIED_MS, true),
    ];
  }

  /** The units that have waited long enough, in order and each only once. */
  release(now: number): Unit[] {
    const due = this.lots.filter(({ usableAt }) => usableAt <= now).flatMap(({ units }) => units);
    this.lots = this.lots.filter(({ usableAt }) => usableAt > now);
    const fresh = [...new Set(due)].filter((unit) => !this.released.has(unit));
    for (const unit of fresh) this.released.add(unit);
    return fresh;
  }

  /** The earliest time at which more can become usable, counting challenges still to come. */
  nextRelease(now: number): number {
    return Math.min(now + HOLD_BACK_MS, ...this.lots.map(({ usableAt }) => usableAt));
  }
}
