"use client";

import { Box } from "@mantine/core";
import { ModalsProvider } from "@mantine/modals";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { partOf, useApi } from "@/api/hooks";
import { AccountDocument } from "@/api/operations";
import { Loaded } from "@/ui/states";
import { setParams, useParam } from "@/ui/url-state";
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
  const [chosen, setChosen] = useState(
    () => new URLSearchParams(location.search).get("tenant") ?? recallTenant(),
  );
  const tenant = account.tenants.find(({ id }) => id === chosen) ?? account.tenants[0];
  const switchTo = (tenantId: string) => {
    setChosen(tenantId);
    router.push("/");
  };
  useEffect(() => {
    if (tenant) rememberTenant(tenant.id);
  }, [tenant]);
  if (!tenant) return <NoTenant account={account} />;
  return (
    <WorkplaceContext value={{ account, tenant, switchTo, isAdmin: tenant.role === "ADMIN" }}>
      {/* Keyed, so that nothing typed or loaded in one tenant shows in the next. */}
      <ModalsProvider key={tenant.id}>
        {account.tenants.length > 1 && <TenantInAddress id={tenant.id} />}
        <Frame>{children}</Frame>
      </ModalsProvider>
    </WorkplaceContext>
  );
}

/** With several tenants, a view is a link only if it names its own. */
function TenantInAddress({ id }: { id: string }) {
  const inAddress = useParam("tenant");
  useEffect(() => {
    if (inAddress === id) return undefined;
    // Later, so that it never cuts into the navigation that brought it about.
    const timer = setTimeout(() => setParams({ tenant: id }), 500);
    return () => clearTimeout(timer);
  }, [id, inAddress]);
  return null;
}
