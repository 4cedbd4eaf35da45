import { resolve } from "node:path";
import type { Budget } from "@stillme/ml/deep";
import { BACKEND_NAMES, type BackendName } from "@stillme/ml/deep/names";
import { z } from "zod";
import { isNetwork } from "./webhooks/addresses.js";

const operationsPerWindow = z.coerce.number().int().positive();
const days = z.coerce.number().int().min(1).max(36_500);

const environmentSchema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgres://")
    .refine(isDatabaseUrl, "is no URL: percent-encode signs such as / and # in the password")
    .optional(),
  STILLME_MASTER_KEY: z.string().optional(),
  STILLME_LOG_LEVEL: z.enum(["debug", "info", "warn", "error", "silent"]).default("info"),
  STILLME_BACKEND: z.enum(BACKEND_NAMES).optional(),
  STILLME_TOKEN_RATE_LIMIT: operationsPerWindow.default(500),
  STILLME_KEY_RATE_LIMIT: operationsPerWindow.default(20_000),
  STILLME_WEBHOOK_NETWORKS: z
    .string()
    .transform((text) => text.split(",").map((network) => network.trim()))
    .refine((networks) => networks.every(isNetwork), "must be networks such as 10.1.0.0/16")
    .default([]),
  STILLME_HISTORY_DAYS: days.default(365),
  STILLME_INACTIVE_USER_DAYS: days.optional(),
});

/** What the commands, the networks and the tests read for themselves. */
const READ_ELSEWHERE =
  /^STILLME_(DATA|URL|KEY|HOST|PUBLIC_(HOST|PORT)|MONITOR_PORT|NEW_MASTER_KEY|GPU_MEMORY_GB|TEST_\w+)$/;

export interface Config {
  /** Without it, the embedded database in `dataFolder` is used. */
  databaseUrl?: string;
  dataFolder: string;
  masterKey?: string;
  logLevel: string;
  /** Without a backend, the best at hand is used. A budget replaces each family's own. */
  networks: { backend?: BackendName; budget?: Partial<Budget> };
  /** Operations in each rate window. */
  rateLimits: { token: number; key: number };
  /** Where webhooks may go besides public addresses. */
  webhookNetworks: string[];
  retention: { historyDays: number; inactiveUserDays?: number };
  /** Variables that look like ours and that nothing reads. */
  unknownSettings: string[];
}

export function readConfig(dataFolder: string, environment = process.env): Config {
  const given = Object.entries(environment).filter(([, value]) => value !== "");
  const { data, error } = environmentSchema.safeParse(Object.fromEntries(given));
  if (error) {
    throw new Error(error.issues.map(({ path, message }) => `${path}: ${message}`).join("; "));
  }
  return {
    databaseUrl: data.DATABASE_URL,
    dataFolder: resolve(dataFolder),
    masterKey: data.STILLME_MASTER_KEY,
    logLevel: data.STILLME_LOG_LEVEL,
    networks: { backend: data.STILLME_BACKEND },
    rateLimits: { token: data.STILLME_TOKEN_RATE_LIMIT, key: data.STILLME_KEY_RATE_LIMIT },
    webhookNetworks: data.STILLME_WEBHOOK_NETWORKS,
    retention: {
      historyDays: data.STILLME_HISTORY_DAYS,
      inactiveUserDays: data.STILLME_INACTIVE_USER_DAYS,
    },
    unknownSettings: given
      .map(([name]) => name)
      .filter((name) => name.startsWith("STILLME_"))
      .filter((name) => !(name in environmentSchema.shape || READ_ELSEWHERE.test(name))),
  };
}

/** `pg` also takes a URL with no host, for a Unix socket. */
function isDatabaseUrl(text: string): boolean {
  return URL.canParse(text.replace("@/", "@localhost/"));
}
