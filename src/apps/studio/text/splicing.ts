// A text with changes planned to it, all given by its first offsets.
import type { Range, Syntax } from './syntax.ts';

export class Splicer {
  readonly text: string;
  private readonly splices: (Range & { insert: string })[] = [];
  private readonly comments: Range[];
  private readonly commentEnds: Map<number, number>;

  constructor(syntax: Syntax) {
    this.text = syntax.text;
    this.comments = syntax.comments();
    this.commentEnds = new Map(this.comments.map(({ start, end }) => [start, end]));
  }

  replace(start: number, end: number, insert: string): void {
    this.splices.push({ start, end, insert });
  }

  /** What is inserted at one offset stands in the order of the calls. */
  insert(at: number, insert: string): void {
    this.replace(at, at, insert);
  }

  result(): string {
    let [result, at] = ['', 0];
    for (const { start, end, insert } of this.splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
      result += this.text.slice(at, Math.max(at, start)) + insert;
      at = Math.max(at, end);
    }
    return result + this.text.slice(at);
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf('\n', offset - 1) + 1;
  }

  lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  /** The white space that brings a new line to the same column. */
  indentAt(offset: number): string {
    return this.text.slice(this.lineStart(offset), offset).replace(/[^\t]/g, ' ');
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === '';
  }

  /** Whether nothing but a comment follows on its line. */
  endsLine(offset: number): boolean {
    const end = this.lineEnd(offset);
    return this.nextToken(offset) >= end && this.commentsIn(offset, end).every((comment) => !comment.includes('\n'));
  }

  /** Past the white space that follows an offset. */
  after(offset: number, space = /\s/): number {
    while (space.test(this.text[offset] ?? '')) offset++;
    return offset;
  }

  /** Before the white space that precedes an offset. */
  before(offset: number): number {
    while (/\s/.test(this.text[offset - 1] ?? '')) offset--;
    return offset;
  }

  /** Past the white space and the comments that follow an offset. */
  nextToken(offset: number): number {
    let at = this.after(offset);
    while (this.commentEnds.has(at)) at = this.after(this.commentEnds.get(at)!);
    return at;
  }

  /** Those that begin between two offsets. */
  commentsIn(start: number, end: number): string[] {
    return this.comments
      .filter((comment) => comment.start >= start && comment.start < end)
      .map((comment) => this.text.slice(comment.start, comment.end));
  }

  /** Comments as lines of their own, to stand before whatever is at an offset. */
  linesOf(comments: string[], at: number, indent = this.indentAt(at)): string {
    const space = comments.length > 0 && /\S/.test(this.text[at - 1] ?? '') ? ' ' : '';
    return space + comments.map((comment) => `${comment}\n${indent}`).join('');
  }

  /** Moves each line that begins within a range to the right. */
  indent({ start, end }: Range, by: string): void {
    for (let at = this.lineEnd(start) + 1; at < end; at = this.lineEnd(at) + 1)
      if (this.text[at] !== '\n') this.insert(at, by);
  }
}
