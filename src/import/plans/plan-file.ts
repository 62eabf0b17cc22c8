// A plan's bytes as text, JSON or XML, and the files that lie beside it.
import { findNodeAtLocation, parse as parseJson, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { InputError } from '../../engine/core/input/input-error.ts';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { decodeText } from '../../text/decode.ts';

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

const LENIENT = { allowTrailingComma: true };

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

  text(codePage?: string): string {
    return decodeText(this.bytes, this.name, codePage);
  }

  /** Refuses a value that does not have the form that its format gives it. With the `json` that held it, the line is told. */
  require(form: z.ZodMiniType, value: unknown, json?: string): void {
    try {
      parse(form, value);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [{ path, message }] = error.problems;
      const tree = json === undefined ? undefined : parseTree(json, [], LENIENT);
      const node = tree && (findNodeAtLocation(tree, [...path]) ?? findNodeAtLocation(tree, path.slice(0, -1)));
      const before = (json ?? '').slice(0, node?.offset ?? 0).split('\n');
      this.refuse(
        path.length > 0 ? `${path.join('.')}: ${message}` : message,
        before.length,
        before.at(-1)!.length + 1,
      );
    }
  }

  json(form: z.ZodMiniType, text = this.text()): unknown {
    let [depth, lists, values] = [0, 0, 0];
    const deeper = (_offset: number, _length: number, line: number, column: number): void => {
      if (++depth > LIMITS.nesting) this.refuse(`this nests more than ${LIMITS.nesting} deep`, line + 1, column + 1);
      if (++lists > MOST_POINTS) this.refuse(`the file has over ${MOST_POINTS} lists and objects`, line + 1);
    };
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
      LENIENT,
    );
    const value: unknown = parseJson(text, [], LENIENT);
    this.require(form, value, text);
    return value;
  }

  /** Runs a library's decoder and no code of ours, so that whatever it throws is the fault of the file. */
  decoding<T>(complaint: string, decode: () => T): T {
    try {
      return decode();
    } catch (error) {
      return this.refuse(`${complaint} (${(error as Error).message})`);
    }
  }

  /** A file that this one names, if it is there. */
  async beside(written: string): Promise<PlanFile | undefined> {
    const relative = written.replaceAll('\\', '/');
    const path = folderOf(this.path) + relative;
    const bytes = await this.folder.readBeside?.(path);
    return bytes && new PlanFile(folderOf(this.name) + relative, bytes, this.folder, path);
  }
}
