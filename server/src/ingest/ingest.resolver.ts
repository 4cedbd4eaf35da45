import { Arg, Ctx, Mutation, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { presentStatus } from "../sessions/present-session.js";
import { SessionStatus } from "../sessions/session-status.types.js";
import { decodeBatch } from "./decode.js";
import { SubmitSamplesInput } from "./ingest.types.js";

@Resolver()
export class IngestResolver {
  @Allow("phone")
  @Mutation(() => SessionStatus, {
    description:
      "Scores and commits a batch. The same batch again changes nothing and gets the same answer.",
  })
  async submitSamples(
    @Ctx() { api, phone }: RequestContext,
    @Arg("input", { description: "The batch." }) input: SubmitSamplesInput,
  ) {
    const batch = decodeBatch(phone.sessionId, input);
    return presentStatus(await api.batches.submit(phone.tenantId, batch));
  }
}
