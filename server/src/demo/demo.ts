import { insertMember } from "../accounts/accounts.service.js";
import { createLink } from "../accounts/links.js";
import { hashPassword } from "../accounts/passwords.js";
import type { Services } from "../services.js";

/** What the process that plays a tenant's simulated people lends to its API. */
export interface Demo {
  tenantId: string;
  /** Gives the session that is taken over. */
  stageTakeover(): Promise<string>;
}

/** Creates the demo's operator, and gives the console's path that signs them in once. */
export async function admitDemoOperator(
  services: Services,
  { email, password }: { email: string; password: string },
): Promise<string> {
  const { id } = await insertMember(services.dataSource.manager, {
    email,
    passwordHash: await hashPassword(password),
    isOperator: true,
    createdAt: new Date(services.clock()),
  });
  return createLink(services, "enter", id);
}
