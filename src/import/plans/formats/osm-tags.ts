// What OpenStreetMap's tags say a feature is.
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import { withoutAccents } from '../../../lexicon/words/asset-name.ts';

export type Tags = Record<string, string | undefined>;

/** Values whose own words would mislead the lexicon, and free text in place of a value, by their plain English. */
const MEANINGS: [RegExp, string][] = [
  [/^(fast food|ice cream|sandwich|deli|snack)$/, 'snack bar'],
  [/^(coffee|tea)$/, 'cafe'],
  [/^(pastry|chocolate)$/, 'confectionery'],
  [/^convenience$/, 'convenience store'],
  [/^drinking water$/, 'drinking fountain'],
  [/^(ticket|tickets)$/, 'ticket office'],
  [/^(waiting|shelter)$|salle d.attente/, 'waiting room'],
  [/^information$/, 'information board'],
  [/^artwork$/, 'sculpture'],
  [/^(atm|bureau de change)$|billets de banque|geldautomat|bancomat|cajero/, 'cash machine'],
  [/^(toilet|restroom|wc\b|aseos)/, 'restroom'],
  [/^(automate|borne libre|billetterie|fahrkarten)/, 'ticket machine'],
  [/^distributeur (alimentaire|de boissons)/, 'vending machine'],
];

const SAYS_NOTHING = /^(yes|no|vacant|disused|mall|room|parking.*|entrance|corridor|stairs|elevator|emergency)$/;

const plain = (value: string): string => withoutAccents(value).toLowerCase().split(';')[0].replaceAll('_', ' ').trim();

/** Words for the lexicon, best first. Empty for a feature that serves nobody. */
export function meaningsOf(tags: Tags): string[] {
  if (isPlatform(tags)) return ['platform'];
  if (/ticket/.test(tags.vending ?? '')) return ['ticket machine'];
  const wordsFor = (key: string): string[] => {
    const value = plain(tags[key] ?? 'no');
    if (key === 'shop' && value === 'yes') return ['shop'];
    if (SAYS_NOTHING.test(value)) return [];
    const known = MEANINGS.find(([words]) => words.test(value))?.[1];
    if (known || key !== 'shop') return [known ?? value];
    return /^(bakery|supermarket|kiosk|confectionery)$/.test(value) ? [value] : [`${value} shop`, 'shop'];
  };
  return ['amenity', 'shop', 'tourism', 'leisure', 'room', 'kind', 'category'].flatMap(wordsFor);
}

const isPlatform = (tags: Tags): boolean => [tags.railway, tags.highway, tags.public_transport].includes('platform');
const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'no';

export type Part = 'room' | 'open' | 'wall' | 'outline' | 'path' | 'steps' | 'door';

export const isLift = (tags: Tags): boolean =>
  tags.highway === 'elevator' || tags.room === 'elevator' || isSet(tags.elevator);
export const isStairwell = (tags: Tags): boolean =>
  isSet(tags.stairs) || tags.room === 'stairs' || tags.highway === 'steps';
export const widthOf = ({ width }: Tags, usual: number): number => clamp(parseFloat(width ?? '') || usual, 0.8, 20);
export const isClosedOff = ({ access }: Tags): boolean => access === 'no' || access === 'private';

/** Its part in the architecture, if it has one. */
export function partOf(tags: Tags): Part | undefined {
  const { indoor, highway, barrier } = tags;
  if (indoor === 'room') return 'room';
  if (indoor === 'wall' || indoor === 'column' || /^(wall|fence|handrail|hedge|retaining_wall)$/.test(barrier ?? ''))
    return 'wall';
  if (indoor === 'area' || indoor === 'corridor' || isPlatform(tags) || (tags.amenity === 'parking' && tags.level))
    return 'open';
  if (highway === 'steps' || (isSet(tags.conveying) && levelsOf(tags).length > 1)) return 'steps';
  if (/^(footway|corridor|pedestrian|path)$/.test(highway ?? '')) return 'path';
  if (tags.door !== undefined || indoor === 'door') return 'door';
  return indoor === 'level' || (isSet(tags.building) && tags.building !== 'roof') || tags.shop === 'mall'
    ? 'outline'
    : undefined;
}

export function wayOf({ entrance, railway, amenity, exit }: Tags): 'entrance' | 'exit' | undefined {
  if (entrance === 'exit' || entrance === 'emergency' || (isSet(exit) && !entrance)) return 'exit';
  if (amenity === 'parking_entrance' || entrance === 'service' || entrance === 'garage') return undefined;
  return isSet(entrance) || railway?.endsWith('_entrance') ? 'entrance' : undefined;
}

/** Lowest first, from lists and ranges such as `-1;0` and `0-3`. Empty if it has none. */
export function levelsOf({ floor = '', level = floor, repeat_on = '' }: Tags): number[] {
  const levels = `${level};${repeat_on}`.split(/[;,]/).flatMap((item) => {
    const [, first, last = first] = /^\s*([+-]?\d+(?:\.\d+)?)\s*(?:-\s*(-?\d+))?\s*$/.exec(item) ?? [];
    const [low, high] = [Number(first), Number(last)].sort((a, b) => a - b);
    return first ? Array.from({ length: Math.min(high - low, LIMITS.floors) + 1 }, (_, i) => low + i) : [];
  });
  return [...new Set(levels)].sort((a, b) => a - b);
}
