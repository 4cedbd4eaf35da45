import { Arg, Args, Ctx, Mutation, Query, Resolver } from "type-graphql";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput } from "../api/inputs.js";
import { MemberRow } from "./account.entity.js";
import {
  createResetLink,
  emailAddress,
  proveIdentity,
  resetPassword,
  setUpOperator,
} from "./accounts.service.js";
import { Account, ProofArgs } from "./accounts.types.js";
import { useLink } from "./links.js";
import { newPassword } from "./passwords.js";
import { signIn, signOut } from "./sign-ins.js";

const EMAIL = { description: "The account's address." };
const TOKEN = { description: "What follows the # in the link." };
const NEW_PASSWORD = { description: "At least 12 characters." };

@Resolver()
export class SignInResolver {
  @Allow("visitor")
  @Query(() => Boolean, { description: "Whether the operator has yet to be created." })
  async needsSetup(@Ctx() { api }: RequestContext) {
    return !(await api.dataSource.manager.existsBy(MemberRow, { isOperator: true }));
  }

  @Allow("visitor")
  @Mutation(() => Account, {
    description: "Creates the operator, with the link that the server printed, and signs them in.",
  })
  async setUpOperator(
    @Ctx() context: RequestContext,
    @Arg("token", TOKEN) token: string,
    @Arg("email", EMAIL) email: string,
    @Arg("password", NEW_PASSWORD) password: string,
  ) {
    const credentials = {
      email: parseInput(emailAddress, email, "email"),
      password: parseInput(newPassword, password, "password"),
    };
    return signIn(context, await setUpOperator(context.api, token, credentials));
  }

  @Allow("visitor")
  @Mutation(() => Account, { description: "Signs in for 12 hours, with an HttpOnly cookie." })
  async signIn(
    @Ctx() context: RequestContext,
    @Arg("email", EMAIL) email: string,
    @Args(() => ProofArgs) proof: ProofArgs,
  ) {
    const credentials = { ...proof, email: parseInput(emailAddress, email, "email") };
    return signIn(context, await proveIdentity(context.api, credentials));
  }

  @Allow("visitor")
  @Mutation(() => Account, { description: "Signs in with the one-time link that a demo prints." })
  async enterDemo(@Ctx() context: RequestContext, @Arg("token", TOKEN) token: string) {
    const { dataSource, clock } = context.api;
    const id = await useLink(dataSource.manager, { purpose: "enter", token, now: clock() });
    return signIn(context, await dataSource.manager.findOneByOrFail(MemberRow, { id: id ?? "" }));
  }

  @Allow("member")
  @Mutation(() => Boolean, { description: "Ends this sign-in." })
  async signOut(@Ctx() context: RequestContext) {
    await signOut(context);
    return true;
  }

  // A cookie alone must not lead past the password and the second factor.
  @Allow("operator key")
  @Mutation(() => String, {
    description: "The console's path at which a member can set a new password, once, for a day.",
  })
  createResetLink(@Ctx() { api }: RequestContext, @Arg("email", EMAIL) email: string) {
    return createResetLink(api, email);
  }

  @Allow("visitor")
  @Mutation(() => Account, {
    description: "Sets a password by link. It ends the other sign-ins, and the second factor.",
  })
  async resetPassword(
    @Ctx() context: RequestContext,
    @Arg("token", TOKEN) token: string,
    @Arg("password", NEW_PASSWORD) password: string,
  ) {
    parseInput(newPassword, password, "password");
    return signIn(context, await resetPassword(context.api, token, password));
  }
}
