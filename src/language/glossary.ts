// The words that a world gives the language: its crowds, places, services and attributes.
import type { Syntax } from '../engine/core/expression/syntax.ts';
import type { Attribute, Holder } from '../engine/core/expression/vocabulary.ts';
import { membership } from '../engine/core/expression/words.ts';
import { nameKey } from '../engine/core/input/names.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { entitiesAt, type Place } from '../engine/decision/place.ts';
import { call, compare, joined, named } from '../engine/direction/condition.ts';
import type { Service } from '../engine/world/service.ts';
import type { World } from '../engine/world/world.ts';
import { after, keyOf, stemOf, wordsOf, type Words } from './words.ts';

const withoutNumber = (key: string): string => key.replace(/( (\d+|[a-z]))+$/, '');

export class Glossary {
  /** Every name of a place as written, for suggesting and completing. */
  readonly places = new Set<string>();
  readonly services: Service[];
  /** By service: the verbs that the lexicon or the world's author gave it as actions. */
  readonly actions = new Map<Service, string[]>();
  private readonly kept = new Set<string>();
  private readonly keys = new Map<string, string>();
  /** From the best kind of match to the worst: names, names without their numbers, kinds, and properties. */
  private readonly byKey = [0, 1, 2, 3].map(() => new Map<string, string[]>());
  private readonly synonyms = new Map<string, string[]>();
  private readonly crowdKeys: string[];

  constructor(
    readonly world: World,
    readonly crowds: readonly string[],
    synonyms: Record<string, string[]>,
    private readonly bodies: ReadonlyMap<string, unknown> = new Map(),
  ) {
    const [names, unnumbered, kinds, properties] = this.byKey;
    const add = (map: Map<string, string[]>, key: string, target: string): void => {
      if (map.get(key)?.at(-1) !== target) addTo(map, key, target);
    };
    const addName = (name: string): void => {
      if (this.places.size === this.places.add(name).size) return;
      add(names, this.learn(name), nameKey(name));
      add(unnumbered, withoutNumber(this.learn(name)), nameKey(name));
    };
    this.crowdKeys = crowds.map((name) => this.learn(name));
    for (const { spec, nature, stations } of world.entities.values()) {
      for (const name of [spec.name, spec.id ?? spec.name]) addName(name);
      for (const kind of nature.lineage) add(kinds, this.learn(kind), kind);
      for (const property of nature.properties) add(properties, this.learn(property), nameKey(spec.name));
      for (const { service } of stations.filter((station) => !this.actions.has(station.service))) {
        const [, part, name] = service.paths.effects ?? service.paths.takes ?? [];
        const { actions } = part === 'modules' ? world.kinds.module(String(name), []) : nature;
        this.actions.set(service, [...actions].map(stemOf));
      }
    }
    world.directory.expected.forEach(addName);
    this.services = world.services.all.filter(({ offered }) => offered);
    for (const { name } of this.services) if (/ and /i.test(name)) this.learn(name.replace(/ an? /gi, ' '));
    for (const [word, others] of Object.entries(synonyms))
      for (const other of others) addTo(this.synonyms, this.keyOf(other), this.keyOf(word));
  }

  readonly read = (text: string, line?: number): Words => wordsOf(text, line, (pair) => this.kept.has(pair));

  keyOf(name: string): string {
    if (!this.keys.has(name)) this.keys.set(name, keyOf(this.read(name.replace(/(?<=[a-z])(?=[A-Z][a-z])/g, ' '))));
    return this.keys.get(name)!;
  }

  /** The key itself, and the world's words that it is a synonym of. */
  meanings(key: string): string[] {
    return [key, ...(this.synonyms.get(key) ?? [])];
  }

  /** The crowd whose name the words begin with, and the words after it. */
  crowdAt(words: Words): [crowd: string, rest: Words] | undefined {
    for (let length = Math.min(words.length, 8); length > 0; length--) {
      const typed = words.slice(0, length);
      const key = keyOf(typed);
      if (!this.crowdKeys.includes(key)) {
        if (this.byKey[0].has(key)) return undefined;
        continue;
      }
      const spelt = typed.map(({ lower }) => lower).join(' ');
      const exact = this.crowds.findIndex((name) => nameKey(name) === spelt);
      return [this.crowds[exact < 0 ? this.crowdKeys.indexOf(key) : exact], words.slice(length)];
    }
    const name = after(words, 'group|crowd');
    return name && this.crowdAt(name);
  }

  /** The name of the placed body that the words name. */
  body(words: Words): string | undefined {
    return [...this.bodies.keys()].find((name) => this.keyOf(name) === keyOf(words));
  }

  /** `loosely` also takes a word from the middle of a name, as "coffee" of "coffee bar". */
  place(words: Words, loosely = false): Place | undefined {
    const spelt = words.map(({ lower }) => lower).join(' ');
    if (this.world.directory.named(spelt).length > 0) return [spelt];
    const key = keyOf(words);
    const holders = [
      ...new Set(this.meanings(key).flatMap((each) => this.byKey.find((map) => map.has(each))?.get(each) ?? [])),
    ];
    if (holders.length > 0 || key === '') return holders.length > 0 ? holders : undefined;
    // Action of a name will do if only one sort of thing has it.
    const fits = (name: string): boolean =>
      name.replaceAll(' ', '') === key.replaceAll(' ', '') ||
      (loosely ? ` ${name} `.includes(` ${key} `) : name.endsWith(` ${key}`));
    for (const map of this.byKey.slice(1, 3)) {
      const found = [...map].filter(([name]) => fits(name));
      if (found.length === 1 || (found.length > 1 && loosely)) return found.flatMap(([, place]) => place);
    }
    // "The east exit" is the thing called east that is an exit.
    const [name, kind] = [this.byKey[0].get(keyOf(words.slice(0, -1))), this.byKey[2].get(words.at(-1)!.stem)];
    return name && kind && entitiesAt(this.world, name).some(({ nature }) => nature.lineage.has(kind[0]))
      ? name
      : undefined;
  }

  /** Those that something in the scenario gives a value, and that an expression can name. */
  attributes(holder: Holder): Attribute[] {
    return this.world.vocabulary.attributes[holder].filter(
      ({ name, types }) => types.length > 0 && !name.includes('`'),
    );
  }

  attribute(holder: Holder, words: Words): Attribute | undefined {
    const keys = this.meanings(keyOf(words)).map((key) => key.replaceAll(' ', ''));
    const spelt = words.map(({ lower }) => lower).join('');
    // "Go" has the stem of `gone`.
    const all = words.length > 0 && (keys[0] !== 'go' || spelt === 'gone') ? this.attributes(holder) : [];
    return (
      all.find(({ name }) => name.toLowerCase() === spelt) ??
      all.find(({ name }) => keys.includes(this.keyOf(name).replaceAll(' ', '')))
    );
  }

  label(words: Words): string | undefined {
    return this.world.vocabulary.labels.find((each) => this.keyOf(each) === keyOf(words));
  }

  /** Being of a crowd or a demographic, or having a label such as `child`. */
  sort(words: Words): Syntax | undefined {
    const [crowd, rest] = this.crowdAt(words) ?? [];
    if (rest?.length === 0) return compare(call('member', [crowd!]));
    const key = `${this.keyOf(membership(''))} ${keyOf(words)}`;
    const member = this.attributes('agent').find(({ name }) => this.keyOf(name) === key);
    if (member) return compare(named(member.name));
    const label = this.label(words);
    if (label === undefined) return undefined;
    const holders = this.attributes('agent').filter(({ types }) => types.includes('string'));
    return joined(
      'or',
      holders.map(({ name }) => compare(named(name), '==', label)),
    );
  }

  /** Notes the small words that are part of a name, and gives its key. */
  private learn(name: string): string {
    if (!this.keys.has(name)) {
      if (/^will$/i.test(name)) this.kept.add('will');
      wordsOf(name, 1, (pair) => / (a|and)$/.test(pair) && !!this.kept.add(pair));
    }
    return this.keyOf(name);
  }
}
