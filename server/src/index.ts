import "reflect-metadata";

export { createResetLink } from "./accounts/accounts.service.js";
export { createSetupLink } from "./accounts/links.js";
export { type ApiOptions, type RunningApi, startApi } from "./api/start-api.js";
export { writeBackup } from "./backup/backup.js";
export type { BackupSummary } from "./backup/format.js";
export { restoreBackup } from "./backup/restore.js";
export { type Config, readConfig } from "./config.js";
export { readMasterSecrets } from "./crypto/master-key.js";
export { rotateMasterKey } from "./crypto/rotate-master-key.js";
export { DataFolderInUseError } from "./database/embedded/data-folder.js";
export { admitDemoOperator } from "./demo/demo.js";
export { type RunningWorker, startWorker } from "./jobs/worker.js";
export { startMonitor } from "./operations/monitor.js";
export { openServices, type Services } from "./services.js";
export { createTenant, type NewTenant } from "./tenants/tenants.service.js";
