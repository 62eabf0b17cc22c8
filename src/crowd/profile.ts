// Who comes: traits are drawn first, then one demographic from each slice in turn.
import { allHold, SETTINGS, type Compiler, type Condition } from '../expression/compiler.ts';
import type { Scope } from '../expression/scope.ts';
import { bounded, type Attribute, type Value, type Vocabulary } from '../expression/vocabulary.ts';
import { GIVEN_NAMES, membership } from '../expression/words.ts';
import { parse } from '../input/fields.ts';
import { refuse, type Path } from '../input/input-error.ts';
import { entryNamed, nameKey, unknownName } from '../input/names.ts';
import { draw, drawShare } from '../random/distribution.ts';
import type { Random } from '../random/random.ts';
import type { Ambition, Ambitions } from './ambition.ts';
import { BUILT_IN_PROFILES } from './built-in.ts';
import type { WayOfKnowing } from './knowledge.ts';
import { NEEDS } from './needs.ts';
import { profile as profileSchema, type CharacterSpec, type ProfileSpec, type Trait } from './schema.ts';
import { drawScores, SCALES, type Scores } from './scores.ts';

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

/** What was drawn for one agent besides its values. Agents of the same demographics share one. */
export interface Persona {
  demographics: string[];
  /** Pairs of an attribute's index and its change each second. */
  drift: [number, number][];
  ambitions: number[];
}

const DEFAULT = 'default';

/** A speed drawn from a distribution is at least this, in m/s, so that a wide one leaves nobody rooted. */
const SLOWEST_DRAWN = 0.2;

export const valuesOf = (trait: Trait): Value[] =>
  typeof trait !== 'object' ? [trait] : 'values' in trait ? trait.values : [0];

export function drawTrait(trait: Trait, random: Random, least?: number, most?: number): Value {
  if (typeof trait !== 'object') return trait;
  if (!('values' in trait)) return draw(trait, random, least, most);
  return trait.values.at(
    drawShare(
      trait.shares,
      trait.shares.reduce((sum, share) => sum + share),
      random,
    ),
  )!;
}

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
    { spec: { ...written, groupSize: written.groupSize ?? written.groups }, path },
  ];
}

/** Marks the path of something inside a built-in profile, which has no place in the user's file. */
export const BUILT_IN = '(built-in)';

/** The constructor declares the profile's attributes, and `open` compiles it. */
export class Profile {
  /** How many arrive together. */
  readonly groupSize: Trait;
  readonly knows: WayOfKnowing;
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
    vocabulary.encode(DEFAULT);
    for (const { spec, path: home } of this.layers) {
      if (
        spec.groupSize !== undefined &&
        !valuesOf(spec.groupSize).every((size) => typeof size === 'number' && size <= 100)
      ) {
        refuse([...home, 'groupSize'], 'the size of a group is a number up to 100');
      }
      this.declare(spec, home);
      if (spec.default) this.declare(spec.default, [...home, 'default']);
      for (const [slice, { demographics }] of Object.entries(spec.slices)) {
        for (const [name, demographic] of Object.entries(demographics)) {
          this.declare(demographic, [...home, 'slices', slice, 'demographics', name]);
          vocabulary.declare('agent', membership(name), true);
          if (this.namesItsOwnTrait(slice)) vocabulary.declare('agent', slice, name);
        }
      }
    }
  }

  /** Every ambition that someone of this profile can start with. */
  get ambitions(): Ambition[] {
    const characters = [
      this.base,
      this.fallback,
      ...[...this.slices.values()].flatMap(({ demographics }) => demographics),
    ];
    return [...new Set(characters.flatMap(({ ambitions }) => [...ambitions.values()]))].filter(
      (ambition) => ambition !== undefined,
    );
  }

  open(compiler: Compiler, ambitions: Ambitions): void {
    const fill = <C extends Character>(character: C, spec: CharacterSpec, path: Path): C => {
      if (spec.scores) for (const name of SCALES) character.traits.delete(this.attribute(name));
      character.scores = spec.scores ?? character.scores;
      for (const [name, trait] of Object.entries(spec.traits)) character.traits.set(this.attribute(name), trait);
      for (const [name, rate] of Object.entries(spec.drift)) character.drift.set(this.attribute(name), rate);
      for (const [name, ambition] of Object.entries(spec.ambitions)) {
        character.ambitions.set(
          nameKey(name),
          ambition
            ? ambitions.enrol({ name, spec: ambition, path: [...path, 'ambitions', name], handed: false })
            : undefined,
        );
      }
      return character;
    };
    for (const { spec, path } of this.layers) {
      // What a profile says of everyone overrides what the one that it extends says of some.
      for (const demographic of [...this.slices.values()].flatMap(({ demographics }) => demographics)) {
        for (const name of Object.keys(spec.traits)) demographic.traits.delete(this.attribute(name));
        for (const name of Object.keys(spec.drift)) demographic.drift.delete(this.attribute(name));
        if (spec.scores) demographic.scores = undefined;
      }
      fill(this.base, spec, path);
      if (spec.default) fill(this.fallback, spec.default, [...path, 'default']);
      for (const [slice, { fallback, demographics: written }] of Object.entries(spec.slices)) {
        const home = [...path, 'slices', slice, 'demographics'];
        const trait = this.namesItsOwnTrait(slice) ? this.attribute(slice) : undefined;
        const demographics = Object.entries(written).map(([name, demographic]) => {
          const when = compiler.conditions(demographic.when, SETTINGS.profile, [...home, name, 'when']);
          const marked = blank();
          marked.traits.set(this.attribute(membership(name)), true);
          if (trait) marked.traits.set(trait, name);
          return fill({ ...marked, name, share: demographic.share, when }, demographic, [...home, name]);
        });
        const always = demographics.reduce((sum, { share, when }) => sum + (when.length > 0 ? 0 : share), 0);
        if (always > 1.021)
          refuse(home, `the shares add up to ${Math.round(100 * always)}%, which is more than everyone`);
        this.slices.set(nameKey(slice), { enlarges: fallback === 'others', trait, demographics });
      }
    }
  }

  /** Draws an agent's values into the scope, on top of those that its entity kind put there. */
  draw(scope: Scope, random: Random): Persona {
    const characters: Character[] = [];
    const demographics: string[] = [];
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
      const demographic = drawFrom(slice, scope, random);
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
    const all = [...this.slices.values()].flatMap(({ demographics }) => demographics);
    const own = all.filter(({ name }) => names.includes(name));
    return [this.base, ...(own.length > 0 ? own : [this.fallback])].some(({ traits }) => traits.has(trait));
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
    for (const [name, trait] of Object.entries(traits)) {
      const home = [...path, 'traits', name];
      if (GIVEN_NAMES.includes(nameKey(name)))
        refuse(home, `"${name}" is given by the simulation; call the trait something else`);
      const { least, most } = this.attribute(name);
      for (const value of valuesOf(trait)) {
        const isFixed = typeof trait !== 'object' || 'values' in trait;
        if (isFixed && most < 1e12 && (typeof value === 'string' || Number(value) < least || Number(value) > most)) {
          refuse(home, `${name} must be a number from ${least} to ${most}, not ${value}`);
        }
        this.vocabulary.check(name, value, home);
        this.vocabulary.declare('agent', name, value);
      }
    }
    for (const name of Object.keys(drift)) this.vocabulary.declare('agent', name, 0);
  }
}

const blank = (): Character => ({ traits: new Map(), drift: new Map(), ambitions: new Map() });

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
