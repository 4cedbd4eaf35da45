"use client";

import { MantineProvider } from "@mantine/core";
import { useMounted } from "@mantine/hooks";
import { Notifications } from "@mantine/notifications";
import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, Suspense } from "react";
import { hasCode } from "@/api/client";
import { cssVariables, theme } from "@/ui/theme";

const queries: QueryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so being offline says nothing about it.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 1 && hasCode(error, "UNREACHABLE", "OVERLOADED"),
    },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError(error, { queryKey: [tenantId] }) {
      // The sign-in or the role has changed, which the account's query will tell.
      if (tenantId && hasCode(error, "UNAUTHENTICATED", "FORBIDDEN"))
        void queries.invalidateQueries({ queryKey: [null] });
    },
  }),
});

export function Providers({ children }: { children: ReactNode }) {
  // Every page reads the address or the browser's storage, which the build has neither of.
  const inBrowser = useMounted();
  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      <QueryClientProvider client={queries}>
        <Notifications />
        <Suspense>{inBrowser && children}</Suspense>
      </QueryClientProvider>
    </MantineProvider>
  );
}
