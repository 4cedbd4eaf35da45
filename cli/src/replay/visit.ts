import { type RecordingInfo, readRecording } from "@stillme/ml/offline";
import { type Api, cutIntoBatches, shiftSamples, spanOfSamples } from "@stillme/schema";
import { SampleSender, type Stillme } from "@stillme/sdk/node";

/** Keeps a window from spanning two recordings. */
const PAUSE_MS = 2_000;

/** A stretch of each recording, as shares of its length. */
export type Part = [from: number, to: number];

/** One session on a phone, into which recordings are played on sample time. */
export class Visit {
  #clockMs = 0;

  private constructor(
    readonly sessionId: string,
    private readonly sender: SampleSender,
  ) {}

  static async start(stillme: Stillme, url: string, login: Api.StartSessionInput): Promise<Visit> {
    const { token, session } = await stillme.startSession({
      ...login,
      consent: true,
      clock: "SAMPLE",
    });
    const renewToken = async () => (await stillme.renewSessionToken(session.id)).token;
    return new Visit(session.id, new SampleSender({ url, token, renewToken }));
  }

  /** Plays recordings one after another, and gives the session's state after each batch. */
  async *play(
    recordings: RecordingInfo[],
    batchMs: number,
    [from, to]: Part = [0, 1],
  ): AsyncGenerator<Api.SessionState> {
    for (const recording of recordings) {
      const { samples } = await readRecording(recording);
      const span = spanOfSamples(samples);
      if (!span) continue;
      const shifted = shiftSamples(samples, this.#clockMs - span.start);
      this.#clockMs += Math.ceil(span.end - span.start) + PAUSE_MS;
      const batches = [...cutIntoBatches(shifted, batchMs)];
      for (const batch of batches.slice(
        Math.ceil(from * batches.length),
        Math.ceil(to * batches.length),
      )) {
        yield (await this.sender.send(batch)).state;
      }
    }
  }
}
