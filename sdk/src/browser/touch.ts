import { clockTime, elementOf, isPrivate, type Page } from "./page.js";

const PHASES = [
  ["touchstart", "down"],
  ["touchmove", "move"],
  ["touchend", "up"],
  ["touchcancel", "up"],
] as const;

/** Touch Events, since Pointer Events are canceled as soon as a swipe starts to scroll. */
export function captureTouch({ recorders, board, listen }: Page): void {
  if (navigator.maxTouchPoints === 0) board.set({ touch: "no-sensor" });
  for (const [name, phase] of PHASES) {
    listen(name, (event) => {
      const place = phase === "down" && {
        target: elementOf(event)?.getBoundingClientRect(),
        isPrivate: isPrivate(event),
      };
      for (const { identifier: id, clientX: x, clientY: y, force, radiusX } of Array.from(
        event.changedTouches,
      )) {
        recorders.touch.add({
          time: clockTime(event.timeStamp),
          id,
          phase,
          x,
          y,
          pressure: force,
          size: radiusX,
          ...place,
        });
      }
      board.set({ touch: "live" });
    });
  }
}
