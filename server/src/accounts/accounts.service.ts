import { type EntityManager, Not } from "typeorm";
import { v7 as newId } from "uuid";
import { z } from "zod";
import { parseInput, shortText } from "../api/inputs.js";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";
import { AccountLinkRow, MemberRow, SignInRow } from "./account.entity.js";
import { countAttempt, forgetAttempts } from "./attempts.js";
import { createLink, linkInvalid, useLink } from "./links.js";
import { hashPassword, matchesPassword } from "./passwords.js";
import { hasSecondFactor, NO_SECOND_FACTOR, useCode } from "./second-factor.js";

export const emailAddress = shortText
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.unicodeEmail, error: "must be an email address" }));

export interface Credentials {
  email: string;
  password: string;
  code?: string | null;
}

/** Checks a password, and the second factor of a member who has one. */
export async function proveIdentity(
  services: Services,
  { email, password, code }: Credentials,
): Promise<MemberRow> {
  await countAttempt(services, email);
  const member = await services.dataSource.manager.findOneBy(MemberRow, { email });
  if (!(await matchesPassword(password, member?.passwordHash)) || !member) {
    services.logger.warn({ memberId: member?.id }, "a password was wrong");
    throw new ApiError("PASSWORD_WRONG", "The email address or the password is wrong.");
  }
  if (hasSecondFactor(member)) {
    if (!code) throw new ApiError("CODE_REQUIRED", "Enter the code from your authenticator app.");
    await useCode(services, member, code);
  }
  await forgetAttempts(services, email);
  return member;
}

export async function insertMember(
  manager: EntityManager,
  given: Pick<MemberRow, "email" | "passwordHash" | "isOperator" | "createdAt">,
): Promise<MemberRow> {
  const member = { ...given, ...NO_SECOND_FACTOR, id: newId() };
  const insert = manager.createQueryBuilder().insert().into(MemberRow).values(member);
  if ((await insert.orIgnore().returning("id").execute()).raw.length > 0) return member;
  throw new ApiError("MEMBER_EXISTS", "This address has an account already.", { field: "email" });
}

export async function setUpOperator(
  { dataSource, clock }: Services,
  token: string,
  { email, password }: Credentials,
): Promise<MemberRow> {
  const passwordHash = await hashPassword(password);
  return dataSource.transaction(async (manager) => {
    await useLink(manager, { purpose: "setup", token, now: clock() });
    if (await manager.existsBy(MemberRow, { isOperator: true })) throw linkInvalid();
    await manager.delete(AccountLinkRow, { purpose: "setup" });
    const createdAt = new Date(clock());
    return insertMember(manager, { email, passwordHash, isOperator: true, createdAt });
  });
}

export async function createResetLink(services: Services, address: string): Promise<string> {
  const email = parseInput(emailAddress, address, "email");
  const member = await services.dataSource.manager.findOneBy(MemberRow, { email });
  if (!member) throw memberNotFound();
  services.logger.info({ memberId: member.id }, "made a link to reset a password");
  return createLink(services, "reset", member.id);
}

/** Also the way back in after a lost phone, so it takes the second factor off. */
export async function resetPassword(services: Services, token: string, password: string) {
  const passwordHash = await hashPassword(password);
  const member = await services.dataSource.transaction(async (manager) => {
    const id = (await useLink(manager, { purpose: "reset", token, now: services.clock() })) ?? "";
    await manager.update(MemberRow, { id }, { passwordHash, ...NO_SECOND_FACTOR });
    await manager.delete(SignInRow, { memberId: id });
    return manager.findOneByOrFail(MemberRow, { id });
  });
  await forgetAttempts(services, member.email);
  services.logger.info({ memberId: member.id }, "a member reset their password");
  return member;
}

/** Signs the member out everywhere but here. */
export async function changePassword(
  { dataSource }: Services,
  { memberId, signInHash }: { memberId: string; signInHash: Buffer },
  password: string,
): Promise<void> {
  const passwordHash = await hashPassword(password);
  await dataSource.transaction(async (manager) => {
    await manager.update(MemberRow, { id: memberId }, { passwordHash });
    await manager.delete(SignInRow, { memberId, hash: Not(signInHash) });
  });
}

export function memberNotFound(): ApiError {
  return new ApiError("MEMBER_NOT_FOUND", "There is no such member.");
}
