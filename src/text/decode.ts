// From a file's bytes to its text.
import { getEncoding } from 'encoding-sniffer/sniffer';
import { refuse } from '../engine/core/input/input-error.ts';

export const NOT_UTF8 = 'this is not UTF-8 text: save the file with the encoding UTF-8';

/** By a byte order mark or an XML declaration, and otherwise UTF-8. */
export const encodingOf = (bytes: Uint8Array, codePage?: string): string =>
  getEncoding(bytes, { defaultEncoding: 'utf-8', transportLayerEncodingLabel: codePage });

/**
 * Reads as a browser does. Lines end in `\n`.
 * Bytes that fit no letter are refused, unless the file's format has named its `codePage`.
 */
export function decodeText(bytes: Uint8Array, file: string, codePage?: string): string {
  const encoding = encodingOf(bytes, codePage);
  const decode = (fatal: boolean): string => new TextDecoder(encoding, { fatal }).decode(bytes).replace(/\r\n?/g, '\n');
  try {
    return decode(codePage === undefined);
  } catch {
    const before = decode(false).split('\uFFFD', 1)[0].split('\n');
    return refuse({ file, line: before.length, column: before.at(-1)!.length + 1 }, NOT_UTF8);
  }
}
