import { MOTION_COLUMNS, type Motion, packSamples, unpackSamples } from "@stillme/schema";
import { SUBMIT } from "../../../sdk/dist/core/submit.js";
import { BATCH_MS } from "./people.thread.js";

const STORE = `mutation ($sessionId: ID!, $samples: [Sample!]!) {
  storeWindow(sessionId: $sessionId, samples: $samples)
}`;
/** In m/s². Enough that no stretch of samples is a copy of an earlier one. */
const NOISE = 0.05;

export interface Call {
  phone: Phone;
  body: Buffer;
}

/** One session's phone. It goes round its walk, with fresh sensor noise each time. */
export class Phone {
  #sequence = 0;

  constructor(
    readonly sessionId: string,
    readonly token: string,
    /** Give it someone else's, and the phone is stolen. */
    public walk: Uint8Array[],
  ) {}

  /** The next batch, as the SDK sends it. */
  submit(): Call {
    const motion = this.#motion(this.#sequence++);
    const packed = Buffer.from(packSamples({ motion })).toString("base64");
    return this.#call(SUBMIT, { input: { stream: "app", sequence: this.#sequence, packed } });
  }

  /** A batch for the stock server, with no more digits than a packed one keeps. */
  store(): Call {
    const motion = this.#motion(0);
    const samples = Array.from(motion.t, (t, row) => ({
      t,
      ...Object.fromEntries(
        MOTION_COLUMNS.map(({ name }) => [name, Number(motion[name]?.[row].toFixed(3))]),
      ),
    }));
    return this.#call(STORE, { sessionId: this.sessionId, samples });
  }

  #motion(index: number): Motion {
    const place = index % this.walk.length;
    const motion = unpackSamples(this.walk[place]).motion as Motion;
    for (let row = 0; row < motion.t.length; row++) {
      motion.t[row] += (index - place) * BATCH_MS;
      for (const axis of [motion.ax, motion.ay, motion.az])
        axis[row] += NOISE * (Math.random() - 0.5);
    }
    return motion;
  }

  #call(query: string, variables: object): Call {
    return { phone: this, body: Buffer.from(JSON.stringify({ query, variables })) };
  }
}

/** Each phone's next batches, in the order in which they would arrive. */
export function submitInTurn(phones: Phone[], turns: number): Call[] {
  return Array.from({ length: turns }, () => phones.map((phone) => phone.submit())).flat();
}
