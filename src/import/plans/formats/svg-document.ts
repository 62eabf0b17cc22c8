// An SVG file's elements: what each is called, what it draws and what it refers to.
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import { MOST_ELEMENTS, readXml, refuseAt, type XmlElement } from '../../../text/xml.ts';
import type { PlanFile } from '../plan-file.ts';
import { StyleSheets, type Style } from './svg-sheets.ts';
import { styleOf } from './svg-style.ts';

export const CONTAINERS = new Set(['svg', 'g', 'a', 'switch', 'symbol']);
const DRAWN = /^(svg|g|a|switch|use|image|text|path|rect|circle|ellipse|line|polyline|polygon)$/;

const PREFIXES = new Map([
  ['http://www.w3.org/2000/svg', ''],
  ['http://www.w3.org/1999/xlink', 'xlink:'],
  ['http://www.inkscape.org/namespaces/inkscape', 'inkscape:'],
]);

export const descendants = (element: XmlElement): XmlElement[] => [element, ...element.children.flatMap(descendants)];

/** It is the namespace that counts, so each is given its usual prefix. */
function withUsualPrefixes(element: XmlElement, outer: Map<string, string>): void {
  let prefixes = outer;
  for (const [key, value] of Object.entries(element.attributes))
    if (key.startsWith('xmlns:') && PREFIXES.has(value))
      prefixes = new Map(prefixes).set(`${key.slice(6)}:`, PREFIXES.get(value)!);
  const renamed = (name: string): string => name.replace(/^[^:]+:/, (prefix) => prefixes.get(prefix) ?? prefix);
  element.name = renamed(element.name);
  for (const [key, value] of Object.entries(element.attributes))
    if (key.includes(':')) element.attributes[renamed(key)] ??= value;
  for (const child of element.children) withUsualPrefixes(child, prefixes);
}

const holds = ({ attributes: { requiredextensions, systemlanguage = 'en' } }: XmlElement): boolean =>
  requiredextensions === undefined && /(^|,)\s*en\b/i.test(systemlanguage);

export class SvgDocument {
  readonly root: XmlElement;
  readonly declaredFor: (element: XmlElement) => Style;
  private readonly byId: Map<string, XmlElement>;
  private readonly counts = new Map<XmlElement, number>();

  /** Refuses a picture that would be vast once written out. */
  constructor(file: PlanFile) {
    const [root] = readXml(file.text().trimStart(), file.name).children;
    withUsualPrefixes(root, new Map([['svg:', '']]));
    if (root.name !== 'svg') refuseAt(root.position, `expected <svg>, not <${root.name}>`);
    const all = descendants(root);
    this.root = root;
    // Of several with one id, the first counts.
    this.byId = new Map(all.toReversed().map((element) => [element.attributes.id, element]));
    this.countOf(root, 0);
    const sheets = new StyleSheets(all);
    this.declaredFor = remembering((element: XmlElement) => sheets.declaredFor(element));
  }

  /** What a `url(#id)` or an `#id` names. */
  named(reference = ''): XmlElement | undefined {
    return this.byId.get(/^(?:url\(\s*["']?)?#([^"')]+)/i.exec(reference.trim())?.[1].trim() ?? '');
  }

  private linkedFrom({ attributes }: XmlElement): XmlElement | undefined {
    return this.named(attributes.href ?? attributes['xlink:href']);
  }

  /** Its children that are drawn, or what it uses. */
  contentsOf(element: XmlElement): XmlElement[] {
    if (element.name === 'use') return [this.linkedFrom(element) ?? []].flat();
    const drawn = element.children.filter((child) => DRAWN.test(child.name) && holds(child));
    return element.name === 'switch' ? drawn.slice(0, 1) : drawn;
  }

  /** A gradient may take its stops from another. */
  readonly stopsOf = remembering((url: string): Style[] | undefined => {
    const server = this.named(url);
    const stops = (server && [server, this.linkedFrom(server)])?.map((each) =>
      (each?.children ?? []).filter(({ name }) => name === 'stop'),
    );
    return stops && (stops.find(({ length }) => length > 0) ?? []).map((stop) => styleOf(this.declaredFor(stop), {}));
  });

  private countOf(element: XmlElement, depth: number): number {
    if (depth > 2 * LIMITS.nesting) refuseAt(element.position, 'this is used within itself, or nests too deeply');
    const count =
      this.counts.get(element) ??
      this.contentsOf(element).reduce((total, inner) => total + this.countOf(inner, depth + 1), 1);
    if (count > MOST_ELEMENTS)
      refuseAt(element.position, `this has over ${MOST_ELEMENTS} elements once each <use> is written out`);
    this.counts.set(element, count);
    return count;
  }
}
