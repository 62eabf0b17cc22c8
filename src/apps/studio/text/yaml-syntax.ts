import { CST, isAlias, isCollection, isMap, isPair, isScalar, Lexer, parseDocument } from 'yaml';
import type { Document, Pair, ParsedNode } from 'yaml';
import { LIMITS } from '../../../format.ts';
import type { Range, Syntax, SyntaxItem, SyntaxNode } from './syntax.ts';
import { block, fitsInline, inline, keyText } from './yaml-writing.ts';

interface Alias extends Range {
  /** The indentation for a block in its place, unless it stands between brackets. */
  indent?: string;
}

/** Turns the parser's nodes into ours, in the order of the text, which is the order in which anchors hold. */
class Reader {
  private readonly anchors = new Map<string, { node: ParsedNode; read: SyntaxNode; aliases: Alias[] }>();

  constructor(
    private readonly text: string,
    private readonly document: Document,
  ) {}

  nodeOf(node: ParsedNode, indent?: string): SyntaxNode {
    const [start, end] = node.range;
    const isFlow = !isCollection(node) || node.flow === true;
    const type = isMap(node) ? 'record' : isCollection(node) ? 'list' : 'other';
    const read: SyntaxNode = { start, end: this.endBefore(end), type, isFlow, items: [] };
    if (node.anchor) this.anchors.set(node.anchor, { node, read, aliases: [] });
    const anchored = isAlias(node) && this.anchors.get(node.source);
    if (anchored) {
      anchored.aliases.push({ start, end, indent });
      anchored.read.unshared = () => this.unshared(anchored.node, anchored.aliases);
    }
    if (!isCollection(node)) return read;
    const tokens = isFlow ? [] : (node.srcToken as CST.BlockSequence).items.flatMap((item) => item.start);
    const dashes = tokens.filter((token) => token.type === 'seq-item-ind');
    read.items = node.items.map((item, row) =>
      isPair(item) ? this.entryOf(item, isFlow) : this.rowOf(item, row, dashes[row]?.offset),
    );
    return isFlow ? read : Object.assign(read, { start: read.items[0].start, end: read.items.at(-1)!.end });
  }

  private endBefore(offset: number): number {
    while (/\s/.test(this.text[offset - 1] ?? '')) offset--;
    return offset;
  }

  private itemOf(head: Omit<SyntaxItem, 'end'>, value: ParsedNode | null, inFlow: boolean): SyntaxItem {
    const indent = inFlow ? undefined : ' '.repeat(head.start - this.text.lastIndexOf('\n', head.start) + 1);
    const node = value && value.range[0] < value.range[1] ? this.nodeOf(value, indent) : undefined;
    return { ...head, node, end: node?.end ?? head.headEnd };
  }

  private entryOf({ key, value, srcToken }: Pair<ParsedNode, ParsedNode | null>, inFlow: boolean): SyntaxItem {
    const [start, keyEnd] = key.range;
    const colon = srcToken?.sep?.find(({ type }) => type === 'map-value-ind');
    const name = isScalar(key) ? String(key.source) : String(key);
    // The loader takes a key such as 01 or 1.0 as it is written.
    if (isScalar(key) && name !== '<<') key.value = name;
    return this.itemOf({ key: name, start, keyEnd, headEnd: colon ? colon.offset + 1 : keyEnd }, value, inFlow);
  }

  private rowOf(value: ParsedNode, key: number, dash?: number): SyntaxItem {
    const start = dash ?? (value.anchor ? this.text.lastIndexOf('&', value.range[0]) : value.range[0]);
    return this.itemOf(
      { key, start, keyEnd: start, headEnd: dash === undefined ? start : dash + 1 },
      value,
      dash === undefined,
    );
  }

  /** The first alias gets the value written out, and takes over the anchor for the others. */
  private unshared(node: ParsedNode, [first, ...others]: Alias[]): string {
    const { text } = this;
    const value = node.toJS(this.document, { maxAliasCount: LIMITS.yamlAliases });
    const anchor = `&${node.anchor}`;
    const at = text.lastIndexOf(anchor, node.range[0]);
    const isBlock = first.indent !== undefined && !fitsInline(value);
    const written = isBlock ? `\n${first.indent}${block(value, first.indent!)}` : ` ${inline(value)}`;
    const head = text.slice(0, at) + text.slice(at + anchor.length, first.start).replace(/^ /, '');
    const trimmed = text[at + anchor.length] === '\n' ? head.slice(0, at).trimEnd() + head.slice(at) : head;
    const joined =
      others.length > 0
        ? trimmed + anchor + written
        : isBlock
          ? trimmed.replace(/ +$/, '') + written
          : trimmed + written.slice(1);
    return joined + text.slice(first.end);
  }
}

function commentsIn(text: string): Range[] {
  const comments: Range[] = [];
  let [offset, isContent] = [0, false];
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme.startsWith('#') && !isContent) comments.push({ start: offset, end: offset + lexeme.length });
    if (isContent || ![CST.DOCUMENT, CST.FLOW_END, CST.SCALAR].includes(lexeme)) offset += lexeme.length;
    isContent = !isContent && lexeme === CST.SCALAR;
  }
  return comments;
}

export function yamlSyntax(text: string): Syntax {
  const document = parseDocument(text, { keepSourceTokens: true, merge: true, logLevel: 'silent' });
  const syntax: Syntax = { text, data: undefined, comments: () => commentsIn(text), inline, keyText };
  try {
    if (isCollection(document.contents)) syntax.root = new Reader(text, document).nodeOf(document.contents);
    if (document.errors.length > 0) return syntax;
    const data = document.toJS({ maxAliasCount: LIMITS.yamlAliases }) ?? {};
    // Data that contains itself is refused here.
    if (text.includes('*')) JSON.stringify(data);
    return { ...syntax, data };
  } catch {
    return syntax;
  }
}
