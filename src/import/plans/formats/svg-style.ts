// The style that an SVG element is painted with: what is declared for it, and what it inherits.
import { rgb } from 'culori';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import type { Style } from './svg-sheets.ts';

export interface Paint {
  /** From 0 for black to 1 for white, as it looks on white. */
  lightness: number;
  isGrey: boolean;
  hides: boolean;
}

const INHERITED = /^(--|(fill|stroke|font-size|clip-rule|visibility|text-anchor|color)($|-))/;
/** Letters in a value. Variables that name each other could otherwise grow without end. */
const LONGEST_VALUE = 2000;

function withVariables(written: string, style: Style): string | undefined {
  let value = written;
  for (let round = 0; round < 10 && value.includes('var(') && value.length < LONGEST_VALUE; round++)
    value = value.replace(
      /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g,
      (_, name: string, fallback = 'unset') => style[name]?.slice(0, LONGEST_VALUE) ?? fallback.trim(),
    );
  return value.includes('var(') ? undefined : value;
}

export function styleOf(declared: Style, parent: Style): Style {
  const style: Style = {};
  for (const key in parent) if (INHERITED.test(key)) style[key] = parent[key];
  for (const key in declared) if (key.startsWith('--')) style[key] = declared[key];
  for (const [key, written = ''] of Object.entries(declared)) {
    const value = written.includes('var(') ? withVariables(written, style) : written.trim();
    if (value === 'inherit') style[key] = parent[key];
    else if (value === 'initial') delete style[key];
    else if (value && value !== 'unset' && !(key === 'color' && /^currentcolor$/i.test(value))) style[key] = value;
  }
  style.opacity = String(shareOf(style.opacity) * shareOf(parent.opacity));
  return style;
}

const shareOf = (text = '1'): number =>
  Number.isNaN(parseFloat(text)) ? 1 : clamp(parseFloat(text) / (text.endsWith('%') ? 100 : 1), 0, 1);

/** The first colour: that for a light page in `light-dark()`, as draw.io writes, and that before an ICC colour. */
const COLOUR = /^(?:light-dark\(\s*)?([\w-]+\([^()]*\)|[#\w]+)/;
const PALE_TINT: Paint = { lightness: 0.8, isGrey: false, hides: false };

function paintFrom(written: string, share: number, { color = 'black' }: Style): Paint | undefined {
  const given = COLOUR.exec(written.toLowerCase().replace('currentcolor', color.toLowerCase()))?.[1];
  if (given === 'none' || share === 0) return undefined;
  const colour = rgb(given);
  if (!colour) return PALE_TINT;
  const [r, g, b] = [colour.r, colour.g, colour.b].map((part) => clamp(part || 0, 0, 1));
  const opacity = share * (colour.alpha ?? 1);
  if (opacity === 0) return undefined;
  const lightness = 1 - opacity * (1 - (0.3 * r + 0.59 * g + 0.11 * b));
  return { lightness, isGrey: Math.max(r, g, b) - Math.min(r, g, b) < 60 / 255, hides: opacity > 0.9 };
}

/**
 * Undefined if nothing shows. A gradient counts as its palest stop, and a pattern as a pale tint. `stopsOf` gives the
 * styles of the stops of what a `url()` names, if it is there.
 */
export function paintOf(
  style: Style,
  key: 'fill' | 'stroke',
  stopsOf: (url: string) => Style[] | undefined,
): Paint | undefined {
  const written = style[key] ?? (key === 'fill' ? 'black' : 'none');
  const share = shareOf(style.opacity) * shareOf(style[`${key}-opacity`]);
  const [, url, fallback] = /^(url\([^)]*\))\s*(.*)/is.exec(written) ?? [];
  if (!url || share === 0) return paintFrom(written, share, style);
  const stops = stopsOf(url)?.map((stop) =>
    paintFrom(stop['stop-color'] ?? 'black', share * shareOf(stop['stop-opacity']), style),
  );
  if (!stops) return paintFrom(fallback || 'none', share, style);
  return stops.map((stop) => stop ?? PALE_TINT).sort((a, b) => b.lightness - a.lightness)[0] ?? PALE_TINT;
}
