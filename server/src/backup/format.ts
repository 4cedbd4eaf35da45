import { randomBytes } from "node:crypto";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { MasterSecrets } from "../crypto/master-key.js";
import { placeOf } from "../crypto/places.js";

// A file is the magic text, a version byte, the master key's fingerprint and a random id, and then
// frames: a length in 4 bytes, and gzipped JSON that is sealed under the id and the frame's number.
// So a frame that is changed, moved, or taken from another backup does not open.

const MAGIC = Buffer.from("STILLME BACKUP\n");
const FORMAT_VERSION = 1;
const FINGERPRINT_BYTES = 32;
const ID_BYTES = 16;
const MAX_FRAME_BYTES = 256 * 1024 * 1024;

export interface Manifest {
  kind: "manifest";
  createdAt: string;
  migrations: string[];
}

export interface Rows {
  kind: "rows";
  table: string;
  /** Null for a table of no tenant. */
  tenantId: string | null;
  columns: string[];
  /** Each value as PostgreSQL writes it in text. */
  rows: (string | null)[][];
}

export type Frame = Manifest | Rows;

export interface BackupSummary {
  createdAt: string;
  tenants: number;
  rows: number;
}

/** Adds a frame to what has been counted so far. */
export function count(summary: BackupSummary, { table, rows }: Rows): void {
  summary.rows += rows.length;
  if (table === "tenants") summary.tenants += rows.length;
}

export async function* encodeBackup(
  frames: AsyncIterable<Frame>,
  { backups, fingerprint }: MasterSecrets,
): AsyncGenerator<Buffer> {
  const id = randomBytes(ID_BYTES);
  let number = 0;
  const encode = async (frame: Frame | null) => {
    const packed = await promisify(gzip)(JSON.stringify(frame), { level: 1 });
    const sealed = backups.seal(packed, placeOf.backupFrame(id.toString("hex"), number++));
    const length = Buffer.alloc(4);
    length.writeUInt32BE(sealed.length);
    return Buffer.concat([length, sealed]);
  };
  yield Buffer.concat([MAGIC, Buffer.of(FORMAT_VERSION), fingerprint, id]);
  for await (const frame of frames) yield await encode(frame);
  // The end is a frame too, so a file that was cut between two is noticed.
  yield await encode(null);
}

export async function* decodeBackup(
  input: Readable,
  { backups, fingerprint }: MasterSecrets,
): AsyncGenerator<Frame> {
  const read = readerOf(input);
  if (!(await read(MAGIC.length)).equals(MAGIC)) throw new Error("This is not a Stillme backup.");
  const version = (await read(1)).readUInt8();
  if (version !== FORMAT_VERSION) {
    throw new Error(`The backup has format ${version}. Restore it with a newer Stillme.`);
  }
  if (!(await read(FINGERPRINT_BYTES)).equals(fingerprint)) {
    throw new Error("The backup was made under another master key. Set STILLME_MASTER_KEY to it.");
  }
  const id = (await read(ID_BYTES)).toString("hex");
  for (let number = 0; ; number++) {
    const damaged = () => new Error(`The backup is damaged in its part ${number + 1}.`);
    const length = (await read(4)).readUInt32BE();
    if (length > MAX_FRAME_BYTES) throw damaged();
    const sealed = await read(length);
    let packed: Buffer;
    try {
      packed = backups.open(sealed, placeOf.backupFrame(id, number));
    } catch {
      throw damaged();
    }
    const frame: Frame | null = JSON.parse((await promisify(gunzip)(packed)).toString());
    if (!frame) return;
    yield frame;
  }
}

/** Gives a function that reads exactly so many bytes. */
function readerOf(input: Readable): (length: number) => Promise<Buffer> {
  const chunks = input[Symbol.asyncIterator]();
  let rest: Buffer = Buffer.alloc(0);
  return async (length) => {
    const parts = [rest];
    for (let have = rest.length; have < length; ) {
      const { value, done } = await chunks.next();
      if (done) throw new Error("The backup is incomplete: it ends too early.");
      parts.push(value);
      have += value.length;
    }
    const bytes = parts.length === 1 ? rest : Buffer.concat(parts);
    rest = bytes.subarray(length);
    return bytes.subarray(0, length);
  };
}
