// Modules as `.mod` files: a series of XML elements with no root.
import { laterFormat } from '../../engine/core/input/causes.ts';
import { nameKey, unknownName } from '../../engine/core/input/names.ts';
import { distinct, synsetNamed, type SemanticModule } from './module.ts';
import { readXml, refuseAt, type Position, type XmlElement } from '../../text/xml.ts';

const FORMAT = 1;
const FIELDS = ['name', 'modType', 'class', 'state', 'format', 'synset', 'parent', 'qualitative'];
const LISTS = { prop: 'properties', act: 'actions', module: 'modules' } as const;

/** An XML declaration, and the rules that frame a module in print: `_____ bowl_01.mod _____`. */
const FRAME = /^[ \t]*(?:<\?xml.*?\?>|_{3,}.*$)/gm;

export interface WrittenModule {
  module: SemanticModule;
  position: Position;
  /** Where each of the modules that it mixes in is named. */
  mentions: Map<string, Position>;
}

function requireKnown({ name, position }: XmlElement, known: string[]): void {
  if (!known.some((other) => other.toLowerCase() === name)) refuseAt(position, unknownName('element', name, known));
}

function valueOf({ name, attributes, text, children, position }: XmlElement): string {
  if (children.length > 0) refuseAt(children[0].position, `<${name}> cannot hold other elements`);
  const value = (attributes.val ?? text).trim().replace(/\s+/g, ' ');
  return value || refuseAt(position, `<${name}> has no value: write <${name} val="..."/>`);
}

function requireFormat(element: XmlElement): void {
  if (Number(valueOf(element)) !== FORMAT) refuseAt(element.position, laterFormat(FORMAT));
}

function refuseLooseText({ text, position }: XmlElement, source: string): void {
  const [loose] = text.trim().split('\n');
  if (!loose) return;
  const lines = source.split('\n');
  const row = lines.findIndex(
    (line, i) => i + 1 >= position.line && line.replace(/<[^>]*>/g, '').includes(loose.trim()),
  );
  const at = row < 0 ? position : { ...position, line: row + 1, column: lines[row].lastIndexOf(loose.trim()) + 1 || 1 };
  refuseAt(at, `"${loose.trim().slice(0, 40)}" is outside any element; a comment goes in <!-- -->`);
}

/** With no `<name>`, a module is named for its file. */
export function parseModule(text: string, file: string): WrittenModule {
  const source = text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(FRAME, (frame) => ' '.repeat(frame.length));
  const root = readXml(source, file, true);
  // A later format may have elements that this one lacks.
  const version = root.children.find(({ name }) => name === 'format');
  if (version) requireFormat(version);
  refuseLooseText(root, source);
  if (root.children.length === 0) refuseAt(root.position, 'the file is empty');
  const fields = new Map<string, XmlElement>();
  const lists = { properties: [] as string[], actions: [] as string[], modules: [] as string[] };
  const mentions = new Map<string, Position>();
  for (const element of root.children) {
    requireKnown(element, FIELDS);
    if (element.name !== 'qualitative') {
      if (fields.has(element.name)) refuseAt(element.position, `<${element.name}> is given twice`);
      fields.set(element.name, element);
      continue;
    }
    refuseLooseText(element, source);
    for (const item of element.children) {
      requireKnown(item, Object.keys(LISTS));
      const value = valueOf(item);
      if (item.name === 'module') mentions.set(value, item.position);
      lists[LISTS[item.name as keyof typeof LISTS]].push(item.name === 'module' ? value : nameKey(value));
    }
  }
  const [written, synset, parent] = ['name', 'synset', 'parent'].map((field) => {
    return fields.has(field) ? valueOf(fields.get(field)!) : undefined;
  });
  const name = written ?? file.replace(/^.*[\\/]|\.mod$/gi, '');
  const sense = synset?.toLowerCase() ?? synsetNamed(name);
  const { properties, actions, modules } = lists;
  return {
    module: {
      name,
      ...(sense && { synset: sense }),
      ...(parent && { parent }),
      properties: distinct(properties),
      actions: distinct(actions),
      modules: distinct(modules),
    },
    position: (fields.get('name') ?? root).position,
    mentions,
  };
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function writeModule(module: SemanticModule): string {
  const { name, synset, parent } = module;
  const kind =
    synset === undefined ? { modType: 'general' } : { modType: 'object', class: 'PhysicalObject', state: 'entity' };
  const fields = Object.entries({ name, ...kind, format: String(FORMAT), synset, parent });
  return [
    ...fields.flatMap(([field, value]) => (value === undefined ? [] : `<${field}>${escaped(value)}</${field}>`)),
    '<qualitative>',
    ...Object.entries(LISTS).flatMap(([tag, list]) =>
      module[list].map((value) => `  <${tag} val="${escaped(value)}"/>`),
    ),
    '</qualitative>\n',
  ].join('\n');
}
