import type { SignalProblem } from "../core/signals.js";
import { fromWebAcceleration, fromWebRotation } from "../core/units.js";
import { clockTime, type Page } from "./page.js";

type Gated = { requestPermission?(): Promise<string> };
type WithPolicy = { featurePolicy?: { allowsFeature(name: string): boolean } };

export function captureMotion({ recorders, board, listen }: Page, askAtFirstTap: boolean): void {
  const obstacle = findObstacle();
  if (obstacle) {
    board.setMotion(obstacle);
    return;
  }
  // An iPad calls itself a Mac.
  const isIos =
    /iPhone|iPad|iPod|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  listen("devicemotion", (event) => {
    const acceleration = fromWebAcceleration(event.accelerationIncludingGravity, isIos);
    if (!acceleration) {
      // Chrome fires one empty event where it finds no sensor.
      if (board.signals.motion !== "live") board.setMotion("no-sensor");
      return;
    }
    const rotation = fromWebRotation(event.rotationRate);
    const time = clockTime(event.timeStamp);
    recorders.motion.add(time, acceleration, rotation);
    board.countMotion(time, rotation !== null);
  });
  listen("visibilitychange", () => {
    if (document.hidden && board.signals.motion === "live") board.setMotion("in-background");
  });

  if (!(isIos && (DeviceMotionEvent as Gated).requestPermission)) return;
  board.setMotion("permission-needed");
  listen("click", () => {
    if (askAtFirstTap && board.signals.motion === "permission-needed") void askForMotion(board);
  });
}

/** iOS shows its prompt only if this is called within a tap. */
export async function askForMotion(board: Page["board"]): Promise<void> {
  if (board.signals.motion !== "permission-needed") return;
  const answer = await (DeviceMotionEvent as Gated).requestPermission?.().catch(() => null);
  if (answer) board.setMotion(answer === "granted" ? "nothing-yet" : "permission-denied");
}

function findObstacle(): SignalProblem | null {
  if (!isSecureContext) return "insecure-context";
  if (typeof DeviceMotionEvent === "undefined") return "no-sensor";
  const policy = (document as WithPolicy).featurePolicy;
  const allowed = ["accelerometer", "gyroscope"].every(
    (name) => policy?.allowsFeature(name) ?? true,
  );
  return allowed ? null : "blocked-by-policy";
}
