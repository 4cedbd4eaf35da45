import { CreateTables1798761600000 } from "./1798761600000-create-tables.js";
import { SpeedUpIngest1798848300000 } from "./1798848300000-speed-up-ingest.js";
import { CreateWebhooks1798848400000 } from "./1798848400000-create-webhooks.js";

export { TENANT_ROLE, TENANT_SETTING } from "./tenant-table.js";

export const MIGRATIONS = [
  CreateTables1798761600000,
  SpeedUpIngest1798848300000,
  CreateWebhooks1798848400000,
];
