import type { KeyEntry } from "@stillme/schema";

/** Free text is sent after such a pause, or at this length, so that it counts while it is fresh. */
const PAUSE_MS = 3_000;
const RUN_KEYS = 32;
const MOST_KEYS = 256;

export interface Field {
  name: string;
  /** Whether the text is the same every time, as a password is. */
  fixed: boolean;
}

/** What happened to a field. It is all that is known of the text: no character ever gets here. */
export type Edit = "typed" | "deleted" | "emptied" | "pasted" | "autofilled";

/** Collects when keys were pressed. */
export class TypingRecorder {
  #open?: Field & { times: number[]; corrected: boolean };
  #entries: KeyEntry[] = [];

  edit(field: Field, edit: Edit, time: number): void {
    if (edit === "emptied" && field.fixed) this.#open = undefined;
    if (this.#open?.name !== field.name) this.finish();
    if (edit === "pasted" || edit === "autofilled") {
      this.#open = undefined;
      this.#entries.push({
        field: field.name,
        fixed: field.fixed,
        source: edit,
        t: Float64Array.of(time),
      });
    } else if (edit === "typed") {
      this.#open ??= { ...field, times: [], corrected: false };
      if (this.#open.times.push(time) >= (field.fixed ? MOST_KEYS : RUN_KEYS)) this.finish();
    } else if (this.#open) {
      this.#open.corrected = true;
    }
  }

  finish(): void {
    const open = this.#open;
    this.#open = undefined;
    // A corrected password no longer has its keys in their usual places.
    if (!open || (open.fixed && open.corrected)) return;
    this.#entries.push({ field: open.name, fixed: open.fixed, t: Float64Array.from(open.times) });
  }

  /** Takes back entries that were held over from an earlier page. */
  restore(entries: KeyEntry[]): void {
    this.#entries.unshift(...entries);
  }

  take(now: number): KeyEntry[] | undefined {
    if (this.#open?.fixed === false && now - (this.#open.times.at(-1) ?? now) > PAUSE_MS)
      this.finish();
    return this.#entries.length > 0 ? this.#entries.splice(0) : undefined;
  }
}
