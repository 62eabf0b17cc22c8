// What OpenStreetMap's tags say a feature is.
import { LIMITS } from '../../../engine/core/input/limits.ts';
import { clamp } from '../../../engine/core/numeric/portable-math.ts';
import { withoutAccents } from '../../../lexicon/words/asset-name.ts';
import { FOOT, INCH } from '../overrides.ts';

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

const METRES: Record<string, number> = { mm: 0.001, cm: 0.01, "'": FOOT, ft: FOOT, feet: FOOT, '"': INCH, in: INCH };

/** A width is in metres unless it has a unit, as in `120 cm` or `3'6"`. */
export function widthOf({ width = '', est_width = '' }: Tags, usual: number): number {
  const [, number, unit, inches = 0] =
    /^([\d.,]+) ?([a-z]+|['"])? ?(?:(\d+) ?(?:"|in))?/.exec(width || est_width) ?? [];
  const metres = parseFloat(number?.replace(',', '.')) * (METRES[unit] ?? 1) + INCH * Number(inches);
  return clamp(metres || usual, 0.8, 20);
}

/** `foot` outranks `access`. An emergency exit is closed only to everyday use. */
export const isClosedOff = ({ access, foot = access, entrance, exit }: Tags): boolean =>
  (foot === 'no' || foot === 'private') && entrance !== 'emergency' && exit !== 'emergency';

/** The way along its line in which an escalator runs, if its tags say. */
export function conveyingOf({ conveying, oneway = '' }: Tags): string | undefined {
  if (conveying === 'forward' || conveying === 'backward') return conveying;
  return conveying === 'yes' ? { yes: 'forward', '-1': 'backward' }[oneway] : undefined;
}

/** Its part in the architecture, if it has one. */
export function partOf(tags: Tags): Part | undefined {
  const { indoor, highway, barrier } = tags;
  if (indoor === 'room') return 'room';
  if (indoor === 'wall' || indoor === 'column' || /^(wall|fence|handrail|hedge|retaining_wall)$/.test(barrier ?? ''))
    return 'wall';
  if (indoor === 'area' || indoor === 'corridor' || isPlatform(tags) || (tags.amenity === 'parking' && tags.level))
    return 'open';
  if (highway === 'steps' || (isSet(tags.conveying) && levelsOf(tags).length > 1)) return 'steps';
  const isRamp = tags.incline !== undefined && levelsOf({ level: tags.level }).length > 1;
  if (/^(footway|corridor|pedestrian|path)$/.test(highway ?? '')) return isRamp ? 'steps' : 'path';
  if (tags.door !== undefined || indoor === 'door') return 'door';
  return indoor === 'level' || (isSet(tags.building) && tags.building !== 'roof') || tags.shop === 'mall'
    ? 'outline'
    : undefined;
}

export function wayOf({ entrance, railway, amenity, exit }: Tags): 'entrance' | 'exit' | 'start' | undefined {
  if (entrance === 'entrance') return 'start';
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
