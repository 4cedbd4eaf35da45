import { Secret, TOTP } from "otpauth";
import { IsNull, LessThan, Or } from "typeorm";
import { placeOf } from "../crypto/places.js";
import { ApiError } from "../errors.js";
import type { Services } from "../services.js";
import { MemberRow } from "./account.entity.js";

export const NO_SECOND_FACTOR = { sealedTotpSecret: null, lastTotpStep: null };

export function hasSecondFactor(member: MemberRow): boolean {
  return member.lastTotpStep !== null;
}

/** Stores a new secret, which counts once {@link useCode} has accepted a code from it. */
export async function proposeSecret({ dataSource, secrets }: Services, { id, email }: MemberRow) {
  const secret = new Secret();
  const sealedTotpSecret = secrets.wrapping.seal(secret.bytes, placeOf.totpSecret(id));
  await dataSource.manager.update(MemberRow, { id }, { sealedTotpSecret, lastTotpStep: null });
  const uri = new TOTP({ issuer: "Stillme", label: email, secret }).toString();
  return { secret: secret.base32, uri };
}

/** Accepts a code of RFC 6238, a step early or late, and each only once. */
export async function useCode(services: Services, member: MemberRow, code: string): Promise<void> {
  const { id, sealedTotpSecret } = member;
  const step = sealedTotpSecret && stepOf(services, id, sealedTotpSecret, code);
  if (step) {
    const { affected } = await services.dataSource.manager.update(
      MemberRow,
      { id, sealedTotpSecret, lastTotpStep: Or(IsNull(), LessThan(step)) },
      { lastTotpStep: step },
    );
    if (affected) return;
  }
  throw new ApiError("CODE_WRONG", "The code is wrong or was used already.", { field: "code" });
}

function stepOf({ secrets, clock }: Services, memberId: string, sealed: Buffer, code: string) {
  const bytes = secrets.wrapping.open(sealed, placeOf.totpSecret(memberId));
  const totp = new TOTP({ secret: Secret.fromHex(bytes.toString("hex")) });
  // Authenticator apps show a code in two groups.
  const token = code.replace(/\s/g, "");
  const timestamp = clock();
  const drift = /^\d+$/.test(token) ? totp.validate({ token, timestamp, window: 1 }) : null;
  return drift === null ? null : totp.counter({ timestamp }) + drift;
}
