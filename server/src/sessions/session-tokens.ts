import { errors, jwtVerify, SignJWT } from "jose";
import { LRUCache } from "lru-cache";
import { ApiError } from "../errors.js";
import { TOKEN_LIFETIME_MS } from "../limits.js";

export interface TokenClaims {
  tenantId: string;
  sessionId: string;
  expiresAt: number;
}

/** Signed, so that a batch needs no look-up to be let in. Its session is checked when it commits. */
export class SessionTokens {
  readonly #secret: Uint8Array;
  readonly #verified = new LRUCache<string, TokenClaims>({ max: 20_000 });

  constructor(secret: Uint8Array) {
    this.#secret = secret;
  }

  async issue(tenantId: string, sessionId: string, now: number) {
    const expiry = Math.floor((now + TOKEN_LIFETIME_MS) / 1000);
    const token = await new SignJWT({ tid: tenantId })
      .setProtectedHeader({ alg: "HS256" })
      .setSubject(sessionId)
      .setExpirationTime(expiry)
      .sign(this.#secret);
    return { token, tokenExpiresAt: new Date(1000 * expiry) };
  }

  /** Null for anything but a token of ours. */
  async verify(token: string, now: number): Promise<TokenClaims | null> {
    const known = this.#verified.get(token);
    if (known && now < known.expiresAt) return known;
    try {
      const { payload } = await jwtVerify<{ tid: string; sub: string; exp: number }>(
        token,
        this.#secret,
        { algorithms: ["HS256"], currentDate: new Date(now) },
      );
      const claims = {
        tenantId: payload.tid,
        sessionId: payload.sub,
        expiresAt: 1000 * payload.exp,
      };
      this.#verified.set(token, claims);
      return claims;
    } catch (error) {
      if (error instanceof errors.JWTExpired) throw tokenExpired();
      return null;
    }
  }
}

export function tokenExpired(): ApiError {
  return new ApiError("TOKEN_EXPIRED", "The token has expired. The backend can renew it.");
}
