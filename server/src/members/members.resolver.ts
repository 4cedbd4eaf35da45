import { Arg, Args, Ctx, Mutation, Query, Resolver } from "type-graphql";
import { emailAddress } from "../accounts/accounts.service.js";
import { Account, ProofArgs } from "../accounts/accounts.types.js";
import { signIn } from "../accounts/sign-ins.js";
import { Allow } from "../api/access.js";
import type { RequestContext } from "../api/context.js";
import { parseInput } from "../api/inputs.js";
import { Audit } from "../audit/audit-log.js";
import { acceptInvitation, invite, listInvitations, readOffer } from "./invitations.js";
import { InvitationRow, type Role } from "./member.entity.js";
import { changeRole, listMembers, removeMember } from "./members.service.js";
import { Invitation, InvitationOffer, Member, RoleEnum } from "./members.types.js";

const EMAIL = { description: "The person's address." };
const ROLE = { description: "Their role in this tenant." };
const TOKEN = { description: "What follows the # in the link." };

const parseEmail = (email: string) => parseInput(emailAddress, email, "email");

@Resolver()
export class MembersResolver {
  @Allow("ADMIN")
  @Query(() => [Member], { description: "The tenant's members, by address." })
  members(@Ctx() context: RequestContext) {
    return context.inTenant(listMembers);
  }

  @Allow("ADMIN")
  @Audit("email", "role")
  @Mutation(() => Member, { description: "Changes a member's role, from their next request on." })
  changeRole(
    @Ctx() context: RequestContext,
    @Arg("email", EMAIL) email: string,
    @Arg("role", () => RoleEnum, ROLE) role: Role,
  ) {
    return context.inTenant((tx) => changeRole(tx, parseEmail(email), role));
  }

  @Allow("ADMIN")
  @Audit("email")
  @Mutation(() => Member, { description: "Takes a member out of the tenant at once." })
  removeMember(@Ctx() context: RequestContext, @Arg("email", EMAIL) email: string) {
    return context.inTenant((tx) => removeMember(tx, parseEmail(email)));
  }

  @Allow("ADMIN")
  @Query(() => [Invitation], { description: "The open invitations, oldest first." })
  invitations(@Ctx() context: RequestContext) {
    return context.inTenant(listInvitations);
  }

  @Allow("ADMIN")
  @Audit("email", "role")
  @Mutation(() => String, {
    description: "The console's path at which this person can join, once, for a week.",
  })
  inviteMember(
    @Ctx() context: RequestContext,
    @Arg("email", EMAIL) email: string,
    @Arg("role", () => RoleEnum, ROLE) role: Role,
  ) {
    return context.inTenant((tx) => invite(tx, parseEmail(email), role));
  }

  @Allow("ADMIN")
  @Audit("email")
  @Mutation(() => Boolean, { description: "Ends an invitation. False if there was none." })
  revokeInvitation(@Ctx() context: RequestContext, @Arg("email", EMAIL) email: string) {
    return context.inTenant(async ({ manager }) =>
      Boolean((await manager.delete(InvitationRow, { email: parseEmail(email) })).affected),
    );
  }

  @Allow("visitor")
  @Query(() => InvitationOffer, { description: "What an invitation's link offers." })
  invitation(@Ctx() { api }: RequestContext, @Arg("token", TOKEN) token: string) {
    return readOffer(api, token);
  }

  @Allow("visitor")
  @Mutation(() => Account, {
    description: "Joins a tenant and signs in. For a new account, this sets the password.",
  })
  async acceptInvitation(
    @Ctx() context: RequestContext,
    @Arg("token", TOKEN) token: string,
    @Args(() => ProofArgs) proof: ProofArgs,
  ) {
    return signIn(context, await acceptInvitation(context.api, token, proof));
  }
}
