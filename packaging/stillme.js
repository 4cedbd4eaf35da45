// Fills dist/ for the `stillme` package. It is the `prepare` script, since npm runs no other when
// it installs from a git URL.
import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.js";
import { copyWorkspace, ROOT, readManifest } from "./workspaces.js";

const BUILT = {
  cli: "dist",
  console: "out",
  migrations: "dist",
  ml: "dist",
  schema: "dist",
  sdk: "dist",
  server: "dist",
};

// npm prepares a git clone with an install of its own, which inherits --global and so overwrites
// the folder that it is installing into.
if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
  console.error(
    "npm cannot build a git URL globally. Install the file that `npm pack URL` writes.",
  );
  process.exit(1);
}

if (isPacking()) {
  requireSameDependencies();
  build("@stillme/cli");
  rmSync(join(ROOT, "dist"), { recursive: true, force: true });
  for (const [workspace, folder] of Object.entries(BUILT)) {
    copyWorkspace(workspace, join(ROOT, "dist/node_modules"), folder);
  }
}

/** npm also runs `prepare` for an install or an `npx` in the checkout, which need no package. */
function isPacking() {
  const { npm_command: command, npm_config_local_prefix: project } = process.env;
  if (command === "pack" || command === "publish") return true;
  return project !== undefined && realpathSync(project) !== realpathSync(ROOT);
}

/** npm installs only what the root's manifest lists. */
function requireSameDependencies() {
  const root = readManifest(".");
  for (const workspace of Object.keys(BUILT)) {
    for (const kind of ["dependencies", "optionalDependencies"]) {
      for (const [name, range] of Object.entries(readManifest(workspace)[kind] ?? {})) {
        if (name.startsWith("@stillme/") || root[kind]?.[name] === range) continue;
        throw new Error(`The root's ${kind} need "${name}": "${range}", as ${workspace}/ has.`);
      }
    }
  }
}
