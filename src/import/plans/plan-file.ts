// A plan's bytes as text, JSON or XML, and the files that lie beside it.
import { parse as parseJson, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../../engine/core/input/input-error.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';

export interface Beside {
  /** Reads a file that the plan names, such as a tileset. The path is relative to the plan's folder. */
  readBeside?: (path: string) => Uint8Array | ArrayBuffer | undefined | Promise<Uint8Array | ArrayBuffer | undefined>;
  /** The names of the files in the plan's folder, among which a Tiled map's table of tile names is looked for. */
  filesBeside?: readonly string[];
}

/** Points in a drawing, once whatever it repeats is written out. */
export const MOST_POINTS = 3_000_000;
/** Numbers and texts in a file of JSON or DXF. */
export const MOST_VALUES = 20_000_000;

const XML_CODE_PAGE = /^<\?xml[^>]*encoding=["'](iso-8859-\d+|windows-125\d)["']/i;

const folderOf = (path: string): string => path.replace(/[^/\\]*$/, '');

export class PlanFile {
  readonly bytes: Uint8Array;

  /** `path` is relative to the folder of the plan itself, whereas `name` is what messages call the file. */
  constructor(
    readonly name: string,
    bytes: Uint8Array | ArrayBuffer,
    readonly folder: Beside,
    private readonly path = '',
  ) {
    this.bytes = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
    if (bytes.byteLength > LIMITS.planBytes)
      this.refuse(`the file is too large: the most is ${LIMITS.planBytes / 1e6} MB`);
  }

  refuse(message: string, line = 1, column = 1): never {
    throw new InputError([{ message, path: [], file: this.name, line, column }]);
  }

  /** UTF-8, unless XML declares otherwise. Bytes that fit no letter are refused, unless the `encoding` is given. */
  text(encoding?: string): string {
    const declared = XML_CODE_PAGE.exec(new TextDecoder().decode(this.bytes.subarray(0, 100)))?.[1];
    const decoder = new TextDecoder(encoding ?? declared, { fatal: encoding === undefined });
    try {
      const text = decoder.decode(this.bytes);
      if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    return this.refuse('this is not UTF-8 text: save the file with the encoding UTF-8');
  }

  json(text = this.text()): unknown {
    let [depth, lists, values] = [0, 0, 0];
    const deeper = (_offset: number, _length: number, line: number, column: number): void => {
      if (++depth > LIMITS.nesting) this.refuse(`this nests more than ${LIMITS.nesting} deep`, line + 1, column + 1);
      if (++lists > MOST_POINTS) this.refuse(`the file has over ${MOST_POINTS} lists and objects`, line + 1);
    };
    const lenient = { allowTrailingComma: true };
    visit(
      text,
      {
        onObjectBegin: deeper,
        onArrayBegin: deeper,
        onObjectEnd: () => void depth--,
        onArrayEnd: () => void depth--,
        onLiteralValue: () => {
          if (++values > MOST_VALUES) this.refuse(`the file has over ${MOST_VALUES} values`);
        },
        onError: (code, _offset, _length, line, column) => {
          const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
          this.refuse(`this is not valid JSON: ${cause.toLowerCase()}`, line + 1, column + 1);
        },
      },
      lenient,
    );
    return parseJson(text, [], lenient);
  }

  /** A file that this one names, if it is there. */
  async beside(written: string): Promise<PlanFile | undefined> {
    const relative = written.replaceAll('\\', '/');
    const path = folderOf(this.path) + relative;
    const bytes = await this.folder.readBeside?.(path);
    return bytes && new PlanFile(folderOf(this.name) + relative, bytes, this.folder, path);
  }
}
