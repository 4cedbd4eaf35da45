import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspaces.js";

/** Builds a workspace and those that it needs, in a fresh clone too. */
export function build(name) {
  // npm hands its options on to scripts, and these are meant for the outer command alone.
  const outer = /^npm_config_(global|location|prefix|dry_run|json|workspaces?)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([key]) => !outer.test(key)));
  // Output goes to stderr, since `npm pack` prints its result on stdout.
  const npm = (...args) => execFileSync("npm", args, { cwd: ROOT, env, stdio: ["ignore", 2, 2] });
  if (!existsSync(join(ROOT, "node_modules/.bin/turbo"))) npm("ci", "--include=dev");
  npm("run", "build", "--", `--filter=${name}`);
}
