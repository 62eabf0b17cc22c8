// A YAML or JSON text with its data, and the way between a path in the one and a place in the other.
import * as json from 'jsonc-parser';
import { isMap, isNode, isSeq, parseDocument, type ParsedNode } from 'yaml';
import { LIMITS } from '../../../format.ts';
import type { Path } from '../../../index.ts';
import { isRecord, isSame, valueAt } from './data.ts';
import { keyOf, rewriteYaml } from './yaml-rewriting.ts';

export interface TextDocument {
  text: string;
  /** Undefined while the text cannot be read. */
  data: unknown;
  /** Of the value at the path, or of the nearest that holds it. */
  offsetOf(path: Path): number;
  pathAt(offset: number): Path;
  /** The text that says this data instead. */
  rewritten(data: object): string;
}

function childrenOf(node: unknown): { key: string | number; start: number; node: ParsedNode | null }[] {
  if (isSeq<ParsedNode>(node)) return node.items.map((item, key) => ({ key, start: item.range[0], node: item }));
  if (!isMap<ParsedNode, ParsedNode | null>(node)) return [];
  return node.items.map(({ key, value }) => ({ key: keyOf(key), start: key.range[0], node: value }));
}

function yamlDocument(text: string): TextDocument {
  const document = parseDocument(text, { keepSourceTokens: true, merge: true, stringKeys: false, logLevel: 'silent' });
  let data: unknown;
  try {
    if (document.errors.length === 0) data = document.toJS({ maxAliasCount: LIMITS.yamlAliases }) ?? {};
    // Data that contains itself is refused here.
    if (text.includes('*')) JSON.stringify(data);
  } catch {
    data = undefined;
  }
  return {
    text,
    data,
    offsetOf(path) {
      let place = { start: 0, node: document.contents };
      for (const step of path)
        place = childrenOf(place.node).find(({ key }) => key === step) ?? { ...place, node: null };
      return place.start;
    },
    pathAt(offset) {
      const path = [];
      for (let node: unknown = document.contents; isNode(node);) {
        const child = childrenOf(node).findLast(({ start }) => start <= offset);
        if (child) path.push(child.key);
        node = child?.node;
      }
      return path;
    },
    rewritten: (next) => rewriteYaml(text, document.contents, data, next),
  };
}

function rewriteJson(text: string, path: json.JSONPath, old: unknown, next: unknown): string {
  if (isSame(old, next)) return text;
  const isAlike = Array.isArray(old) && Array.isArray(next) ? old.some(isRecord) : isRecord(old) && isRecord(next);
  if (!isAlike) {
    const formattingOptions = { insertSpaces: !text.includes('\n\t'), tabSize: 2 };
    return json.applyEdits(text, json.modify(text, path, next, { formattingOptions }));
  }
  const keys = [...new Set([old, next].flatMap((data) => Object.keys(data as object)))];
  const steps = Array.isArray(old) ? keys.map(Number) : keys;
  // Rows are taken from the end, so that the numbers of the others hold.
  if (Array.isArray(old) && old.length > (next as unknown[]).length) steps.reverse();
  return steps.reduce<string>(
    (so, step) => rewriteJson(so, [...path, step], valueAt(old, step), valueAt(next, step)),
    text,
  );
}

function jsonDocument(text: string): TextDocument {
  const errors: json.ParseError[] = [];
  const root = json.parseTree(text, errors, { allowTrailingComma: true });
  const data: unknown = root && errors.length === 0 ? json.getNodeValue(root) : undefined;
  return {
    text,
    data,
    offsetOf: (path) => (root && json.findNodeAtLocation(root, [...path])?.offset) ?? 0,
    pathAt: (offset) => json.getLocation(text, offset).path,
    rewritten: (next) => rewriteJson(text, [], data, next),
  };
}

export const isDocumentFile = (file: string): boolean => /\.(ya?ml|json[c5]?)$/i.test(file);

const latest = new Map<string, TextDocument>();

export function documentOf(file: string, text: string): TextDocument {
  if (latest.get(file)?.text !== text)
    latest.set(file, (/\.json[c5]?$/i.test(file) ? jsonDocument : yamlDocument)(text));
  return latest.get(file)!;
}
