// Between a file's bytes and the text that is edited.
import { decodeText } from '../../../format.ts';
import type { KeptDraft } from './browser-store.ts';
import { hunksBetween, linesIn, patched } from './merging.ts';

/** Plans in these forms may be binary or in any encoding, so they go to their readers as bytes and never to the text pane. */
export const isBinaryFile = (path: string): boolean =>
  /\.(png|jpe?g|glb|gltf|bin|dxf|ifc|ifczip|svg|tmx|tsx|snapshot)$/i.test(path);

/** With the line ends that the editor uses. Bytes that fit no letter become U+FFFD. */
export const textIn = (bytes: Uint8Array): string => decodeText(bytes, '', 'utf-8');

export const hasCrLf = (bytes: Uint8Array): boolean => bytes.includes('\r'.charCodeAt(0));

const UTF_16: Partial<Record<string, string>> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** A file keeps the encoding and the byte order mark of its `stored` form, and each unchanged line keeps its end. */
export function bytesOf(file: KeptDraft, stored: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  const encoding = UTF_16[stored.subarray(0, 2).join()];
  const [, mark, old] = /^(\uFEFF?)(.*)/s.exec(new TextDecoder(encoding, { ignoreBOM: true }).decode(stored))!;
  const ended = (line: string): string => (file.hasCrLf ? line.replace('\n', '\r\n') : line);
  const hunks = hunksBetween(textIn(stored), file.text).map((hunk) => ({ ...hunk, lines: hunk.lines.map(ended) }));
  const oldLines = linesIn(old).flatMap((line) => line.split(/(?<=\r)(?=[^\n])/));
  const whole = mark + patched(oldLines, hunks);
  if (!encoding) return new TextEncoder().encode(whole);
  const units = new DataView(new ArrayBuffer(2 * whole.length));
  for (let i = 0; i < whole.length; i++) units.setUint16(2 * i, whole.charCodeAt(i), encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}
