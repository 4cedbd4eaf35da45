import { setMaxListeners } from "node:events";
import { topicOf } from "../database/wakeups.js";
import { announce } from "../operations/announce.js";
import type { Services } from "../services.js";
import { TenantRow } from "../tenants/tenant.entity.js";
import { type Claim, claimDeliveries, recordAttempts } from "./deliveries.js";
import { Sender } from "./sender.js";
import { type Attempt, WebhookEndpointRow } from "./webhooks.entity.js";

const ENDPOINTS_TOPIC = "webhook-endpoints";
/** Wake-ups bring the work. Looking anyway finds what a process left behind when it died. */
const LOOK_AGAIN_MS = 60_000;
const AFTER_FAULT_MS = 2_000;

/** Tells every process that a tenant's endpoints or deliveries were changed through the API. */
export function announceWebhooks(services: Services, tenantId: string): Promise<void> {
  return announce(services, [ENDPOINTS_TOPIC, topicOf.tenant(tenantId)]);
}

/** Delivers until it is closed. Each endpoint has its own loop, so a slow one holds up no other. */
export class Dispatcher {
  readonly #services: Services;
  readonly #sender: Sender;
  readonly #stop = new AbortController();
  readonly #loops = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  readonly #watching: Promise<void>;

  constructor(services: Services) {
    this.#services = services;
    this.#sender = new Sender(services.config.webhookNetworks);
    this.#watching = this.#repeat(ENDPOINTS_TOPIC, this.#stop.signal, () => this.#findEndpoints());
  }

  /** Running attempts are cut short, and left to another process. */
  async close(): Promise<void> {
    this.#stop.abort();
    await this.#watching;
    const loops = [...this.#loops.values()];
    for (const { stop } of loops) stop.abort();
    await Promise.all(loops.map(({ ended }) => ended));
    this.#sender.close();
  }

  /** `step` gives the time for which to wait, unless the topic is woken sooner. */
  async #repeat(topic: string, stop: AbortSignal, step: () => Promise<number>): Promise<void> {
    const wait = this.#services.wakeups.listen([topic], stop);
    while (!stop.aborted) {
      const waitMs = await step().catch((err) => {
        this.#services.logger.error({ err }, "delivering webhooks failed");
        return AFTER_FAULT_MS;
      });
      if (waitMs > 0) await wait(Math.min(waitMs, LOOK_AGAIN_MS));
    }
  }

  async #findEndpoints(): Promise<number> {
    const { dataSource, database } = this.#services;
    const active = new Set<string>();
    for (const { id: tenantId } of await dataSource.manager.find(TenantRow)) {
      if (this.#stop.signal.aborted) return 0;
      const endpoints = await database.inTenant(tenantId, (tx) =>
        tx.manager.findBy(WebhookEndpointRow, { status: "ACTIVE" }),
      );
      for (const { id } of endpoints) {
        active.add(id);
        if (this.#loops.has(id)) continue;
        const stop = new AbortController();
        setMaxListeners(0, stop.signal);
        const deliver = () => this.#deliverDue(tenantId, id, stop.signal);
        const ended = this.#repeat(topicOf.tenant(tenantId), stop.signal, deliver);
        this.#loops.set(id, { stop, ended });
      }
    }
    for (const [id, { stop, ended }] of this.#loops) {
      if (active.has(id)) continue;
      stop.abort();
      await ended;
      this.#loops.delete(id);
    }
    return LOOK_AGAIN_MS;
  }

  async #deliverDue(tenantId: string, endpointId: string, stop: AbortSignal): Promise<number> {
    const { database, keyring, clock } = this.#services;
    const due = await database.inTenant(tenantId, (tx) => claimDeliveries(tx, keyring, endpointId));
    if (due?.claims.length) {
      const outcomes = await Promise.all(
        due.claims.map(async (claim) => ({ ...claim, attempt: await this.#attempt(claim, stop) })),
      );
      await database.inTenant(tenantId, (tx) => recordAttempts(tx, endpointId, outcomes));
    }
    return due?.dueAt ? due.dueAt.getTime() - clock() : LOOK_AGAIN_MS;
  }

  async #attempt({ message }: Claim, stop: AbortSignal): Promise<Attempt | null> {
    const at = this.#services.clock();
    const started = performance.now();
    const result = await this.#sender.post(message, stop).then(
      (status) => ({ responseStatus: status, error: describeStatus(status) }),
      (error: NodeJS.ErrnoException) => ({ responseStatus: null, error: describeFailure(error) }),
    );
    if (result.responseStatus === null && stop.aborted) return null;
    this.#services.metrics.webhookAttempts.inc({ outcome: result.error ? "failed" : "delivered" });
    return { at, durationMs: Math.round(performance.now() - started), ...result };
  }
}

function describeStatus(status: number): string | null {
  if (status >= 200 && status < 300) return null;
  const redirect = status >= 300 && status < 400 ? " Redirects are not followed." : "";
  return `The receiver answered ${status}.${redirect}`;
}

/** The system's own message would tell the tenant what a name resolves to inside the network. */
function describeFailure({ code, message }: NodeJS.ErrnoException): string {
  return code ? `The request failed with ${code}.` : message;
}
