// Puts the workspaces that the SDK imports into its package. Runs before and after `npm pack`.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.js";
import { copyWorkspace, ROOT } from "./workspaces.js";

const COPIES = join(ROOT, "sdk/dist/node_modules");

// Left in the checkout, the copies would hide the workspaces themselves.
rmSync(COPIES, { recursive: true, force: true });
if (process.env.npm_lifecycle_event === "prepack") {
  build("@stillme/sdk");
  copyWorkspace("schema", COPIES, "dist");
  copyWorkspace("ml", COPIES, "dist/core");
  copyWorkspace("ml", COPIES, "dist/deep");
}
