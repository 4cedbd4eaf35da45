import {
  FEATURES,
  isChangeHeld,
  isInUse,
  proposedWeightOf,
  RESERVED_FEATURES,
  type Weights,
  weightOf,
} from "@stillme/ml/core";
import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from "type-graphql";
import { z } from "zod";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput, shortText } from "../api/inputs.js";
import { newestFirst, PageArgs } from "../api/paging.js";
import type { UserRow } from "../users/user.entity.js";
import { requireUser } from "../users/users.service.js";
import { User } from "../users/users.types.js";
import { requirePin, setPin } from "./pin.js";
import { type FeatureWeightsRow, WeightChangeRow } from "./weights.entity.js";
import { agreeToWeights, proposeRanking, readWeights } from "./weights.service.js";
import {
  AgreeToWeightsInput,
  type FeatureWeight,
  FeatureWeights,
  RankFeaturesInput,
  SetWeightsPinInput,
  WeightChangeConnection,
} from "./weights.types.js";

const newPin = z.string().min(4).max(64);
const ranking = z
  .array(z.enum(FEATURES))
  .refine((features) => new Set(features).size === features.length, "names a feature twice")
  .refine(
    (features) => !features.some((each) => RESERVED_FEATURES.includes(each)),
    "names a reserved feature",
  );

@Resolver(() => User)
export class WeightsResolver {
  @Allow("SESSIONS")
  @Mutation(() => FeatureWeights, {
    description: "Proposes weights of 1 / rank. They are held until the user agrees.",
  })
  async rankFeatures(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The ranking." }) input: RankFeaturesInput,
  ) {
    const features = parseInput(ranking, input.ranking, "ranking");
    const userId = await userIdOf(context, input);
    return present(await context.inTenant((tx) => proposeRanking(tx, userId, features)));
  }

  @Allow("SESSIONS")
  @Mutation(() => FeatureWeights, {
    description: "Lets the held change take effect, and trains the user's models again.",
  })
  async agreeToWeights(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The agreement." }) input: AgreeToWeightsInput,
  ) {
    const userId = await userIdOf(context, input);
    if (input.pin != null) await requirePin(context, userId, input.pin);
    return present(await context.inTenant((tx) => agreeToWeights(tx, userId, input.revision)));
  }

  @Allow("SESSIONS")
  @Mutation(() => FeatureWeights, {
    description: "Sets the PIN with which a user agrees to changes of weights.",
  })
  async setWeightsPin(
    @Ctx() context: RequestContext,
    @Arg("input", { description: "The PIN." }) input: SetWeightsPinInput,
  ) {
    const pin = parseInput(newPin, input.pin, "pin");
    const userId = await userIdOf(context, input);
    if (input.currentPin != null) await requirePin(context, userId, input.currentPin);
    return present(await setPin(context, userId, pin));
  }

  @FieldResolver(() => FeatureWeights, { description: "How much each feature counts for them." })
  async featureWeights(@Root() user: UserRow, @Ctx() context: RequestContext) {
    return present(await context.inTenant((tx) => readWeights(tx, user.id)));
  }

  @FieldResolver(() => WeightChangeConnection, {
    description: "How their weights came about, newest first.",
  })
  async weightHistory(
    @Root() { id: userId }: UserRow,
    @Ctx() context: RequestContext,
    @Args(() => PageArgs) page: PageArgs,
  ) {
    const { nodes, pageInfo } = await context.inTenant((tx) =>
      newestFirst(tx.manager, WeightChangeRow, page, { userId }),
    );
    return {
      nodes: nodes.map((change) => ({ ...change, features: listFeatures(change.weights) })),
      pageInfo,
    };
  }
}

async function userIdOf(context: RequestContext, { user }: { user: string }): Promise<string> {
  return (await context.inTenant((tx) => requireUser(tx, parseInput(shortText, user, "user")))).id;
}

function present({ weights, revision, pinHash }: FeatureWeightsRow): FeatureWeights {
  return {
    features: listFeatures(weights),
    changeHeld: isChangeHeld(weights),
    revision,
    hasPin: pinHash !== null,
  };
}

function listFeatures(weights: Weights): FeatureWeight[] {
  return FEATURES.map((feature) => ({
    feature,
    weight: weightOf(weights, feature),
    proposedWeight: proposedWeightOf(weights, feature),
    measured: weights.measured[feature] ?? null,
    inUse: isInUse(weights, feature),
    reserved: RESERVED_FEATURES.includes(feature),
  }));
}
