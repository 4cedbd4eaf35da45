import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import serveStatic from "@fastify/static";
import type { FastifyInstance, FastifyReply } from "fastify";

const NOT_FOUND_PAGE = "404.html";

/** Serves the console's static export: each page at its path, and the files that pages load. */
export async function serveConsole(
  app: FastifyInstance,
  folder: string,
  isServed = (_path: string) => true,
): Promise<void> {
  const names = await readdir(folder, { recursive: true });
  for (const name of names.filter((each) => each.endsWith(".html"))) {
    const html = await readFile(join(folder, name), "utf8");
    const headers = headersFor(html);
    const send = (reply: FastifyReply) => reply.headers(headers).send(html);
    const path = `/${name.replace(/(^index)?\.html$/, "")}`;
    if (name === NOT_FOUND_PAGE) app.setNotFoundHandler((_, reply) => send(reply.status(404)));
    else if (isServed(path)) app.get(path, (_, reply) => send(reply));
  }
  await app.register(serveStatic, {
    root: folder,
    index: false,
    cacheControl: false,
    allowedPath: (path) => !path.endsWith(".html"),
  });
  app.addHook("onSend", async ({ url }, reply) => {
    // Their names hold a hash of their content.
    if (url.startsWith("/_next/static/") && reply.statusCode === 200)
      reply.header("cache-control", "public, max-age=31536000, immutable");
  });
}

/** A page may run its own inline scripts and no others, and reach no other origin. */
function headersFor(html: string): Record<string, string> {
  const hashes = [...html.matchAll(/<script[^>]*>(.*?)<\/script>/gs)]
    .flatMap(([, code]) => code || [])
    .map((code) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`);
  const policy = [
    "default-src 'self'",
    `script-src 'self' ${hashes.join(" ")}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": policy.join("; "),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
  };
}
