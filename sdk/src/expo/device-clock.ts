/** A reading that seems this much later than usual comes from a clock that slept or was set. */
const RESYNC_MS = 2_000;

/**
 * Maps a sensor's own timestamps to the client's clock. Readings reach JavaScript in bursts, so the
 * time of arrival would blur them. The first one tells how the clocks stand.
 */
export function deviceClock(now: () => number): (deviceMs: number) => number {
  let offset: number | undefined;
  return (deviceMs) => {
    const seen = now() - deviceMs;
    if (offset === undefined || Math.abs(seen - offset) > RESYNC_MS) offset = seen;
    return deviceMs + offset;
  };
}
