import { Encoder } from "cbor-x";

const cbor = new Encoder({ useRecords: false, mapsAsObjects: true, tagUint8Array: false });

export interface ByteFormat<T> {
  encode(value: T): Uint8Array;
  decode(bytes: Uint8Array): T;
}

/** A version byte, then CBOR. Raise the version when the shape or meaning of `T` changes. */
export function byteFormat<T>(name: string, version: number): ByteFormat<T> {
  return {
    encode(value) {
      const body = cbor.encode(value);
      const bytes = new Uint8Array(1 + body.length);
      bytes[0] = version;
      bytes.set(body, 1);
      return bytes;
    },
    decode(bytes) {
      if (bytes[0] !== version) {
        throw new RangeError(`${name} has version ${bytes[0]}; expected ${version}`);
      }
      return cbor.decode(bytes.subarray(1));
    },
  };
}
