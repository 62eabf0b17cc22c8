// The building blocks of every schema. They read what people type, and complain in the user's terms.
// They rest on Zod's small edition, since the usual one would add 13 kB to the browser bundle.
import * as z from 'zod/mini';
import { causeOf, laterFormat, type Reason } from './causes.ts';
import { refuse, type Path } from './input-error.ts';
import { entryNamed, nameKey, unknownName } from './names.ts';
import { causeIn, OTHER_FORM } from './parse.ts';
import { DAY, readClock, readQuantity, type Dimension } from './quantity.ts';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function complain(context: z.core.ParsePayload, reason: Reason, path: Path = []): never {
  context.issues.push({ code: 'custom', params: causeOf(reason), path: [...path], input: context.value });
  return z.NEVER;
}

/** A key that may be left out. The doc comment of a key is its description in editors and in the manual. */
export const optional = z.optional;

/** A key that has a usual value if it is left out. */
export const orElse = <S extends z.ZodMiniType>(
  schema: S,
  usual: z.core.util.NoUndefined<z.output<S>>,
): z.ZodMiniDefault<S> => z._default(schema, usual);

/** Turns what a schema has accepted into what it stands for. */
export const readAs = <S extends z.ZodMiniType, Meaning>(
  schema: S,
  read: (value: z.output<S>, context: z.core.ParsePayload) => Meaning,
): z.ZodMiniType<Meaning, z.input<S>> => z.pipe(schema, z.transform(read)) as z.ZodMiniType<Meaning, z.input<S>>;

/** Tidies a value before a schema reads it, and leaves the schema's input type as it is. */
const tidied = <S extends z.ZodMiniType>(
  tidy: (value: unknown, context: z.core.ParsePayload) => unknown,
  schema: S,
): z.ZodMiniType<z.output<S>, z.input<S>> =>
  z.pipe(z.transform(tidy), schema) as z.ZodMiniType<z.output<S>, z.input<S>>;

export const fieldKey = (key: string): string => nameKey(key).replace(/[ _-]/g, '');

/** An object with fixed keys, in any letter case. A key with nothing after it counts as absent. */
export function fields<Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.output<z.ZodMiniObject<Shape>>, z.input<z.ZodMiniObject<Shape>>> {
  const keys = new Map(Object.keys(shape).map((key) => [fieldKey(key), key]));
  return tidied((value, context) => {
    if (!isRecord(value)) return value ?? {};
    // A later format has keys that this one lacks, and its version is the cause to name.
    const version = 'format' in shape && entryNamed(value, 'format')?.[1];
    const [later] = Number(version) > 1 ? (z.safeParse(shape.format, version).error?.issues ?? []) : [];
    if (later) return complain(context, causeIn(later), ['format']);
    const known: Record<string, unknown> = {};
    for (const [written, content] of Object.entries(value)) {
      const key = Object.hasOwn(shape, written) ? written : keys.get(fieldKey(written));
      if (key === undefined)
        complain(context, { ...unknownName('key', written, keys.values()), code: 'unknown-key' }, [written]);
      else if (key in known) complain(context, { code: 'repeated-key', data: { key } }, [written]);
      else if (content !== null && content !== undefined) known[key] = content;
    }
    return known;
  }, z.strictObject(shape));
}

/** Entries under names that the user chooses. */
export function named<S extends z.ZodMiniType>(
  entry: S,
): z.ZodMiniType<Record<string, z.output<S>>, Record<string, z.input<S>>> {
  return tidied(
    (value, context) => {
      const seen = new Set<string>();
      for (const key of isRecord(value) ? Object.keys(value) : []) {
        if (key === '__proto__' || key.trim() === '') complain(context, { code: 'unusable-key', data: { key } }, [key]);
        if (seen.has(nameKey(key))) complain(context, { code: 'repeated-key', data: { key } }, [key]);
        seen.add(nameKey(key));
      }
      return value;
    },
    z.record(z.string(), entry) as z.ZodMiniType<Record<string, z.output<S>>, Record<string, z.input<S>>>,
  );
}

/** A list, in which empty rows are skipped. One item may stand without the brackets. */
export function list<S extends z.ZodMiniType>(
  item: S,
): z.ZodMiniType<z.output<S>[], z.input<S> | readonly z.input<S>[]> {
  const rows = tidied((value) => (Array.isArray(value) ? value.filter((row) => row !== null) : value), z.array(item));
  return z.union([rows, readAs(item, (only) => [only])]);
}

/** One of a few fixed words, in any letter case. */
export function oneOf<const Words extends readonly [string, ...string[]]>(
  what: string,
  words: Words,
): z.ZodMiniType<Words[number], Words[number]> {
  return tidied((value, context) => {
    const word = words.find((candidate) => candidate === nameKey(String(value)));
    return word ?? complain(context, unknownName(what, String(value), words));
  }, z.enum(words));
}

export const name = readAs(
  z.union([z.string(), z.number()]),
  (value, context) => String(value).trim() || complain(context, 'a name cannot be empty'),
);

const TRUTHS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

export const flag = tidied(
  (value) => (typeof value === 'string' ? (TRUTHS.get(nameKey(value)) ?? value) : value),
  z.boolean(),
);

const EXAMPLES: Record<Dimension | 'number', string> = {
  time: 'a time such as 30 s or 20 min',
  length: 'a length such as 1.2 m',
  rate: 'a rate such as 12/min',
  speed: 'a speed such as 1.3 m/s',
  share: 'a share such as 15%',
  number: 'a number',
};

export const commaHint = (text: string): string => (/\d,\d/.test(text) ? '; write decimals with a point' : '');

export type Amount = z.ZodMiniType<number, number | string>;

/** A number, bare or with a unit of the given dimension. `number` takes any unit. */
export function amount(dimension: Dimension | 'number', least = -Infinity, most = Infinity): Amount {
  return readAs(z.union([z.number(), z.string()]), (written, context) => {
    const read = typeof written === 'number' ? { value: written } : readQuantity(written);
    if (!read || (dimension !== 'number' && read.dimension !== undefined && read.dimension !== dimension)) {
      return complain(context, `expected ${EXAMPLES[dimension]}, not "${written}"${commaHint(String(written))}`);
    }
    if (read.value < least) return complain(context, { code: 'too-small', data: { value: written, least } });
    if (read.value > most) return complain(context, { code: 'too-large', data: { value: written, most } });
    return read.value;
  });
}

export const whole = (least: number, most: number): Amount =>
  amount('number', least, most).check(z.refine(Number.isInteger, 'expected a whole number'));

export const clockTime = readAs(
  z.string(),
  (text, context) => readClock(text) ?? complain(context, `expected a clock time such as "08:30"`),
);

/** Seconds from the start, or a time of day. */
export type Moment = number | { clock: number };

export const moment: z.ZodMiniType<Moment, number | string> = z.union([
  amount('time', 0),
  readAs(clockTime, (clock) => ({ clock })),
]);

/** A scenario `starts` at so many seconds after midnight, and its clock goes round in the seconds of its `day`. */
export interface Calendar {
  starts?: number | undefined;
  day?: number | undefined;
}

/** Seconds on the clock for each that passes. */
export const rateOf = ({ day = DAY }: Calendar): number => DAY / day;

/** The seconds that pass between repeats. What begins at a time of day repeats by the clock. */
export const periodFrom = (
  first: Moment | undefined,
  every: number | undefined,
  calendar: Calendar,
): number | undefined => (every !== undefined && typeof first === 'object' ? every / rateOf(calendar) : every);

/** Seconds from the start. */
export function secondsAt(when: Moment, calendar: Calendar, path: Path): number {
  if (typeof when === 'number') return when;
  const { starts } = calendar;
  if (starts === undefined)
    refuse(path, 'a clock time needs the scenario to say when it starts, as in starts: "08:00"');
  return ((when.clock - starts + DAY) % DAY) / rateOf(calendar);
}

export const hasKey =
  (...keys: string[]) =>
  (value: unknown): boolean =>
    isRecord(value) && Object.keys(value).some((key) => keys.includes(fieldKey(key)));

/** Two forms that a test tells apart, so that a fault is reported against the form that the user meant. */
export function either<A extends z.ZodMiniType, B extends z.ZodMiniType>(
  isFirst: (value: unknown) => boolean,
  first: A,
  second: B,
): z.ZodMiniType<z.output<A> | z.output<B>, z.input<A> | z.input<B>> {
  const only = <S extends z.ZodMiniType>(schema: S, wanted: boolean): z.ZodMiniType<z.output<S>, z.input<S>> =>
    tidied((value, context) => (isFirst(value) === wanted ? value : complain(context, OTHER_FORM)), schema);
  return z.union([only(first, true), only(second, false)]);
}

/** A quick way past a schema for values of its commonest form. `read` must give what the schema would. */
export function withShortcut<S extends z.ZodMiniType, Plain>(
  schema: S,
  isPlain: (value: unknown) => value is Plain,
  read: (value: Plain) => z.output<S>,
): z.ZodMiniType<z.output<S>, z.input<S>> {
  // To an editor's JSON Schema, the shortcut adds no form.
  const shortcut = readAs(z.custom<Plain>(isPlain, { params: OTHER_FORM }).check(z.meta({ not: {} })), read);
  return z.union([shortcut, schema]) as z.ZodMiniType<z.output<S>, z.input<S>>;
}

/** `false` under a name takes away what was inherited under it. */
export const orFalse = <S extends z.ZodMiniType>(schema: S): z.ZodMiniType<z.output<S> | false, z.input<S> | false> =>
  either((value) => value === false, z.literal(false), schema);

/** The version of the scenario, world and profile formats. */
const FORMAT = 1;

export const format = optional(
  whole(1, Infinity).check(z.refine((version) => version <= FORMAT, { params: laterFormat(FORMAT) })),
);
