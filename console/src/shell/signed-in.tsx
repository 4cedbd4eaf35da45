"use client";

import { Box } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { partOf, useApi } from "@/api/hooks";
import { AccountDocument } from "@/api/operations";
import { Loaded } from "@/ui/states";
import { Frame } from "./frame";
import { NoTenant } from "./new-tenant";
import { type Account, recallTenant, rememberTenant, WorkplaceContext } from "./tenant-context";

/** Shows its pages to a member, inside a tenant of theirs, and sends anyone else to sign in. */
export function SignedIn({ children }: { children: ReactNode }) {
  const query = useApi(AccountDocument, {});
  const signedOut = query.data?.account === null;
  useEffect(() => {
    if (!signedOut) return;
    const next = location.pathname + location.search;
    location.replace(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
  }, [signedOut]);
  if (query.data?.account) return <InTenant account={query.data.account}>{children}</InTenant>;
  return (
    <Box component="main" maw={480} mx="auto" mt="20vh">
      <Loaded query={partOf(query, () => undefined)}>{() => null}</Loaded>
    </Box>
  );
}

function InTenant({ account, children }: { account: Account; children: ReactNode }) {
  const router = useRouter();
  const [chosen, setChosen] = useState(recallTenant);
  const tenant = account.tenants.find(({ id }) => id === chosen) ?? account.tenants[0];
  const switchTo = (tenantId: string) => {
    rememberTenant(tenantId);
    setChosen(tenantId);
    router.push("/");
  };
  if (!tenant) return <NoTenant account={account} />;
  return (
    <WorkplaceContext value={{ account, tenant, switchTo, isAdmin: tenant.role === "ADMIN" }}>
      {/* Keyed, so that nothing typed or loaded in one tenant shows in the next. */}
      <ModalsProvider key={tenant.id}>
        <Frame>{children}</Frame>
      </ModalsProvider>
    </WorkplaceContext>
  );
}
