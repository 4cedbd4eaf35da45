import { useThrottledCallback } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { createClient } from "graphql-ws";
import { useEffect, useState } from "react";
import { consoleHeaders } from "./client";
import { LockEventsDocument } from "./operations";

const RETRY_MS = 3_000;

/** Reads the page's data again at each challenge and lock. Gives whether the socket is open. */
export function useLiveEvents(tenantId: string): boolean {
  const queries = useQueryClient();
  const [connected, setConnected] = useState(false);
  const refresh = useThrottledCallback(
    () => void queries.invalidateQueries({ queryKey: [tenantId] }, { cancelRefetch: false }),
    1_000,
  );
  useEffect(() => {
    const client = createClient({
      url: `${location.origin.replace(/^http/, "ws")}/graphql`,
      connectionParams: consoleHeaders(tenantId),
      retryAttempts: Number.POSITIVE_INFINITY,
      shouldRetry: () => true,
      retryWait: () => new Promise((resolve) => setTimeout(resolve, RETRY_MS)),
      on: { connected: () => setConnected(true), closed: () => setConnected(false) },
    });
    let retry: ReturnType<typeof setTimeout> | undefined;
    const subscribe = () => {
      const error = () => {
        refresh();
        retry = setTimeout(subscribe, RETRY_MS);
      };
      client.subscribe(
        { query: LockEventsDocument.toString() },
        { next: refresh, error, complete() {} },
      );
    };
    subscribe();
    return () => {
      clearTimeout(retry);
      void Promise.allSettled([client.dispose()]);
    };
  }, [tenantId, refresh]);
  return connected;
}
