// Checks the pages' .graphql files against the schema, and writes them out with their types.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { codegen } from "@graphql-codegen/core";
import * as documentStrings from "@graphql-codegen/typed-document-node";
import * as typescript from "@graphql-codegen/typescript";
import * as operations from "@graphql-codegen/typescript-operations";
import { parse } from "graphql";

const source = new URL("../src/", import.meta.url);
const read = async (path) => parse(await readFile(new URL(path, source), "utf8"));
const paths = (await readdir(source, { recursive: true })).filter((path) =>
  path.endsWith(".graphql"),
);

const text = await codegen({
  filename: "operations.ts",
  schema: await read("../../schema/schema.graphql"),
  documents: await Promise.all(
    paths.sort().map(async (location) => ({ location, document: await read(location) })),
  ),
  plugins: [{ typescript: {} }, { operations: {} }, { documentStrings: {} }],
  pluginMap: { typescript, operations, documentStrings },
  config: {
    documentMode: "string",
    enumsAsTypes: true,
    onlyOperationTypes: true,
    skipTypename: true,
    useTypeImports: true,
    strictScalars: true,
    avoidOptionals: { field: true },
    scalars: { Base64: "string", DateTimeISO: "string" },
  },
});
await writeFile(new URL("api/operations.ts", source), text);
