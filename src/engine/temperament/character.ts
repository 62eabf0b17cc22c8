// What a temperament makes of a newcomer's other traits.
import type { Agent, Population } from '../agents/population.ts';
import type { Profile } from '../agents/profile.ts';
import { SCALES } from '../agents/scores.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { HUMAN } from '../world/kinds.ts';
import { CLASS_DEFAULTS, EXTRAVERT, LEAST, MOST, PEN_DEFAULTS, PEN_PRESETS, STEERING } from './parameters.ts';
import { factorsAt, STUDY_DEFAULTS, walkingPace, walkingSpace, type Row } from './parameters.ts';
import { isClass, TYPES, type TraitName, type Traits } from './traits.ts';

const OCEAN = ['openness', 'conscientiousness', 'extraversion', 'agreeableness', 'neuroticism'] as const;
const PERSONALITY: readonly TraitName[] = ['temperament', ...SCALES, ...OCEAN];

/** OCEAN's own speed and radius at an extraversion of 0. It leaves the other three alone. */
const OCEAN_DEFAULTS: Row = [HUMAN.neighbourDistance, HUMAN.neighbourCount, HUMAN.timeHorizon, 0.45, 1.3];

export class Characters {
  constructor(
    private readonly population: Population,
    private readonly traits: Traits,
    private readonly isOrca: boolean,
  ) {}

  /** Call it once, as someone enters. */
  form(agent: Agent, profile: Profile): void {
    const { population, traits } = this;
    if (!PERSONALITY.some((name) => traits.column(name))) return;
    const { slot } = agent;
    const levels = traits.levels(slot);
    const [openness, conscientiousness, extraversion, agreeableness] = OCEAN.map((name) => traits.number(slot, name));
    const scale = (name: keyof typeof HUMAN, factor: number): void =>
      population.setValue(slot, population.known[name], factor * population.valueOf(slot, population.known[name]));
    scale('conformity', traits.deference(slot, levels));
    scale('familiarity', 1 - openness);
    scale('distractibility', 1 + openness);
    scale('patience', 1 / Math.max(1 - (agreeableness + conscientiousness) / 2, 0.1));

    const preset: Row | undefined = PEN_PRESETS[traits.label(slot, 'temperament')];
    const factors = factorsAt(levels).map(
      (factor, i) => factor * (1 + extraversion * EXTRAVERT[i]) * (preset ? preset[i] / PEN_DEFAULTS[i] : 1),
    );
    if (this.isOrca) return this.publish(agent, profile, factors);
    scale('personalSpace', walkingSpace(factors[3]));
    scale('speed', walkingPace(factors[4]));
  }

  /** A parameter that the person was not given starts from the default of the paper that their temperament is from. */
  private publish({ slot, persona }: Agent, profile: Profile, factors: Row): void {
    const { population, traits } = this;
    const isGiven = (name: string, usual: number): boolean => {
      const attribute = population.vocabulary.find('agent', name);
      if (!attribute) return false;
      return population.valueOf(slot, attribute) !== usual || profile.gives(population.personas[persona], attribute);
    };
    const label = traits.label(slot, 'temperament');
    const hasAny = (names: readonly string[]): boolean => names.some((name) => isGiven(name, 0));
    const defaults = defaultsOf(label, hasAny(SCALES), hasAny(OCEAN));
    if (!defaults) return;
    // The ranges are those of the study of self-consciousness. PEN goes past them.
    const isRanged = defaults === STUDY_DEFAULTS || defaults === CLASS_DEFAULTS;
    STEERING.forEach((name, i) => {
      const attribute = population.known[name];
      const base = isGiven(name, HUMAN[name]) ? population.valueOf(slot, attribute) : defaults[i];
      const [least, most] = isRanged ? [Math.min(LEAST[i], base), Math.max(MOST[i], base)] : [0, Infinity];
      population.setValue(slot, attribute, clamp(base * factors[i], least, most));
    });
  }
}

function defaultsOf(label: string, hasScores: boolean, hasOcean: boolean): Row | undefined {
  if (label in TYPES) return STUDY_DEFAULTS;
  if (label in PEN_PRESETS) return PEN_DEFAULTS;
  if (isClass(label) || hasScores) return CLASS_DEFAULTS;
  return hasOcean ? OCEAN_DEFAULTS : undefined;
}
