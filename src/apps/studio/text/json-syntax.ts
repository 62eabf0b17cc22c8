import { createScanner, getNodeValue, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { isCollection } from './data.ts';
import type { Range, Syntax, SyntaxItem, SyntaxNode } from './syntax.ts';
import { entriesOf, fitsInline } from './yaml-writing.ts';

const rangeOf = ({ offset, length }: Node): Range => ({ start: offset, end: offset + length });

function itemOf(child: Node, row: number): SyntaxItem {
  const range = rangeOf(child);
  if (child.type !== 'property')
    return { ...range, key: row, keyEnd: range.start, headEnd: range.start, node: nodeOf(child) };
  const [key, value] = child.children!;
  return { ...range, key: key.value, keyEnd: rangeOf(key).end, headEnd: child.colonOffset! + 1, node: nodeOf(value) };
}

const nodeOf = (node: Node): SyntaxNode => ({
  ...rangeOf(node),
  type: node.type === 'object' ? 'record' : node.type === 'array' ? 'list' : 'other',
  isFlow: true,
  items: node.children?.map(itemOf) ?? [],
});

function inline(value: unknown, indent: string): string {
  if (!isCollection(value)) return JSON.stringify(value);
  const [isList, inner] = [Array.isArray(value), `${indent}  `];
  const items = entriesOf(value).map(([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + inline(item, inner));
  const [open, close] = isList ? '[]' : '{}';
  if (!fitsInline(value)) return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  return isList || items.length === 0 ? open + items.join(', ') + close : `{ ${items.join(', ')} }`;
}

function commentsIn(text: string): Range[] {
  const [scanner, comments] = [createScanner(text), [] as Range[]];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    if (text[scanner.getTokenOffset()] === '/')
      comments.push({ start: scanner.getTokenOffset(), end: scanner.getPosition() });
  }
  return comments;
}

export function jsonSyntax(text: string): Syntax {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const isSound = tree !== undefined && errors.length === 0;
  return {
    text,
    data: isSound ? getNodeValue(tree) : undefined,
    root: isSound ? nodeOf(tree) : undefined,
    comments: () => commentsIn(text),
    inline,
    keyText: (key) => JSON.stringify(key),
  };
}
