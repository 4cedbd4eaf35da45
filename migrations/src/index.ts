import { CreateTables1798761600000 } from "./1798761600000-create-tables.js";
import { AddMembers1798848000000 } from "./1798848000000-add-members.js";
import { AddReview1798848100000 } from "./1798848100000-add-review.js";
import { SpeedUpIngest1798848300000 } from "./1798848300000-speed-up-ingest.js";
import { CreateWebhooks1798848400000 } from "./1798848400000-create-webhooks.js";
import { IndexHistory1798848400001 } from "./1798848400001-index-history.js";

export { MEMBER_SETTING } from "./1798848000000-add-members.js";
export { TENANT_ROLE, TENANT_SETTING } from "./tenant-table.js";

export const MIGRATIONS = [
  CreateTables1798761600000,
  AddMembers1798848000000,
  AddReview1798848100000,
  SpeedUpIngest1798848300000,
  CreateWebhooks1798848400000,
  IndexHistory1798848400001,
];
