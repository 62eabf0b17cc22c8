// A YAML or JSON text with its data, and the way between a path in the one and a place in the other.
import type { Path } from '../../../index.ts';
import { saysTheSame, valueAt } from './data.ts';
import { jsonSyntax } from './json-syntax.ts';
import { Rewriter } from './rewriting.ts';
import type { Syntax, SyntaxItem } from './syntax.ts';
import { yamlSyntax } from './yaml-syntax.ts';

export const isDocumentFile = (file: string): boolean => /\.(ya?ml|json[c5]?)$/i.test(file);

const syntaxOf = (file: string, text: string): Syntax => (/\.json[c5]?$/i.test(file) ? jsonSyntax : yamlSyntax)(text);

class TextDocument {
  /** Undefined while the text cannot be read. */
  readonly data: unknown;
  private readonly syntax: Syntax;

  constructor(
    private readonly file: string,
    readonly text: string,
  ) {
    this.syntax = syntaxOf(file, text);
    this.data = this.syntax.data;
  }

  /** Of the value at the path, or of the nearest that holds it. */
  offsetOf(path: Path): number {
    return this.itemsAlong(path).at(-1)?.start ?? 0;
  }

  pathAt(offset: number): Path {
    const path = [];
    for (let node = this.syntax.root; node;) {
      const item = node.items.findLast(({ start }) => start <= offset);
      if (item) path.push(item.key);
      node = item?.node;
    }
    return path;
  }

  /** The lines of an indented record with their comments, as a YAML text of their own, if they say the same by themselves. */
  excerpt(path: Path): string | undefined {
    const { text } = this;
    const { headEnd, node } = this.itemsAlong(path)[path.length - 1] ?? {};
    if (!node || node.isFlow) return undefined;
    const indent = new RegExp(`^ {0,${node.start - text.lastIndexOf('\n', node.start) - 1}}`, 'gm');
    const lines = text.slice(headEnd, node.end) + /.*/.exec(text.slice(node.end))![0];
    const excerpt = `${lines.replace(indent, '').trim()}\n`;
    return saysTheSame(yamlSyntax(excerpt).data, path.reduce(valueAt, this.data)) ? excerpt : undefined;
  }

  /**
   * The text that says this data instead, and nothing if that cannot be written round the rest.
   * No comment is lost, unless it `dropsComments` with the values that go.
   */
  rewritten(next: object, dropsComments = false): string | undefined {
    for (let { syntax } = this; syntax.data !== undefined;) {
      const rewriter = new Rewriter(syntax, dropsComments);
      const text = rewriter.rewritten(this.data, next);
      if (!rewriter.shared) return saysTheSame(documentOf(this.file, text).data, next) ? text : undefined;
      syntax = syntaxOf(this.file, rewriter.shared.unshared!());
    }
    return undefined;
  }

  private itemsAlong(path: Path): SyntaxItem[] {
    const items: SyntaxItem[] = [];
    for (const step of path) {
      const item = (items.length > 0 ? items.at(-1)!.node : this.syntax.root)?.items.find(({ key }) => key === step);
      if (!item) break;
      items.push(item);
    }
    return items;
  }
}

const latest = new Map<string, TextDocument>();

export function documentOf(file: string, text: string): TextDocument {
  if (latest.get(file)?.text !== text) latest.set(file, new TextDocument(file, text));
  return latest.get(file)!;
}
