import "reflect-metadata";

export { type RunningApi, startApi } from "./api/start-api.js";
export { type Config, readConfig } from "./config.js";
export { readMasterSecrets } from "./crypto/master-key.js";
export { DataFolderInUseError } from "./database/embedded/data-folder.js";
export { type RunningWorker, startWorker } from "./jobs/worker.js";
export { openServices, type Services } from "./services.js";
export { createTenant, type NewTenant } from "./tenants/tenants.service.js";
