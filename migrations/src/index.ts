import { CreateTables1798761600000 } from "./1798761600000-create-tables.js";

export { TENANT_ROLE, TENANT_SETTING } from "./tenant-table.js";

export const MIGRATIONS = [CreateTables1798761600000];
