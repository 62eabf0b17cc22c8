// Makes a YAML text say new data by changing only what differs, so that comments, order and layout stay as typed.
import { isMap, isPair, isScalar, isSeq, type CST, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml';
import { isCollection, isRecord, isSame, valueAt } from './data.ts';
import { block, blockItem, fitsInline, inline, keyText } from './yaml-writing.ts';

type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;
type Key = string | number;

/** An entry or a row, and in a block the comment that ends its last line. */
interface Item {
  key: Key;
  keyEnd: number;
  node: ParsedNode | null;
  start: number;
  end: number;
}

/** What becomes of an item: it has no `old` if it is new, and no `key` if it goes. */
interface Fate {
  old?: number;
  key?: Key;
}

const LONGEST_LINE = 110;

const isNested = (node: unknown): node is Collection => isMap(node) || isSeq(node);
const isBlock = (node: unknown): node is Collection => isNested(node) && !node.flow;

export const keyOf = (key: ParsedNode): string => (isScalar(key) ? String(key.source) : String(key));

/** Rows that stayed are known by their identity, and those between them are paired in order. */
function fatesOfRows(old: unknown[], next: unknown[]): Fate[] {
  if (old.length === next.length) return next.map((_, i) => ({ old: i, key: i }));
  const [before, after] = [old, next].map(
    (rows) => new Set<unknown>(rows.filter((row) => isCollection(row) || row === null)),
  );
  const fates: Fate[] = [];
  for (let [i, k] = [0, 0]; i < old.length || k < next.length;) {
    const [stays, stayed] = [after.has(old[i]), before.has(next[k])];
    if (i === old.length || (k < next.length && stays && !stayed)) fates.push({ key: k++ });
    else if (k === next.length || (stayed && !stays)) fates.push({ old: i++ });
    else fates.push({ old: i++, key: k++ });
  }
  return fates;
}

function fatesOfEntries(items: Item[], old: object, next: object): Fate[] {
  const written = new Set(items.map(({ key }) => key));
  const added = Object.keys(next).filter((key) => !written.has(key) && !isSame(valueAt(old, key), valueAt(next, key)));
  const kept = items.map(({ key }, i): Fate => {
    if (key === '<<' || Object.hasOwn(next, key)) return { old: i, key };
    const renamed = added.findIndex((other) => valueAt(next, other) === valueAt(old, key));
    return { old: i, key: renamed < 0 ? undefined : added.splice(renamed, 1)[0] };
  });
  return [...kept, ...added.map((key) => ({ key }))];
}

class Rewriter {
  constructor(private readonly text: string) {}

  root(node: ParsedNode | null, old: unknown, next: object): string {
    const { text } = this;
    if (!isMap(node)) return `${text.trimEnd()}\n${block(next, '')}\n`.trimStart();
    return text.slice(0, node.range[0]) + this.collection(node, old as object, next) + text.slice(this.endOf(node));
  }

  private lineEnd(offset: number): number {
    const end = this.text.indexOf('\n', offset);
    return end < 0 ? this.text.length : end;
  }

  private indentAt(offset: number): string {
    return ' '.repeat(offset - this.text.lastIndexOf('\n', offset - 1) - 1);
  }

  private endOf(node: ParsedNode): number {
    if (isBlock(node)) return this.itemsOf(node).at(-1)!.end;
    return node.range[0] + this.text.slice(node.range[0], node.range[1]).trimEnd().length;
  }

  private itemsOf(collection: Collection): Item[] {
    const dashes = (collection.flow ? [] : (collection.srcToken as CST.BlockSequence).items).flatMap(({ start }) =>
      start.filter(({ type }) => type === 'seq-item-ind'),
    );
    return collection.items.map((item, i) => {
      const [key, node] = isPair(item) ? [item.key, item.value] : [undefined, item];
      const anchored = collection.flow && node?.anchor ? this.text.lastIndexOf('&', node.range[0]) : undefined;
      const start = key?.range[0] ?? dashes[i]?.offset ?? anchored ?? node!.range[0];
      const keyEnd = key?.range[1] ?? start;
      const end = node ? this.endOf(node) : keyEnd;
      return { key: key ? keyOf(key) : i, keyEnd, node, start, end: collection.flow ? end : this.lineEnd(end) };
    });
  }

  private collection(node: Collection, old: object, next: object): string {
    const { text } = this;
    const items = this.itemsOf(node);
    const fates = isSeq(node) ? fatesOfRows(old as unknown[], next as unknown[]) : fatesOfEntries(items, old, next);
    const indent = this.indentAt(items[0].start);
    const isSpread = !node.flow || text.slice(node.range[0], items[0].start).includes('\n');
    const separator = `${node.flow ? ',' : ''}${isSpread ? `\n${indent}` : ' '}`;
    let [body, isFirst] = ['', true];
    for (const { old: i, key } of fates) {
      const gap = i ? text.slice(items[i - 1].end, items[i].start) : separator;
      if (key === undefined) {
        // Comments above a line may head those below it too.
        if (!node.flow) body += gap.replace(/\n *$/, '');
        continue;
      }
      const value = valueAt(next, key);
      body = isFirst ? (body + gap).replace(/^[\s,]+/, '') : body + gap;
      isFirst = false;
      if (i !== undefined) body += this.item(items[i], key, valueAt(old, items[i].key), value, node.flow ?? false);
      else if (!node.flow) body += blockItem(key, value, indent);
      else body += typeof key === 'number' ? inline(value) : `${keyText(key)}: ${inline(value)}`;
    }
    const tail = node.flow ? text.slice(items.at(-1)!.end, node.range[1]) : '';
    return text.slice(node.range[0], items[0].start) + body + tail;
  }

  private item(
    { key: oldKey, keyEnd, node, start, end }: Item,
    key: Key,
    old: unknown,
    next: unknown,
    inFlow: boolean,
  ): string {
    const { text } = this;
    const head = typeof key === 'string' && key !== oldKey ? keyText(key) : text.slice(start, keyEnd);
    if (isSame(old, next)) return head + text.slice(keyEnd, end);
    if (!node) return inFlow ? `${head}: ${inline(next)}` : blockItem(key, next, this.indentAt(start));
    const [before, after] = [text.slice(keyEnd, node.range[0]), text.slice(this.endOf(node), end)];
    const isAlike = isSeq(node) ? Array.isArray(next) : isMap(node) && isRecord(next);
    if (isAlike && (node as Collection).items.length > 0 && Object.keys(next as object).length > 0) {
      const middle = this.collection(node as Collection, old as object, next as object);
      const hasOutgrown = !inFlow && !isBlock(node) && middle.length > LONGEST_LINE && /^[^#&*\n]*$/.test(middle);
      if (!hasOutgrown || fitsInline(next)) return head + before + middle + after;
    } else if (inFlow || (fitsInline(next) && !isBlock(node))) {
      const isEmpty = node.range[0] === node.range[1];
      return head + (isEmpty ? `${before.trimEnd()} ` : before) + inline(next) + after.replace(/^#/, ' #');
    }
    return blockItem(key, next, this.indentAt(start)).replace(/$/m, () => after.replace(/^#/, ' #'));
  }
}

/** `root` is the text's top node, parsed with its source tokens, and `old` is its data. */
export const rewriteYaml = (text: string, root: ParsedNode | null, old: unknown, next: object): string =>
  new Rewriter(text).root(root, old, next);
