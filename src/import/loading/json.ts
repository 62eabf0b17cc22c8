import { printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { refuseAt, type Source } from './source.ts';
import { addEntry, TOO_DEEP, type Tree } from './tree.ts';

const CAUSES: Record<string, string> = {
  InvalidSymbol: 'this is not JSON; keys and text go in straight double quotes',
  PropertyNameExpected: 'expected a key in double quotes',
  CloseBraceExpected: 'expected }',
  CloseBracketExpected: 'expected ]',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfString: 'the closing quote is missing',
  InvalidEscapeCharacter: 'a backslash in text is written \\\\',
};

/** Reads JSON, with the comments and trailing commas that editors allow. */
export function readJson(source: Source): Tree {
  let root: Tree = { source, offset: 0, content: null };
  const open: Tree[] = [];
  let key = { name: '', offset: 0 };

  function add(content: Tree['content'], offset: number): Tree {
    const tree = { source, offset, content };
    const parent = open.at(-1)?.content;
    if (parent instanceof Map) addEntry(parent, key.name, { source, offset: key.offset }, tree);
    else if (Array.isArray(parent)) parent.push(tree);
    else root = tree;
    return tree;
  }

  function begin(content: Tree['content'], offset: number): void {
    if (open.push(add(content, offset)) > LIMITS.nesting) refuseAt({ source, offset }, TOO_DEEP);
  }

  visit(
    source.text,
    {
      onObjectBegin: (offset) => begin(new Map(), offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name, offset) => void (key = { name, offset }),
      onLiteralValue: (value, offset) => void add(value, offset),
      onError(code, offset) {
        const name = printParseErrorCode(code);
        refuseAt({ source, offset }, CAUSES[name] ?? name.replace(/\B[A-Z]/g, ' $&').toLowerCase());
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return root;
}
