// The snapshot file: a header, then any plain data as CBOR in a gzip stream. It needs nothing from Node.
import { Encoder } from 'cbor-x/index-no-eval';
import { refuse } from '../../engine/core/input/input-error.ts';
import { laterFormat } from '../../engine/core/input/causes.ts';

export const SIGNATURE = new TextEncoder().encode('throngway snapshot\n');

/** Of the container. The state inside has a `format` of its own. */
const VERSION = 1;

/** After the signature come three little-endian 32-bit numbers: the version, and the data's length packed and unpacked. */
const [VERSION_AT, PACKED_AT, UNPACKED_AT, HEADER] = [0, 4, 8, 12].map((offset) => SIGNATURE.length + offset);

export const MOST_SNAPSHOT_BYTES = 2_000_000_000;

/** Streams take the data in pieces, so that none of them has to copy it whole. */
const PIECE = 1 << 20;

/** The library documents `useBuffer`, and its types leave it out. */
type Codec = Encoder & { useBuffer(bytes: Uint8Array): void };

/** The records extension writes the keys of like objects once. */
const codec = (): Codec => new Encoder({ useRecords: true, tagUint8Array: true, copyBuffers: true }) as Codec;

export const isSnapshot = (start: Uint8Array): boolean => SIGNATURE.every((byte, i) => start[i] === byte);

async function pour(
  bytes: Uint8Array,
  through: CompressionStream | DecompressionStream,
  take: (piece: Uint8Array) => void,
): Promise<void> {
  let at = 0;
  const pieces = new ReadableStream({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.subarray(at, (at += PIECE))) : stream.close()),
  });
  await pieces.pipeThrough(through).pipeTo(new WritableStream({ write: take }));
}

export async function pack(data: object): Promise<Uint8Array<ArrayBuffer>> {
  const encoder = codec();
  const plain = encoder.encode(data);
  // It would otherwise hold on to its working memory for good. In Node it needs a Buffer, which this copy is there.
  encoder.useBuffer(Uint8Array.prototype.slice.call(plain, 0, PIECE));
  if (plain.length > MOST_SNAPSHOT_BYTES) throw new RangeError('This state is too large for a snapshot file.');
  const pieces: Uint8Array[] = [];
  await pour(plain, new CompressionStream('gzip'), (piece) => pieces.push(piece));
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, HEADER));
  const header = new DataView(bytes.buffer);
  bytes.set(SIGNATURE);
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(PACKED_AT, bytes.length - HEADER, true);
  header.setUint32(UNPACKED_AT, plain.length, true);
  let at = HEADER;
  for (const piece of pieces) bytes.set(piece, (at += piece.length) - piece.length);
  return bytes;
}

const damaged = (how: string): never => refuse([], { code: 'damaged-snapshot', data: { how } });

/** Throws an `InputError` if the bytes are not a whole snapshot. The checksum is gzip's CRC-32. */
export async function unpack(bytes: Uint8Array): Promise<unknown> {
  if (!isSnapshot(bytes)) refuse([], 'this is not a snapshot, or its start is damaged');
  if (bytes.length < HEADER) damaged('it has been cut short');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const [version, packed, unpacked] = [VERSION_AT, PACKED_AT, UNPACKED_AT].map((at) => header.getUint32(at, true));
  if (version !== VERSION) refuse([], laterFormat(VERSION));
  if (bytes.length !== HEADER + packed)
    damaged(`it has ${bytes.length} bytes, and was written with ${HEADER + packed}`);
  if (unpacked > MOST_SNAPSHOT_BYTES) damaged('it claims to hold more than any can');
  const plain = new Uint8Array(unpacked);
  let at = 0;
  try {
    const take = (piece: Uint8Array): void => plain.set(piece, (at += piece.length) - piece.length);
    await pour(bytes.subarray(HEADER), new DecompressionStream('gzip'), take);
    if (at === unpacked) return codec().decode(plain);
  } catch {
    // Refused below: which byte tripped which decoder is of no use to anyone.
  }
  return damaged('its contents do not match their checksum');
}
