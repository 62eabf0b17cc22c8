// A DXF file's letters: its code page, and the codes that stand for letters and formatting in its texts.
import type { PlanFile } from '../plan-file.ts';
import { DOS_PAGES } from './code-pages.generated.ts';

const ENCODINGS: Record<string, string> = {
  866: 'ibm866',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  BIG5: 'big5',
  GB2312: 'gbk',
  KSC5601: 'euc-kr',
  MACINTOSH: 'macintosh',
  UTF8: 'utf-8',
  'UTF-8': 'utf-8',
};

/** UTF-8 from AutoCAD 2007 on. Any other file is in the code page that it names, or in 1252. */
export function textOf(file: PlanFile): string {
  const head = new TextDecoder().decode(file.bytes.subarray(0, 100_000));
  if (Number(/\$ACADVER\s+1\s+AC(\d{4})/i.exec(head)?.[1]) >= 1021) return file.text('utf-8');
  const page = /\$DWGCODEPAGE\s+3\s+(?:ANSI_?|DOS)?([\w-]+)/i.exec(head)?.[1].toUpperCase() ?? '';
  const named = /^(125[0-8]|874)$/.test(page) ? `windows-${page}` : /^ISO8859-[1-9]$/.test(page) ? page : undefined;
  const text = file.text(named ?? ENCODINGS[page] ?? 'windows-1252');
  const letters = DOS_PAGES[page];
  if (!letters || file.bytes[0] === 0xef) return text;
  // Browsers do not know these pages, so each letter is traced back to its byte.
  const asRead = new TextDecoder('windows-1252').decode(Uint8Array.from({ length: 128 }, (_, i) => 128 + i));
  return text.replace(/[^\p{ASCII}]/gu, (letter) => letters[asRead.indexOf(letter)] ?? letter);
}

/** By the digit after `\M+`. */
const DOUBLE_BYTE: Record<string, string> = { 1: 'shift_jis', 2: 'big5', 3: 'euc-kr', 5: 'gbk' };

export const withLetters = (text: string): string =>
  text
    .replace(/\\U\+([\da-f]{4})/gi, (_, code) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\\M\+([1235])([\da-f]{2})([\da-f]{2})/gi, (_, page, high, low) =>
      new TextDecoder(DOUBLE_BYTE[page]).decode(Uint8Array.of(parseInt(high, 16), parseInt(low, 16))),
    );

const SYMBOLS: Record<string, string> = { d: '°', p: '±', c: 'Ø', '%': '%', u: '', o: '', k: '' };
const CARETS: Record<string, string> = { J: '\n', M: '', I: ' ', ' ': '^' };
const ESCAPES: Record<string, string> = { P: '\n', N: '\n', X: '\n', '~': ' ', '\\': '\\', '{': '{', '}': '}' };

function unformatted(code: string): string {
  if (code[1] === 'S')
    return code
      .slice(2, -1)
      .replace(/[#^] ?/, '/')
      .replace(/^\/|\/$/, '');
  return code.length === 2 ? (ESCAPES[code[1]] ?? '') : '';
}

/** The lines of a text as they are read. Only an MTEXT has formatting. */
export function linesOfText(written: string, isFormatted: boolean): string[] {
  const text = withLetters(written);
  return (isFormatted ? text.replace(/\\[ACcFfHQTWpS][^;\\]*;|\\[LlOoKkPNX~\\{}]|[{}]/g, unformatted) : text)
    .replace(/\^([JMI ])/g, (_, code) => CARETS[code])
    .replace(/%%(\d{3}|[dpc%uok])/gi, (_, code) => SYMBOLS[code.toLowerCase()] ?? String.fromCharCode(Number(code)))
    .split('\n');
}
