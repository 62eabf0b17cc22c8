// Adding and removing the items of a list or a record, with their commas and their lines.
import { valueAt } from './data.ts';
import type { Pairing } from './pairing.ts';
import type { Splicer } from './splicing.ts';
import type { Syntax, SyntaxItem, SyntaxNode } from './syntax.ts';
import { blockItem } from './yaml-writing.ts';

const LONGEST_LINE = 120;

export class ItemEdits {
  /** With `dropsComments`, those within an item and at the end of its line go with it. */
  constructor(
    private readonly splicer: Splicer,
    private readonly syntax: Syntax,
    private readonly dropsComments: boolean,
  ) {}

  /** `after` is the index of an item that stays, or -1. */
  add({ items, isFlow }: SyntaxNode, { keys, added }: Pairing, after: number, next: object): void {
    const { splicer, syntax } = this;
    const item = items[Math.max(0, after)];
    const isSpread = !isFlow || this.isAlone(item);
    const indent = splicer.indentAt(isSpread ? item.start : items[0].start);
    const texts = (added.get(after) ?? []).map((key) => {
      if (!isFlow) return blockItem(key, valueAt(next, key), indent);
      return (typeof key === 'number' ? '' : `${syntax.keyText(key)}: `) + syntax.inline(valueAt(next, key), indent);
    });
    if (texts.length === 0) return;
    const separator = `${isFlow ? ',' : ''}${isSpread ? `\n${indent}` : ' '}`;
    if (after < 0) return splicer.insert(item.start, texts.join(separator) + separator);
    if (!isSpread) {
      const width = splicer.lineEnd(item.end) - splicer.lineStart(item.end);
      const isLong = (text: string): boolean => text.length > LONGEST_LINE / 3 && width + text.length > LONGEST_LINE;
      return splicer.insert(item.end, texts.map((text) => (isLong(text) ? `,\n${indent}` : ', ') + text).join(''));
    }
    const hasMore = keys.some((key, i) => i > after && key !== undefined);
    const needsComma = isFlow && (hasMore || this.commaAfter(items.at(-1)!) !== undefined);
    if (isFlow && this.commaAfter(item) === undefined) splicer.insert(item.end, ',');
    splicer.insert(splicer.lineEnd(item.end), `\n${indent}${texts.join(separator)}${needsComma ? ',' : ''}`);
  }

  /** At least one item stays. */
  remove({ items, isFlow }: SyntaxNode, { keys, added }: Pairing): void {
    const { splicer } = this;
    const last = keys.findLastIndex((key) => key !== undefined);
    let takenUpTo = 0;
    items.forEach((item, i) => {
      if (keys[i] !== undefined) return;
      if (item.start !== takenUpTo && (isFlow ? this.isAlone(item) : splicer.startsLine(item.start)))
        return this.removeLines(item);
      const [start, end] = isFlow
        ? this.reachInFlow(item, i > last)
        : [item.start, splicer.after(splicer.lineEnd(item.end))];
      splicer.replace(start, end, splicer.linesOf(this.keptComments(start, end), start, splicer.indentAt(item.start)));
      if (!isFlow) takenUpTo = end;
    });
    const isCommaUsed = added.has(last) && this.isAlone(items[last]);
    if (!isFlow || last === items.length - 1 || isCommaUsed || this.commaAfter(items.at(-1)!) !== undefined) return;
    const comma = this.commaAfter(items[last])!;
    splicer.replace(comma, comma + 1, '');
  }

  keptComments(start: number, end: number): string[] {
    return this.dropsComments ? [] : this.splicer.commentsIn(start, end);
  }

  private commaAfter({ end }: SyntaxItem): number | undefined {
    const at = this.splicer.nextToken(end);
    return this.splicer.text[at] === ',' ? at : undefined;
  }

  /** Whether an item between brackets has its lines to itself and its comma. */
  private isAlone(item: SyntaxItem): boolean {
    const { splicer } = this;
    const end = (this.commaAfter(item) ?? item.end - 1) + 1;
    return splicer.startsLine(item.start) && end <= splicer.lineEnd(item.end) && splicer.endsLine(end);
  }

  /** Comments above it stay, since they may head the items below too. */
  private removeLines({ start, end }: SyntaxItem): void {
    const { splicer } = this;
    const lines = this.keptComments(start, splicer.lineEnd(end)).map((text) => `\n${splicer.indentAt(start)}${text}`);
    splicer.replace(splicer.lineStart(start) - 1, splicer.lineEnd(end), lines.join(''));
  }

  /** The item with its comma, and the space on one side of it. */
  private reachInFlow(item: SyntaxItem, isAtEnd: boolean): [start: number, end: number] {
    const { splicer } = this;
    const end = (this.commaAfter(item) ?? item.end - 1) + 1;
    if (!isAtEnd && !splicer.endsLine(end)) return [item.start, splicer.after(end, / /)];
    const before = splicer.before(item.start);
    const followsComment = splicer.commentsIn(splicer.lineStart(before), before).length > 0;
    return [followsComment ? item.start : before, end];
  }
}
