// Makes a text say new data by changing only what differs, so that comments, order and layout stay as typed.
import { isCollection, isRecord, isSame, originOf, valueAt } from './data.ts';
import { ItemEdits } from './item-edits.ts';
import { pairEntries, pairRows } from './pairing.ts';
import { Splicer } from './splicing.ts';
import type { Syntax, SyntaxItem, SyntaxNode } from './syntax.ts';
import { block, blockItem, entriesOf, fitsInline } from './yaml-writing.ts';

const sharedIn = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.unshared
    ? node
    : node?.items.reduce<SyntaxNode | undefined>((found, item) => found ?? sharedIn(item.node), undefined);

export class Rewriter {
  /** A value that would change or go while aliases stand for it. The result is then of no use. */
  shared: SyntaxNode | undefined;
  private readonly splicer: Splicer;
  private readonly items: ItemEdits;

  /** No comment is lost, unless it `dropsComments` with the values that go. */
  constructor(
    private readonly syntax: Syntax,
    private readonly dropsComments: boolean,
  ) {
    this.splicer = new Splicer(syntax);
    this.items = new ItemEdits(this.splicer, syntax, dropsComments);
  }

  rewritten(old: unknown, next: object): string {
    const { splicer, syntax } = this;
    const { root, text } = syntax;
    if (!root) return `${text.trimEnd()}\n${block(next, '')}\n`.trimStart();
    if (!this.amend(root, old, next)) {
      const comments = splicer.linesOf(this.items.keptComments(root.start, root.end), root.start);
      splicer.replace(
        root.start,
        root.end,
        comments + (root.isFlow ? syntax.inline(next, '') : block(next, '') || '{}'),
      );
    }
    return splicer.result();
  }

  /** Says whether any of its items stay, so that the others could be changed round them. */
  private amend(node: SyntaxNode, old: unknown, next: unknown): boolean {
    if (node.type === 'list' ? !Array.isArray(next) : node.type !== 'record' || !isRecord(next)) return false;
    const pairing =
      node.type === 'list'
        ? pairRows(old as unknown[], next as unknown[])
        : pairEntries(node.items, old as object, next as object);
    if (pairing.keys.every((key) => key === undefined)) return false;
    this.items.add(node, pairing, -1, next as object);
    node.items.forEach((item, i) => {
      const key = pairing.keys[i];
      if (key === undefined) return void (this.shared ??= sharedIn(item.node));
      if (typeof key === 'string' && key !== item.key)
        this.splicer.replace(item.start, item.keyEnd, this.syntax.keyText(key));
      this.change(item, node, valueAt(old, item.key), valueAt(next, key));
      if (pairing.added.has(i)) this.items.add(node, pairing, i, next as object);
    });
    this.items.remove(node, pairing);
    return true;
  }

  private change(item: SyntaxItem, parent: SyntaxNode, old: unknown, next: unknown): void {
    const { node } = item;
    if (isSame(old, next)) return;
    if (!node) return this.fill(item, parent, next);
    if (node.unshared) this.shared ??= node;
    const isWrapped = isCollection(old) && isCollection(next) && originOf(Object.values(next)[0]) === originOf(old);
    if (isWrapped && isSame(Object.values(next)[0], old)) return this.wrap(item, parent, next);
    if (this.amend(node, old, next)) return;
    this.shared ??= sharedIn(node);
    this.replace(item, parent, next);
  }

  private fill({ start, keyEnd, headEnd }: SyntaxItem, parent: SyntaxNode, next: unknown): void {
    const { splicer } = this;
    const indent = `${splicer.indentAt(start)}  `;
    if (parent.isFlow || fitsInline(next))
      splicer.insert(headEnd, `${headEnd === keyEnd ? ':' : ''} ${this.syntax.inline(next, indent)}`);
    else splicer.insert(splicer.lineEnd(headEnd), `\n${indent}${block(next as object, indent)}`);
  }

  private replace(item: SyntaxItem, parent: SyntaxNode, next: unknown): void {
    const { splicer, syntax } = this;
    const { start, isFlow, end: valueEnd } = item.node!;
    // The comment on a block's last line is that of its last item.
    const end = !isFlow && this.dropsComments ? splicer.lineEnd(valueEnd) : valueEnd;
    const inner = this.items.keptComments(start, end);
    const isInline = parent.isFlow || fitsInline(next);
    const body = (indent: string): string => (isInline ? syntax.inline(next, indent) : block(next as object, indent));
    const isBare = splicer.after(item.headEnd) === start;
    const isQuoted = typeof next === 'string' && splicer.text[start] === '"';
    if (isQuoted) return splicer.replace(start, end, JSON.stringify(next));
    if (parent.isFlow)
      return splicer.replace(start, end, splicer.linesOf(inner, start) + body(splicer.indentAt(item.start)));

    const indent = `${splicer.indentAt(item.start)}  `;
    const lines = inner.map((comment) => `${comment}\n${indent}`).join('');
    const isBelow = splicer.startsLine(start);
    const hasHead = splicer.nextToken(item.headEnd) < start || this.items.keptComments(item.headEnd, start).length > 0;
    if (isInline && inner.length === 0) {
      if (!isBelow) return splicer.replace(start, end, body(indent));
      if (!hasHead) return splicer.replace(item.headEnd, end, ` ${body(indent)}`);
    }
    if (isBelow) splicer.replace(splicer.lineStart(start), end, indent + lines + body(indent));
    else if (parent.type === 'list' && isBare) splicer.replace(item.headEnd, end, ` ${lines}${body(indent)}`);
    else {
      const trailing = splicer.text.slice(end, splicer.lineEnd(end));
      splicer.replace(splicer.before(start), splicer.lineEnd(end), `${trailing}\n${indent}${lines}${body(indent)}`);
    }
  }

  /** The old value becomes the first item of a list or a record, and keeps its text. */
  private wrap(item: SyntaxItem, parent: SyntaxNode, next: object): void {
    const { splicer, syntax } = this;
    const node = item.node!;
    const isList = Array.isArray(next);
    const [[first], ...rest] = entriesOf(next);
    const label = (key: string): string => (isList ? '' : `${syntax.keyText(key)}: `);
    if (parent.isFlow || (node.isFlow && !isList)) {
      const others = rest.map(([key, value]) => `, ${label(key)}${syntax.inline(value, splicer.indentAt(item.start))}`);
      splicer.insert(node.start, isList ? '[' : `{ ${label(first)}`);
      return splicer.insert(node.end, others.join('') + (isList ? ']' : ' }'));
    }
    const indent = `${splicer.indentAt(item.start)}  `;
    const head = isList ? `${indent}- ` : `${indent}${label(first).trimEnd()}\n${indent}  `;
    const isBelow = splicer.startsLine(node.start);
    splicer.replace(
      isBelow ? splicer.lineStart(node.start) : splicer.before(node.start),
      node.start,
      isBelow ? head : `\n${head}`,
    );
    // Its other lines move as far as its first has, and stay where they are if that has moved to the left.
    const shift = indent.length + 2 - (node.isFlow && !isBelow ? indent.length : splicer.indentAt(node.start).length);
    if (shift < 0) splicer.insert(node.start, ' '.repeat(-shift));
    else splicer.indent(node, ' '.repeat(shift));
    const others = rest.map(([key, value]) => `\n${indent}${blockItem(isList ? 0 : key, value, indent)}`);
    splicer.insert(splicer.lineEnd(node.end), others.join(''));
  }
}
