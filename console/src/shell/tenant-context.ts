import { createContext, use } from "react";
import type { AccountQuery } from "@/api/operations";

export type Account = NonNullable<AccountQuery["account"]>;
export type Tenant = Account["tenants"][number];

export interface Workplace {
  account: Account;
  tenant: Tenant;
  isAdmin: boolean;
  switchTo(tenantId: string): void;
}

export const WorkplaceContext = createContext<Workplace | null>(null);

const LAST_TENANT = "stillme.console.tenant";

/** Each tab keeps its own tenant, and a new one opens the tenant that was chosen last. */
export function rememberTenant(tenantId: string): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST_TENANT, tenantId);
}

export function recallTenant(): string | null {
  return sessionStorage.getItem(LAST_TENANT) ?? localStorage.getItem(LAST_TENANT);
}

export function useWorkplace(): Workplace {
  const workplace = use(WorkplaceContext);
  if (!workplace) throw new Error("This page must be inside the shell.");
  return workplace;
}

/** Null on the pages before sign-in. */
export function useTenantId(): string | null {
  return use(WorkplaceContext)?.tenant.id ?? null;
}
