import { SampleFormatError } from "./format.js";

const MAX_VARINT_BYTES = 8;

/** Reads what a ByteWriter wrote, and refuses to run past the end. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#position === this.#bytes.length;
  }

  byte(): number {
    this.#require(1);
    return this.#bytes[this.#position++];
  }

  view(size: number): DataView {
    this.#require(size);
    this.#position += size;
    return new DataView(this.#bytes.buffer, this.#bytes.byteOffset + this.#position - size, size);
  }

  varint(): number {
    let value = 0;
    for (let index = 0, scale = 1; index < MAX_VARINT_BYTES; index++, scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new SampleFormatError("packed", "holds a number that is too long");
  }

  signedVarint(): number {
    const value = this.varint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  /** A number of items that take a byte or more each, so a false count allocates nothing. */
  count(): number {
    const count = this.varint();
    this.#require(count);
    return count;
  }

  text(): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.view(this.count()));
  }

  #require(size: number): void {
    if (this.#position + size > this.#bytes.length) {
      throw new SampleFormatError("packed", "ends too early");
    }
  }
}
