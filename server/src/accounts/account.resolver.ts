import { Arg, Args, Ctx, FieldResolver, Mutation, Query, Resolver, Root } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput } from "../api/inputs.js";
import { tenantsOf } from "../members/roles.js";
import { MemberRow } from "./account.entity.js";
import { changePassword, proveIdentity } from "./accounts.service.js";
import { Account, ProofArgs, SecondFactorSecret, TenantAccess } from "./accounts.types.js";
import { countAttempt, forgetAttempts } from "./attempts.js";
import { newPassword } from "./passwords.js";
import { hasSecondFactor, NO_SECOND_FACTOR, proposeSecret, useCode } from "./second-factor.js";

@Resolver(() => Account)
export class AccountResolver {
  @Allow("visitor")
  @Query(() => Account, { nullable: true, description: "Who is signed in, if anyone." })
  account(@Ctx() context: RequestContext) {
    return context.caller?.kind === "member" ? ownRow(context) : null;
  }

  @Allow("member")
  @Mutation(() => Boolean, { description: "Changes the password, and ends the other sign-ins." })
  async changePassword(
    @Ctx() { api, member }: RequestContext,
    @Args(() => ProofArgs) proof: ProofArgs,
    @Arg("newPassword", { description: "At least 12 characters." }) password: string,
  ) {
    parseInput(newPassword, password, "newPassword");
    await proveIdentity(api, { ...proof, email: member.email });
    await changePassword(api, member, password);
    api.logger.info({ memberId: member.memberId }, "a member changed their password");
    return true;
  }

  @Allow("member")
  @Mutation(() => SecondFactorSecret, {
    description: "Gives a new secret for an authenticator app, in place of any earlier one.",
  })
  async addSecondFactor(
    @Ctx() { api, member }: RequestContext,
    @Args(() => ProofArgs) proof: ProofArgs,
  ) {
    return proposeSecret(api, await proveIdentity(api, { ...proof, email: member.email }));
  }

  @Allow("member")
  @Mutation(() => Boolean, { description: "Switches the second factor on, with a first code." })
  async confirmSecondFactor(
    @Ctx() context: RequestContext,
    @Arg("code", { description: "From the authenticator app." }) code: string,
  ) {
    const { api, member } = context;
    await countAttempt(api, member.email);
    await useCode(api, await ownRow(context), code);
    await forgetAttempts(api, member.email);
    api.logger.info({ memberId: member.memberId }, "a member switched their second factor on");
    return true;
  }

  @Allow("member")
  @Mutation(() => Boolean, { description: "Switches the second factor off." })
  async removeSecondFactor(
    @Ctx() { api, member }: RequestContext,
    @Args(() => ProofArgs) proof: ProofArgs,
  ) {
    const { id } = await proveIdentity(api, { ...proof, email: member.email });
    await api.dataSource.manager.update(MemberRow, { id }, NO_SECOND_FACTOR);
    api.logger.info({ memberId: id }, "a member switched their second factor off");
    return true;
  }

  @FieldResolver(() => Boolean, { description: "Whether signing in takes a code." })
  hasSecondFactor(@Root() member: MemberRow) {
    return hasSecondFactor(member);
  }

  @FieldResolver(() => [TenantAccess], { description: "The tenants that they can open, by name." })
  tenants(@Root() member: MemberRow, @Ctx() { api }: RequestContext) {
    return tenantsOf(api, member);
  }
}

function ownRow({ api, member }: RequestContext): Promise<MemberRow> {
  return api.dataSource.manager.findOneByOrFail(MemberRow, { id: member.memberId });
}
