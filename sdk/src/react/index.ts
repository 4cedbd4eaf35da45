import { useEffect, useRef, useState } from "react";
import {
  type BrowserOptions,
  type Signals,
  type Status,
  type StillmeClient,
  start,
} from "../browser/index.js";

export interface StillmeHook {
  status: Status | null;
  signals: Signals | null;
  client: StillmeClient | null;
}

/**
 * Captures while the component is mounted and there is a token. Another token starts it again.
 *
 * ```tsx
 * const { status } = useStillme({ url, token, renewToken });
 * if (status?.state === "LOCK") return <LockScreen />;
 * ```
 */
export function useStillme(
  options: Omit<BrowserOptions, "token"> & { token: string | null | undefined },
): StillmeHook {
  const { url, token } = options;
  const [client, setClient] = useState<StillmeClient | null>(null);
  const [status, setStatus] = useState<Status | null>(null);
  const [signals, setSignals] = useState<Signals | null>(null);
  // Callbacks are new on every render, which must not restart the capture.
  const latest = useRef(options);
  useEffect(() => {
    latest.current = options;
  });

  useEffect(() => {
    if (!token) return undefined;
    const { renewToken } = latest.current;
    const started = start({
      ...latest.current,
      url,
      token,
      renewToken: renewToken && (() => (latest.current.renewToken ?? renewToken)()),
      onError: (error) => latest.current.onError?.(error),
      onState(next) {
        setStatus(next);
        latest.current.onState?.(next);
      },
      onSignals(next) {
        setSignals(next);
        latest.current.onSignals?.(next);
      },
    });
    setClient(started);
    setSignals(started.signals);
    return () => {
      started.stop();
      setClient(null);
      setStatus(null);
    };
  }, [url, token]);

  return { status, signals, client };
}
