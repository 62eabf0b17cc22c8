// The CSS cascade: what an SVG file's attributes and style sheets declare for each element. Libraries parse and match.
// Those that also cascade need a whole DOM, or drop the names and groups by which a plan is understood.
import { compile, type Options } from 'css-select';
import parseCss from 'css-tree/parser';
import type { CssNode, List } from 'css-tree';
import { parse as parseSelectors, type Selector } from 'css-what';
import { addTo } from '../../../engine/core/numeric/maps.ts';
import type { XmlElement } from '../../../text/xml.ts';

export type Style = Record<string, string | undefined>;

interface Declared {
  normal: Style;
  important: Style;
}

interface Rule extends Declared {
  matches(element: XmlElement): boolean;
  specificity: number;
  order: number;
}

const AS_TEXT = { parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };

const textOf = (node: CssNode | null): string =>
  node?.type === 'Raw' ? node.value.replace(/\/\*.*?(\*\/|$)/gs, '').trim() : '';
const childrenOf = (node: CssNode | null): CssNode[] =>
  (node as { children?: List<CssNode> } | null)?.children?.toArray() ?? [];

function declaredIn(block: CssNode): Declared {
  const declared: Declared = { normal: {}, important: {} };
  for (const node of childrenOf(block)) {
    if (node.type !== 'Declaration') continue;
    const key = node.property.startsWith('--') ? node.property : node.property.toLowerCase();
    declared[node.important ? 'important' : 'normal'][key] = textOf(node.value);
  }
  return declared;
}

/** A plan is read as a light screen shows it. Queries of size are taken not to hold. */
const isForScreen = (queries: string): boolean =>
  queries
    .split(',')
    .some((query) => /^\s*((only )?(all|screen)|not print|\(prefers-color-scheme: ?light\))?\s*$/i.test(query));

function specificityOf(selector: Selector[]): number {
  return selector.reduce((total, part) => {
    if (part.type === 'attribute') return total + (part.name === 'id' && part.ignoreCase === 'quirks' ? 1e6 : 1e3);
    if (part.type !== 'pseudo') return total + Number(part.type === 'tag');
    if (!Array.isArray(part.data)) return total + 1e3;
    return total + (part.name === 'where' ? 0 : Math.max(...part.data.map(specificityOf)));
  }, 0);
}

/** Something that an element must have to match, by which the rules are filed. */
function keyOf(selector: Selector[]): string {
  const last = selector.at(-1);
  if (last?.type === 'tag') return last.name.toLowerCase();
  if (last?.type !== 'attribute' || last.ignoreCase !== 'quirks') return '*';
  return (last.name === 'id' ? '#' : '.') + last.value;
}

export class StyleSheets {
  private readonly rules = new Map<string, Rule[]>();
  private readonly options: Options<XmlElement, XmlElement>;
  private count = 0;

  constructor(all: XmlElement[]) {
    const parents = new Map(all.flatMap((parent) => parent.children.map((child) => [child, parent])));
    this.options = {
      adapter: {
        isTag: (node): node is XmlElement => Boolean(node),
        getName: ({ name }) => name,
        getText: ({ text }) => text,
        getChildren: ({ children }) => children,
        getParent: (element) => parents.get(element) ?? null,
        getSiblings: (element) => parents.get(element)?.children ?? [element],
        getAttributeValue: ({ attributes }, name) => attributes[name],
        hasAttrib: ({ attributes }, name) => Object.hasOwn(attributes, name),
        removeSubsets: (elements) => elements,
      },
    };
    for (const { name, text, attributes } of all)
      if (name === 'style' && isForScreen(attributes.media ?? '')) this.add(parseCss(text, AS_TEXT));
  }

  private add(sheet: CssNode | null): void {
    for (const node of childrenOf(sheet)) {
      if (node.type === 'Rule') this.addRule(textOf(node.prelude), declaredIn(node.block));
      else if (node.type !== 'Atrule') continue;
      else if (node.name === 'media' ? isForScreen(textOf(node.prelude)) : ['layer', 'supports'].includes(node.name))
        this.add(node.block);
    }
  }

  private addRule(selectors: string, declared: Declared): void {
    for (const selector of unlessInvalid(() => parseSelectors(selectors)) ?? []) {
      const [key, specificity] = [keyOf(selector), specificityOf(selector)];
      const matches = unlessInvalid(() => compile([selector], this.options));
      if (matches) addTo(this.rules, key, { ...declared, matches, specificity, order: this.count++ });
    }
  }

  /** Without what it inherits. */
  declaredFor(element: XmlElement): Style {
    const { name, attributes } = element;
    const keys = ['*', name, `#${attributes.id}`, ...(attributes.class?.split(/\s+/) ?? []).map((each) => `.${each}`)];
    const declared: Declared[] = keys
      .flatMap((key) => this.rules.get(key) ?? [])
      .filter((rule) => rule.matches(element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order);
    if (attributes.style)
      declared.push(declaredIn(parseCss(attributes.style, { ...AS_TEXT, context: 'declarationList' })));
    const style: Style = { ...attributes };
    for (const key of ['normal', 'important'] as const) for (const each of declared) Object.assign(style, each[key]);
    return style;
  }
}

/** CSS passes over a selector that it cannot read. */
function unlessInvalid<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
