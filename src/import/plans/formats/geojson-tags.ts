// A feature's properties as OpenStreetMap's tags, whether they are written so or as IMDF and other indoor maps have them.
import { isRecord } from '../../../engine/core/input/fields.ts';
import { useOfRoom } from '../uses.ts';
import type { Tags } from './osm-tags.ts';

export interface Described {
  id?: unknown;
  feature_type?: unknown;
  properties?: Record<string, unknown> | null;
}

/** Their values are people's own words, whose capitals count. */
const NAMING_TAGS = new Set(['name', 'ref', 'brand', 'amenity', 'kind', 'type', 'layer', 'category']);

/** By the word for what a feature is, without its spaces. */
const PARTS: [RegExp, Tags][] = [
  [/^(wall|window|column|structure|brick|concrete|drywall|glass|wood|opentobelow|void|shaft|inaccessible\w*)$/, { indoor: 'wall' }],
  [/^(door|doorway|opening)$/, { door: 'yes' }],
  [/^(corridor|floor|walkway|hallway|hall|lobby|ramp|unenclosedarea|movingwalkway|footbridge|platform)$/, { indoor: 'corridor' }],
  [/^(stairs?|staircase|steps|escalator|verticalpassage)$/, { indoor: 'room', stairs: 'yes' }],
  [/^(elevator|lift)$/, { indoor: 'room', elevator: 'yes' }],
  [/^(level|floorplan|footprint|shell|(building|floor)outline)$/, { indoor: 'level' }],
  [/^(unit|room|space)$/, { indoor: 'room' }],
]; // prettier-ignore

function writtenTags({ properties, feature_type }: Described): Tags {
  // GDAL and QGIS pack most of OpenStreetMap's tags into one text.
  const packed = [...String(properties?.other_tags ?? '').matchAll(/(?<=^|,)"([^"]*)"=>"((?:[^"\\]|\\.)*)"/g)];
  // IndoorOSM puts a room's level on the relation that holds it.
  const relations = Array.isArray(properties?.relations) ? properties.relations : [];
  const level = relations.map((relation) => relation?.reltags?.level).find((each) => each !== undefined);
  // IMDF gives each name by language.
  const name = isRecord(properties?.name)
    ? (properties.name.en ?? Object.values(properties.name)[0])
    : properties?.name;
  const given = [
    ...packed.map(([, key, value]) => [key, value.replace(/\\(.)/g, '$1')] as const),
    ...Object.entries({ feature_type, level, ...properties, name, ...(isRecord(properties?.tags) && properties.tags) }),
  ];
  const written = given.filter(([, value]) => (value ?? '') !== '' && value !== 'null' && !isRecord(value));
  return Object.fromEntries(
    written.map(([given, value]) => {
      const [key, text] = [given.trim().toLowerCase(), String(value).trim()];
      return [key, NAMING_TAGS.has(key) ? text : text.toLowerCase()];
    }),
  );
}

function partTags(tags: Tags, isArea: boolean): Tags {
  const type =
    tags.feature_type ??
    tags.buildingpart ??
    tags.type ??
    (isArea && tags.level_id && tags.category ? 'unit' : undefined);
  if ((tags.indoor ?? 'yes') !== 'yes' || tags.highway || !type) return {};
  // The category of a unit says more than its type, whereas that of an opening is only who may use it.
  const words = [type === 'unit' ? tags.category : undefined, type].map((word) =>
    word?.toLowerCase().replace(/[\s_-]/g, ''),
  );
  const part = words.map((word) => PARTS.find(([pattern]) => pattern.test(word ?? ''))?.[1]).find(Boolean);
  if (part?.door)
    return { ...part, category: undefined, ...(/principal/.test(tags.category ?? '') && { entrance: 'yes' }) };
  if (!isArea) return part?.indoor === 'wall' ? part : {};
  const category = /^(unspecified|nonpublic|room)$/.test(tags.category ?? '')
    ? undefined
    : tags.category?.split('.')[0];
  if (part) return { ...part, category: part.indoor === 'room' && !part.stairs ? category : undefined };
  return useOfRoom(type) ? { indoor: 'room', room: type } : {};
}

/**
 * For each feature. One whose part was not written as OpenStreetMap has it gets a `feature_type`. A `level_id` is a
 * number, or the id of a feature that has an ordinal, or else counted as it comes.
 */
export function tagsOfAll(features: readonly Described[], areAreas: readonly boolean[]): Tags[] {
  const all = features.map(writtenTags);
  const idOf = (i: number): string => String(features[i].id ?? all[i].id).toLowerCase();
  const numbers = new Map(
    all.flatMap(({ ordinal }, i) => (ordinal === undefined ? [] : [[idOf(i), ordinal] as const])),
  );
  const numberOf = (id: string): string => {
    if (!numbers.has(id)) numbers.set(id, /^\D{0,6}?(-?\d{1,3})$/.exec(id)?.[1] ?? String(numbers.size));
    return numbers.get(id)!;
  };
  const units = new Map(all.map((tags, i) => [idOf(i), tags]));
  return all.map((tags, i) => {
    const id =
      tags.level_id ?? tags.levelid ?? tags.floor_id ?? units.get(tags.unit_ids?.split(',')[0] ?? '')?.level_id;
    const level = tags.level ?? tags.ordinal ?? (id && numberOf(id));
    const part = partTags(tags, areAreas[i]);
    const feature_type = tags.feature_type ?? part.indoor ?? (part.door && 'opening');
    const whole = Object.entries({ ...tags, level, feature_type, ...part });
    return Object.fromEntries(whole.filter(([, value]) => value !== undefined));
  });
}
