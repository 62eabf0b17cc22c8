// XML as a tree whose elements know their place.
import { SaxesParser } from 'saxes';
import { refuse } from '../engine/core/input/input-error.ts';
import { LIMITS } from '../engine/core/input/limits.ts';
import type { Reason } from '../engine/core/input/causes.ts';

export const MOST_ELEMENTS = 1_000_000;

export interface Position {
  file: string;
  line: number;
  column: number;
}

export interface XmlElement {
  /** Names of elements and attributes are in lower case. */
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  position: Position;
}

export function refuseAt(position: Position, reason: Reason): never {
  refuse(position, reason);
}

/** A fragment may have several elements at the top. They are the children of the element returned. */
export function readXml(text: string, file: string, fragment = false): XmlElement {
  const parser = new SaxesParser({ fragment });
  const here = (back: number): Position => ({ file, line: parser.line, column: Math.max(parser.column - back, 1) });
  const open: XmlElement[] = [];
  let count = 0;
  const begin = (name: string, position: Position): XmlElement => {
    const element = { name, attributes: {}, children: [], text: '', position };
    if (count++ > MOST_ELEMENTS) refuseAt(position, `the file has over ${MOST_ELEMENTS} elements`);
    open.at(-1)?.children.push(element);
    if (open.push(element) > LIMITS.nesting) refuseAt(position, `elements may nest at most ${LIMITS.nesting} deep`);
    return element;
  };
  const root = begin('', here(0));
  let closed = root;
  parser.on('opentagstart', ({ name }) => void begin(name.toLowerCase(), here(name.length + 1)));
  parser.on('attribute', ({ name, value }) => void (open.at(-1)!.attributes[name.toLowerCase()] = value));
  parser.on('text', (words) => void (open.at(-1)!.text += words));
  parser.on('cdata', (words) => void (open.at(-1)!.text += words));
  // Illustrator declares entities of its own. Each stands for plain text, so none can expand another.
  parser.on('doctype', (declarations) => {
    for (const [, name, value] of declarations.matchAll(/<!ENTITY\s+(\w+)\s+"([^"]{0,500})"/g))
      parser.ENTITIES[name] = value;
  });
  parser.on('closetag', () => void (closed = open.pop()!));
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: |\.$/g, '');
    const unclosed = cause.startsWith('unclosed tag') ? open.at(-1) : cause === 'unexpected close tag' && closed;
    if (unclosed)
      refuseAt(unclosed.position, `<${unclosed.name}> is not closed: end it with /> or </${unclosed.name}>`);
    refuseAt(here(0), cause);
  });
  parser.write(text).close();
  return root;
}
