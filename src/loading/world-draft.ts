// Plain data as a tree.
import { isRecord } from '../input/fields.ts';
import type { Place } from './source.ts';
import type { Scalar, Tree } from './tree.ts';

export const textOf = (tree: Tree | undefined): string =>
  typeof tree?.content === 'object' ? '' : String(tree?.content ?? '').trim();

export function treeOf(data: unknown, { source, offset }: Place): Tree {
  if (Array.isArray(data)) return { source, offset, content: data.map((item) => treeOf(item, { source, offset })) };
  if (!isRecord(data)) return { source, offset, content: data as Scalar };
  return {
    source,
    offset,
    content: new Map(Object.entries(data).map(([key, value]) => [key, treeOf(value, { source, offset })])),
  };
}
