import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from "type-graphql";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import { Session } from "../sessions/sessions.types.js";
import { AssessmentRow } from "./assessment.entity.js";
import { assess } from "./assessments.service.js";
import {
  AssessInput,
  Assessment,
  AssessmentConnection,
  AssessmentsArgs,
} from "./assessments.types.js";

const withReference = z.object({ reference: shortText.nullish() });
const withAction = withReference.extend({ action: shortText });

@Resolver(() => Session)
export class AssessmentsResolver {
  @Allow("SESSIONS")
  @Mutation(() => Assessment, {
    description: "Decides on an action, such as a payment, and keeps the answer.",
  })
  assess(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The action." }) input: AssessInput,
  ) {
    parseInput(withAction, input);
    return context.inTenant((tx) => assess(tx, input));
  }

  @Allow("READ")
  @Query(() => AssessmentConnection, {
    name: "assessments",
    description: "The tenant's assessed actions, newest first.",
  })
  search(@Ctx() context: RequestContext, @Args(() => AssessmentsArgs) args: AssessmentsArgs) {
    const { reference } = parseInput(withReference, args);
    return context.inTenant((tx) =>
      newestFirst(tx.manager, AssessmentRow, args, reference ? { reference } : {}),
    );
  }

  @FieldResolver(() => AssessmentConnection, { description: "Its assessed actions, newest first." })
  assessments(
    @Root() { id: sessionId }: Session,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    return context.inTenant((tx) => newestFirst(tx.manager, AssessmentRow, page, { sessionId }));
  }
}
