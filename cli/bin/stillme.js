#!/usr/bin/env node
import { existsSync } from "node:fs";

// The `stillme` package holds this workspace as a copy, which packaging/stillme.js makes.
const isPackaged = !existsSync(new URL("../package.json", import.meta.url));
await import(isPackaged ? "../../dist/node_modules/@stillme/cli/dist/main.js" : "../dist/main.js");
