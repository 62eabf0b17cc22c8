// The intuitive mapping: people rate each parameter from 1 to 5 against the default agent, and the mean gives its value.
import type { ProfileInput } from '../../engine/agents/schema.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import {
  LEAST,
  MOST,
  STEERING,
  STUDY_DEFAULTS,
  walkingPace,
  walkingSpace,
} from '../../engine/temperament/parameters.ts';
import { TRAITS } from '../../engine/temperament/traits.ts';
import { HUMAN } from '../../engine/world/kinds.ts';
import { numberIn, readSheet, refuseLine, type Row, type Sheet } from './csv.ts';
import { disk } from './disk.ts';

const TYPE = 'type';

/** The values that ratings of 1, 3 and 5 stand for. */
const RANGES: Record<string, { least: number; usual: number; most: number }> = {
  ...Object.fromEntries(
    STEERING.map((name, i) => [name, { least: LEAST[i], usual: STUDY_DEFAULTS[i], most: MOST[i] }]),
  ),
  affectingNeighbours: TRAITS.affectingNeighbours,
  escapeProbability: TRAITS.escapeProbability,
};

/** Our names and the study's, in either spelling. */
const HEADINGS: Record<string, RegExp> = {
  neighbourDistance: /^neighbou?rdist(ance)?$/,
  neighbourCount: /^(neighbou?rcount|maxneighbou?rs)$/,
  timeHorizon: /^timehorizon$/,
  personalSpace: /^(personalspace|radius)$/,
  speed: /^(max|preferred)?speed$/,
  affectingNeighbours: /^affect(ing|ed)?neighbou?rs?$/,
  escapeProbability: /^escapeprobability$/,
  [TYPE]: /^(agenttype|type|temperament)$/,
};

export interface RatedType {
  /** Empty if the file has no column for it. */
  name: string;
  parameters: { name: string; ratings: number; mean: number; value: number }[];
}

function rate(sheet: Sheet, rows: readonly Row[]): RatedType['parameters'] {
  return Object.entries(RANGES).flatMap(([name, { least, usual, most }]) => {
    const ratings = rows.filter(({ cells }) => cells.has(name)).map((row) => numberIn(sheet, row, name, 1, 5));
    if (ratings.length === 0) return [];
    const mean = ratings.reduce((sum, rating) => sum + rating) / ratings.length;
    const value = usual + (Math.abs(mean - 3) / 2) * ((mean < 3 ? least : most) - usual);
    return [{ name, ratings: ratings.length, mean, value }];
  });
}

export function readRatings(file: string): RatedType[] {
  const expected = `some of: ${Object.keys(RANGES).join(', ')}`;
  const sheet = readSheet(
    disk,
    file,
    (key) => Object.keys(HEADINGS).find((name) => HEADINGS[name].test(key)),
    expected,
  );
  const isTyped = sheet.columns.includes(TYPE);
  const rated = sheet.rows.filter(({ cells }) => cells.size > Number(cells.has(TYPE)));
  if (rated.length === 0) refuseLine(file, sheet.line, `expected ratings under ${expected}`);
  const byType = new Map<string, Row[]>();
  for (const row of rated) {
    const type = isTyped ? (row.cells.get(TYPE) ?? refuseLine(file, row.line, 'this row has no type')) : '';
    addTo(byType, nameKey(type), row);
  }
  return [...byType].map(([name, rows]) => ({ name, parameters: rate(sheet, rows) }));
}

export interface RatingOptions {
  /** The model that the values are for. For `walking`, which is the default, they are weakened as a temperament's are. */
  motion?: 'walking' | 'orca';
}

function traitsOf({ parameters }: RatedType, isOrca: boolean): Record<string, number> {
  const values = parameters.flatMap(({ name, value }): [string, number][] => {
    const factor = value / RANGES[name].usual;
    if (isOrca || name in TRAITS) return [[name, value]];
    if (name === 'speed') return [[name, HUMAN.speed * walkingPace(factor)]];
    return name === 'personalSpace' ? [[name, HUMAN.personalSpace * walkingSpace(factor)]] : [];
  });
  const unrated = isOrca ? STEERING.map((name, i): [string, number] => [name, STUDY_DEFAULTS[i]]) : [];
  return Object.fromEntries([...unrated, ...values].map(([name, value]) => [name, Number(value.toFixed(3))]));
}

/** Several types are a slice, in equal shares. */
export function profileOf(types: readonly RatedType[], { motion }: RatingOptions): ProfileInput {
  const characters = types.map((type) => ({ traits: traitsOf(type, motion === 'orca') }));
  if (types.length === 1) return { format: 1, extends: 'occupants', ...characters[0] };
  const demographics = types.map(({ name }, i) => [name, { share: 1 / types.length, ...characters[i] }]);
  return { format: 1, extends: 'occupants', slices: { type: { demographics: Object.fromEntries(demographics) } } };
}

/** Reads a CSV file of ratings from 1 to 5 into a profile. Rejects with an `InputError` that gives the line of a fault. */
export const loadRatings = async (path: string, options: RatingOptions = {}): Promise<ProfileInput> =>
  profileOf(readRatings(path), options);
