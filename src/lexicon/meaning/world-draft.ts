// A world, as its user wrote it, while the lexicon fills it in. What is malformed is left for the engine to refuse.
import { fieldKey, isRecord } from '../../engine/core/input/fields.ts';
import type { Path } from '../../engine/core/input/input-error.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';

type Entries = Record<string, unknown>;
type Part = 'kinds' | 'modules';

/** A value with the keys, as they are written, that lead to it. Empty rows are not counted. */
interface Found<T = unknown> {
  value: T;
  path: Path;
}

export type Mention = Found<string>;

/** What was written into the draft. `cause` leads to the words that called for it. */
export interface Addition extends Found {
  cause: Path;
}

/** An object, an area or an object that an event adds. */
export interface Thing extends Found<Entries> {
  /** As `value`, but also where it is an area's bare shape. */
  written: unknown;
  isArea: boolean;
  hasShape: boolean;
  name?: Mention;
  kind?: Mention;
  /** Whether it says for itself what it offers. */
  isDefined: boolean;
}

const DEFINING_KEYS = new Set(['services', 'modules', 'sites', 'pointsto']);

const isGiven = (value: unknown): boolean => value !== null && value !== undefined;

const entriesOf = ({ value, path }: Found): Found[] =>
  Object.entries(isRecord(value) ? value : {}).map(([key, inner]) => ({ value: inner, path: [...path, key] }));

const keyOf = ({ path }: Found): string => String(path.at(-1));

const entryOf = (record: Found, key: string): Found =>
  entriesOf(record).find((entry) => fieldKey(keyOf(entry)) === key) ?? { value: null, path: [...record.path, key] };

const rowsOf = ({ value, path }: Found): Found[] =>
  [value]
    .flat()
    .filter(isGiven)
    .map((row, i) => ({ value: row, path: [...path, i] }));

const mentionOf = ({ value, path }: Found): Mention => ({
  value: typeof value === 'object' ? '' : String(value).trim(),
  path,
});

export class WorldDraft {
  readonly things: Thing[];
  /** Where modules are named, and kinds other than by things. */
  readonly mentions: Record<Part, Mention[]> = { kinds: [], modules: [] };
  /** By name key, those that the world has now. */
  readonly names: Record<Part, Map<string, string>>;
  readonly additions: Addition[] = [];
  private readonly world: Found<Entries>;
  private readonly fieldOf = remembering(fieldKey);

  /** Both are changed in place. */
  constructor(world: Entries, events?: unknown) {
    this.world = { value: world, path: ['world'] };
    const [kinds, modules, areas] = ['kinds', 'modules', 'areas'].map((key) => entriesOf(entryOf(this.world, key)));
    const byKey = (entries: Found[]): Map<string, string> =>
      new Map(entries.map(keyOf).map((name) => [nameKey(name), name]));
    this.names = { kinds: byKey(kinds), modules: byKey(modules) };
    for (const definition of [...kinds, ...modules]) this.read(definition);
    const added = rowsOf({ value: events, path: ['events'] }).flatMap((event) => rowsOf(entryOf(event, 'add')));
    this.things = [
      ...[...rowsOf(entryOf(this.world, 'objects')), ...added].map((object) => this.read(object)),
      ...areas.map((area) => ({ ...this.read(area), isArea: true, name: { value: keyOf(area), path: area.path } })),
    ];
  }

  private read(found: Found): Thing {
    const value = isRecord(found.value) ? found.value : {};
    const thing: Thing = {
      value,
      written: found.value,
      path: found.path,
      isArea: false,
      hasShape: false,
      isDefined: false,
    };
    for (const written of Object.keys(value)) {
      if (!isGiven(value[written])) continue;
      const key = this.fieldOf(written);
      const entry = { value: value[written], path: found.path.concat(written) };
      if (key === 'name' || key === 'kind') thing[key] = mentionOf(entry);
      else if (key === 'shape') thing.hasShape = true;
      else if (key === 'extends') this.mentions.kinds.push(mentionOf(entry));
      else if (key === 'modules') for (const row of rowsOf(entry)) this.mentions.modules.push(mentionOf(row));
      else if (key === 'sites') for (const site of entriesOf(entry)) this.read(site);
      thing.isDefined ||= DEFINING_KEYS.has(key);
    }
    return thing;
  }

  private write({ value: entries, path }: Found<Entries>, key: string, value: unknown, cause: Path): void {
    entries[key] = value;
    this.additions.push({ path: path.concat(key), value: isRecord(value) ? { ...value } : value, cause });
  }

  setKind(thing: Thing, kind: string | null): void {
    if (thing.kind) this.write(thing, keyOf(thing.kind), kind ?? undefined, thing.kind.path);
    else if (kind !== null) this.write(thing, 'kind', kind, thing.name!.path);
  }

  /** The world's own definition of a name wins. */
  define(part: Part, name: string, definition: object, cause: Path): void {
    if (this.names[part].has(nameKey(name))) return;
    this.names[part].set(nameKey(name), name);
    const written = entryOf(this.world, part);
    if (!isGiven(written.value)) this.write(this.world, keyOf(written), {}, cause);
    const { value, path } = entryOf(this.world, part);
    if (!isRecord(value)) return;
    this.write({ value, path }, name, structuredClone(definition), cause);
    this.read({ value: definition, path: [...path, name] });
  }
}
