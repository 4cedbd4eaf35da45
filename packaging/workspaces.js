import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

export function readManifest(workspace) {
  return JSON.parse(readFileSync(join(ROOT, workspace, "package.json"), "utf8"));
}

/**
 * Copies a workspace's built files into a `node_modules` folder that is packed along. No registry
 * has the workspaces, and there they find each other, and their threads' scripts, as they do in the
 * checkout.
 */
export function copyWorkspace(workspace, nodeModules, folder) {
  const { name, version, type, exports, sideEffects } = readManifest(workspace);
  const write = (path, content) => {
    const target = join(nodeModules, name, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content);
  };
  write("package.json", JSON.stringify({ name, version, type, exports, sideEffects }));
  for (const file of readdirSync(join(ROOT, workspace, folder), { recursive: true })) {
    const path = join(ROOT, workspace, folder, file);
    if (/\.(map|tsbuildinfo)$/.test(file) || !statSync(path).isFile()) continue;
    const content = readFileSync(path);
    write(join(folder, file), file.endsWith(".js") ? withoutMapLink(content) : content);
  }
}

function withoutMapLink(script) {
  return script.toString().replace(/^\/\/# sourceMappingURL=.*$/m, "");
}
