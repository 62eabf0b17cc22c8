// The style that an SVG element is painted with: from its parent, its attributes, the style sheets and its own.
import { rgb } from 'd3-color';
import type { XmlElement } from '../../../text/xml.ts';
import { addTo } from '../../../engine/core/numeric/maps.ts';

export type Style = Record<string, string | undefined>;

export interface Paint {
  /** From 0 for black to 1 for white, as it looks on white. */
  lightness: number;
  isGrey: boolean;
  hides: boolean;
}

const INHERITED =
  'fill stroke stroke-width fill-rule fill-opacity stroke-opacity stroke-dasharray visibility font-size text-anchor color'.split(
    ' ',
  );

const declarationsIn = (text: string): Style =>
  Object.fromEntries(
    text.split(';').map((declaration) =>
      declaration
        .replace('!important', '')
        .split(/:(.*)/s, 2)
        .map((part) => part.trim()),
    ),
  );

/** Style sheets are read as far as drawing programs write them: a selector counts by its last tag, class or id. */
export class StyleSheet {
  private readonly rules = new Map<string, { order: number; style: Style }[]>();

  constructor(text: string) {
    const blocks = text.replace(/\/\*.*?(\*\/|$)/gs, '').split('}');
    blocks.forEach((block, order) => {
      const [selectors, body] = block.split('{').slice(-2);
      for (const selector of body ? selectors.split(',') : []) {
        const last = selector
          .trim()
          .split(/[\s>]+|(?=[.#])/)
          .at(-1)!;
        addTo(this.rules, last, { order, style: declarationsIn(body) });
      }
    });
  }

  styleOf({ name, attributes }: XmlElement, parent: Style): Style {
    const classes = (attributes.class ?? '').split(/\s+/).map((each) => `.${each}`);
    const ruled = [[name], classes, [`#${attributes.id}`]].flatMap((selectors) =>
      selectors.flatMap((selector) => this.rules.get(selector) ?? []).sort((a, b) => a.order - b.order),
    );
    const own: Style = Object.assign(
      {},
      attributes,
      ...ruled.map(({ style }) => style),
      declarationsIn(attributes.style ?? ''),
    );
    const inherited = INHERITED.map((key) => [key, own[key] && own[key] !== 'inherit' ? own[key] : parent[key]]);
    return {
      ...Object.fromEntries(inherited),
      display: own.display,
      opacity: String(shareOf(own.opacity) * shareOf(parent.opacity)),
    };
  }
}

const shareOf = (text = '1'): number =>
  Number.isNaN(parseFloat(text)) ? 1 : parseFloat(text) / (text.endsWith('%') ? 100 : 1);

/** The colour for a light page in `light-dark()`, as draw.io writes, or the fallback of a variable. */
const CHOICE = /^(?:light-dark\(|var\([^,]*,)+\s*(\w+\([^()]*\)|[#\w]+)/;

/** Undefined if nothing shows. A gradient or a pattern counts as a pale tint. */
export function paintOf(style: Style, key: 'fill' | 'stroke'): Paint | undefined {
  const given = (style[key] ?? (key === 'fill' ? 'black' : 'none')).toLowerCase();
  const written = CHOICE.exec(given)?.[1] ?? given;
  if (written === 'none') return undefined;
  const colour = rgb(written === 'currentcolor' ? (style.color ?? 'black') : written);
  const opacity = shareOf(style.opacity) * shareOf(style[`${key}-opacity`]) * colour.opacity;
  if (opacity === 0) return undefined;
  const { r, g, b } = colour;
  if (Number.isNaN(r)) return { lightness: 0.8, isGrey: false, hides: false };
  const lightness = 1 - opacity * (1 - (0.3 * r + 0.59 * g + 0.11 * b) / 255);
  return { lightness, isGrey: Math.max(r, g, b) - Math.min(r, g, b) < 60, hides: opacity > 0.9 };
}
