// Who comes: traits are drawn first, then one demographic from each slice in turn.
import type { Persona } from './persona.ts';
import { allHold, SETTINGS, type Compiler, type Condition, type Effect } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { bounded, type Attribute, type Vocabulary } from '../core/expression/vocabulary.ts';
import { GIVEN_NAMES, membership } from '../core/expression/words.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { entryNamed, nameKey, unknownName } from '../core/input/names.ts';
import { parse } from '../core/input/parse.ts';
import { drawShare } from '../core/random/distribution.ts';
import type { Random } from '../core/random/random.ts';
import { servicesAfter, type Nature } from '../world/kinds.ts';
import type { WrittenEffects } from '../world/services.ts';
import type { Ambition, Ambitions } from './ambition.ts';
import { BUILT_IN_PROFILES, WHEELCHAIR_USERS } from './built-in.ts';
import type { WayOfKnowing } from './knowledge.ts';
import { NEEDS } from './needs.ts';
import {
  profile as profileSchema,
  ROUNDING,
  type CharacterSpec,
  type ProfileSpec,
  type SliceSpec,
  type Trait,
} from './schema.ts';
import { drawScores, SCALES, type Scores } from './scores.ts';
import { declareTrait, drawTrait, valuesOf } from './traits.ts';

/** What a profile, a demographic or the default demographic gives to those it covers. */
interface Character {
  traits: Map<Attribute, Trait>;
  scores?: Scores;
  drift: Map<Attribute, number>;
  /** By name key. Nothing under a name takes that ambition away. */
  ambitions: Map<string, Ambition | undefined>;
}

interface Demographic extends Character {
  name: string;
  share: number;
  when: Condition[];
}

interface Slice {
  enlarges: boolean;
  /** The trait of its own name, if it has one. */
  trait: Attribute | undefined;
  demographics: Demographic[];
}

const DEFAULT = 'default';

export const LARGEST_GROUP = 100;

/** A speed drawn from a distribution is at least this, in m/s, so that a wide one leaves nobody rooted. */
const SLOWEST_DRAWN = 0.2;

/** A profile after those that it extends, the most general first. */
function layersOf(written: string | ProfileSpec, path: Path): { spec: ProfileSpec; path: Path }[] {
  if (typeof written === 'string') {
    const [, builtIn] =
      entryNamed(BUILT_IN_PROFILES, written) ??
      refuse(path, unknownName('built-in profile', written, Object.keys(BUILT_IN_PROFILES)));
    return layersOf(parse(profileSchema, builtIn), [...path, BUILT_IN]);
  }
  return [
    ...(written.extends === undefined ? [] : layersOf(written.extends, [...path, 'extends'])),
    { spec: withWheelchairs(written), path },
  ];
}

function withWheelchairs(spec: ProfileSpec): ProfileSpec {
  const slices = Object.entries(spec.slices).map(([name, slice]) => {
    const [key, own] = entryNamed(slice.demographics, WHEELCHAIR_USERS) ?? [];
    if (!key || !own) return [name, slice];
    const body = Object.entries(parse(profileSchema, BUILT_IN_PROFILES.wheelchairs).traits).filter(
      ([trait]) => !['age', 'gender'].includes(trait) && !entryNamed(own.traits, trait),
    );
    const traits = { ...Object.fromEntries(body), ...own.traits };
    return [name, { ...slice, demographics: { ...slice.demographics, [key]: { ...own, traits } } }];
  });
  return { ...spec, slices: Object.fromEntries(slices) };
}

/** Marks the path of something inside a built-in profile, which has no place in the user's file. */
export const BUILT_IN = '(built-in)';

/** The constructor declares the profile's attributes, and `open` compiles it. */
export class Profile {
  /** How many arrive together. */
  readonly groupSize: Trait;
  readonly knows: WayOfKnowing;
  readonly services: Nature['services'];
  /** If those who leave come back. */
  returns: { when: Condition[]; effects: Effect[] } | undefined;
  private readonly layers: { spec: ProfileSpec; path: Path }[];
  private readonly base = blank();
  private readonly fallback = blank();
  private readonly slices = new Map<string, Slice>();

  constructor(
    written: string | ProfileSpec,
    path: Path,
    private readonly vocabulary: Vocabulary,
  ) {
    this.layers = layersOf(written, path);
    this.groupSize = this.layers.findLast(({ spec }) => spec.groupSize !== undefined)?.spec.groupSize ?? 1;
    this.knows = this.layers.findLast(({ spec }) => spec.knows)?.spec.knows ?? 'everything';
    this.services = this.layers.reduce<Nature['services']>(
      (all, layer) => servicesAfter(all, layer.spec, layer.path),
      new Map(),
    );
    vocabulary.encode(DEFAULT);
    for (const { spec, path: home } of this.layers) {
      if (valuesOf(spec.groupSize ?? 1).some((size) => typeof size !== 'number' || size < 1 || size > LARGEST_GROUP))
        refuse([...home, 'groupSize'], `the size of a group is a number from 1 to ${LARGEST_GROUP}`);
      this.declare(spec, home);
      if (spec.default) this.declare(spec.default, [...home, 'default']);
      for (const [slice, { demographics }] of Object.entries(spec.slices)) {
        const isTrait = this.namesItsOwnTrait(slice);
        for (const [name, demographic] of Object.entries(demographics)) {
          this.declare(demographic, [...home, 'slices', slice, 'demographics', name]);
          vocabulary.declare('agent', membership(name), true);
          if (isTrait) vocabulary.declare('agent', slice, name);
        }
      }
    }
  }

  /** Every ambition that someone of this profile can start with. */
  get ambitions(): Ambition[] {
    const all = [this.base, this.fallback, ...this.demographics].flatMap(({ ambitions }) => [...ambitions.values()]);
    return [...new Set(all)].filter((ambition) => ambition !== undefined);
  }

  /** Those of its services and of coming back, as effects on one person, for declaring what they set. */
  get effects(): WrittenEffects[] {
    const ofServices = Array.from(this.services.values(), ({ spec: { effects = [] }, paths }) => ({
      texts: effects.map((text) => text.replaceAll(/\bself\./gi, '')),
      path: paths.effects ?? [],
    }));
    const ofReturns = this.layers.flatMap(({ spec: { returns }, path }) =>
      returns ? { texts: returns.effects, path: [...path, 'returns', 'effects'] } : [],
    );
    return [...ofServices, ...ofReturns];
  }

  open(compiler: Compiler, ambitions: Ambitions): void {
    for (const { spec, path } of this.layers) {
      if (spec.returns === false) this.returns = undefined;
      else if (spec.returns)
        this.returns = {
          when: compiler.conditions(spec.returns.when, SETTINGS.profile, [...path, 'returns', 'when']),
          effects: compiler.effects(spec.returns.effects, SETTINGS.profile, [...path, 'returns', 'effects']),
        };
      for (const character of [this.fallback, ...this.demographics]) this.overrule(character, spec);
      this.fill(this.base, spec, path, ambitions);
      if (spec.default) this.fill(this.fallback, spec.default, [...path, 'default'], ambitions);
      for (const [name, slice] of Object.entries(spec.slices))
        this.slices.set(
          nameKey(name),
          this.compileSlice(name, slice, [...path, 'slices', name, 'demographics'], compiler, ambitions),
        );
    }
  }

  /** Draws an agent's values into the scope, on top of those that its entity kind put there. Its demographics may be given by their `names`. */
  draw(scope: Scope, random: Random, names?: readonly string[]): Persona {
    const characters: Character[] = [];
    const demographics: string[] = [];
    const given = names?.map(nameKey);
    const adopt = (character: Character): void => {
      characters.push(character);
      for (const [i, level] of (character.scores ? drawScores(character.scores, random) : []).entries()) {
        const attribute = this.attribute(SCALES[i]);
        scope.values[scope.base + attribute.index] = bounded(attribute, level);
      }
      for (const [attribute, trait] of character.traits) {
        const least = attribute.name === 'speed' ? SLOWEST_DRAWN : attribute.least;
        const value = this.vocabulary.encode(drawTrait(trait, random, least, attribute.most));
        scope.values[scope.base + attribute.index] = bounded(attribute, value);
      }
    };
    adopt(this.base);
    for (const slice of this.slices.values()) {
      const demographic = given ? takeFrom(slice, given) : drawFrom(slice, scope, random);
      if (slice.trait && !demographic && scope.values[scope.base + slice.trait.index] === (slice.trait.usual ?? 0))
        scope.values[scope.base + slice.trait.index] = this.vocabulary.encode(DEFAULT);
      if (!demographic) continue;
      demographics.push(demographic.name);
      adopt(demographic);
    }
    if (demographics.length === 0) adopt(this.fallback);

    const ambitions = new Map(characters.flatMap((character) => [...character.ambitions]));
    const drift = new Map(characters.flatMap((character) => [...character.drift]));
    return {
      demographics: demographics.length === 0 && this.slices.size > 0 ? [DEFAULT] : demographics,
      drift: [...drift].map(([{ index }, rate]) => [index, rate]),
      ambitions: [...ambitions.values()].flatMap((ambition) => ambition?.index ?? []),
    };
  }

  /** Whether those of a persona have the trait from this profile. */
  gives({ demographics: names }: Persona, trait: Attribute): boolean {
    const own = this.demographics.filter(({ name }) => names.includes(name));
    return [this.base, ...(own.length > 0 ? own : [this.fallback])].some(({ traits }) => traits.has(trait));
  }

  private get demographics(): Demographic[] {
    return [...this.slices.values()].flatMap(({ demographics }) => demographics);
  }

  /** What a profile says of everyone overrides what the one that it extends says of some. */
  private overrule(character: Character, { traits, drift, ambitions, scores }: CharacterSpec): void {
    for (const name of Object.keys(traits)) character.traits.delete(this.attribute(name));
    for (const name of Object.keys(drift)) character.drift.delete(this.attribute(name));
    for (const name of Object.keys(ambitions)) character.ambitions.delete(nameKey(name));
    if (scores) character.scores = undefined;
  }

  private fill(character: Character, spec: CharacterSpec, path: Path, ambitions: Ambitions): void {
    if (spec.scores) for (const name of SCALES) character.traits.delete(this.attribute(name));
    character.scores = spec.scores ?? character.scores;
    for (const [name, trait] of Object.entries(spec.traits)) character.traits.set(this.attribute(name), trait);
    for (const [name, rate] of Object.entries(spec.drift)) character.drift.set(this.attribute(name), rate);
    for (const [name, written] of Object.entries(spec.ambitions)) {
      const ambition =
        written && ambitions.enrol({ name, spec: written, path: [...path, 'ambitions', name], handed: false });
      character.ambitions.set(nameKey(name), ambition || undefined);
    }
  }

  private compileSlice(slice: string, spec: SliceSpec, path: Path, compiler: Compiler, ambitions: Ambitions): Slice {
    const trait = this.namesItsOwnTrait(slice) ? this.attribute(slice) : undefined;
    const demographics = Object.entries(spec.demographics).map(([name, written]) => {
      const when = compiler.conditions(written.when, SETTINGS.profile, [...path, name, 'when']);
      const demographic = { ...blank(), name, share: written.share, when };
      demographic.traits.set(this.attribute(membership(name)), true);
      if (trait) demographic.traits.set(trait, name);
      this.fill(demographic, written, [...path, name], ambitions);
      return demographic;
    });
    const always = demographics.reduce((sum, { share, when }) => sum + (when.length > 0 ? 0 : share), 0);
    if (always > 1 + ROUNDING)
      refuse(path, `the shares add up to ${Math.round(100 * always)}%, which is more than everyone`);
    return { enlarges: spec.fallback === 'others', trait, demographics };
  }

  private attribute(name: string): Attribute {
    return this.vocabulary.attribute('agent', name);
  }

  /** A slice is also a trait, as in `purpose == hurried`, unless its name is taken. */
  private namesItsOwnTrait(slice: string): boolean {
    const characters = this.layers.flatMap(({ spec }) => [
      spec,
      ...Object.values(spec.slices).flatMap(({ demographics }) => Object.values(demographics)),
    ]);
    const isNumber =
      NEEDS.includes(nameKey(slice)) || this.vocabulary.find('agent', slice)?.types.some((type) => type !== 'string');
    return (
      !isNumber && !GIVEN_NAMES.includes(nameKey(slice)) && characters.every(({ traits }) => !entryNamed(traits, slice))
    );
  }

  private declare({ traits, scores, drift }: CharacterSpec, path: Path): void {
    if (scores) for (const name of SCALES) this.attribute(name);
    for (const [name, trait] of Object.entries(traits))
      declareTrait(this.vocabulary, name, trait, [...path, 'traits', name]);
    for (const name of Object.keys(drift)) this.vocabulary.declare('agent', name, 0);
  }
}

const blank = (): Character => ({ traits: new Map(), drift: new Map(), ambitions: new Map() });

/** The first of the name keys that a slice has. It is struck out, since a later slice may have the same name. */
function takeFrom({ demographics }: Slice, keys: string[]): Demographic | undefined {
  for (const [i, key] of keys.entries()) {
    const found = demographics.find(({ name }) => nameKey(name) === key);
    if (!found) continue;
    keys.splice(i, 1);
    return found;
  }
  return undefined;
}

function drawFrom({ enlarges, demographics }: Slice, scope: Scope, random: Random): Demographic | undefined {
  const shares = demographics.map(({ share, when }) => (allHold(when, scope) ? share : 0));
  const enabled = shares.reduce((sum, share) => sum + share, 0);
  const written = Math.min(
    demographics.reduce((sum, { share }) => sum + share, 0),
    1,
  );
  // The enabled ones are enlarged until they cover as much of the crowd as the whole slice does.
  const total = enlarges && enabled > 0 ? enabled / written : Math.max(enabled, 1);
  return demographics[drawShare(shares, total, random)];
}
