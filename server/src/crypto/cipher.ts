import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  type KeyObject,
  randomBytes,
} from "node:crypto";

const FORMAT_VERSION = 1;
const SALT_END = 13;
const HEADER_BYTES = 25;
const TAG_BYTES = 16;
const BLOCK_BYTES = 16;

/**
 * AES-256-GCM for everything stored: a version byte, a salt, a nonce, the ciphertext and its tag.
 * The salt gives each record its own key, since one key is safe for only 2^32 random nonces.
 */
export class Cipher {
  readonly #key: KeyObject;

  constructor(key: Uint8Array) {
    this.#key = createSecretKey(key);
  }

  /** `place` names where the bytes are kept, so that they do not open if moved to another row. */
  seal(plain: Uint8Array, place: string): Buffer {
    const header = randomBytes(HEADER_BYTES);
    header[0] = FORMAT_VERSION;
    const cipher = createCipheriv("aes-256-gcm", ...this.#keyAndNonce(header));
    cipher.setAAD(Buffer.from(place));
    return Buffer.concat([header, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  open(sealed: Uint8Array, place: string): Buffer {
    if (sealed[0] !== FORMAT_VERSION) {
      throw new Error(`The sealed bytes of ${place} have the unknown version ${sealed[0]}.`);
    }
    const decipher = createDecipheriv("aes-256-gcm", ...this.#keyAndNonce(sealed));
    decipher.setAAD(Buffer.from(place)).setAuthTag(sealed.subarray(-TAG_BYTES));
    const body = sealed.subarray(HEADER_BYTES, -TAG_BYTES);
    const plain = decipher.update(body);
    // It checks the tag. GCM has no padding, so it adds no bytes.
    decipher.final();
    return plain;
  }

  /** Keyed, so that a stored digest cannot confirm a guess at the bytes. */
  digest(plain: Uint8Array): Buffer {
    return createHmac("sha256", this.#key).update("digest").update(plain).digest();
  }

  /** Keyed stand-ins for many numbers, in one call: each is encrypted as a block, and cut to 64 bits. */
  disguise(numbers: number[]): bigint[] {
    const blocks = Buffer.alloc(BLOCK_BYTES * numbers.length);
    for (const [index, number] of numbers.entries())
      blocks.writeDoubleBE(number, BLOCK_BYTES * index);
    const key = createHmac("sha256", this.#key).update("disguise").digest();
    const encrypted = createCipheriv("aes-256-ecb", key, null).update(blocks);
    return numbers.map((_, index) => encrypted.readBigInt64BE(BLOCK_BYTES * index));
  }

  #keyAndNonce(header: Uint8Array): [Uint8Array, Uint8Array] {
    const key = createHmac("sha256", this.#key).update(header.subarray(0, SALT_END)).digest();
    return [key, header.subarray(SALT_END, HEADER_BYTES)];
  }
}
