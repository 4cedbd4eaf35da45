import { guarded } from "../core/guarded.js";
import type { Recorders } from "../core/recorders.js";
import type { SignalBoard } from "../core/signals.js";

/** What each of the browser's captures works with. */
export interface Page {
  recorders: Recorders;
  board: SignalBoard;
  /** Adds a passive listener that cannot throw, and that goes when the client stops. */
  listen<Name extends keyof WindowEventMap | keyof DocumentEventMap>(
    name: Name,
    handle: (event: (WindowEventMap & DocumentEventMap)[Name]) => void,
  ): void;
}

/** One clock for all of a tab's pages, so that what one page held over fits the next. */
export function clockTime(timeStamp = performance.now()): number {
  return performance.timeOrigin + timeStamp;
}

/** The element that an event began on, also inside a shadow root. */
export function elementOf(event: Event): Element | undefined {
  return event.composedPath().find((each) => each instanceof Element);
}

export function isPrivate(event: Event): boolean {
  return event
    .composedPath()
    .some((each) => each instanceof Element && each.hasAttribute("data-stillme-private"));
}

export function createPage(
  recorders: Recorders,
  board: SignalBoard,
  signal: AbortSignal,
  reporter: Parameters<typeof guarded>[1],
): Page {
  // In the capture phase, so that a handler that stops an event does not hide it.
  const options = { capture: true, passive: true, signal };
  const listen: Page["listen"] = (name, handle) =>
    addEventListener(name, guarded(handle, reporter) as EventListener, options);
  return { recorders, board, listen };
}
