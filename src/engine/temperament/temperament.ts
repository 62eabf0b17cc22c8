import type { Ambition } from '../agents/ambition.ts';
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Deps } from '../locomotion/deps.ts';
import type { Alarms, SavedAlarms } from './alarms.ts';
import { Characters } from './character.ts';
import { Emergency, type SavedEmergency } from './emergency.ts';
import { Exposure, type Doses } from './exposure.ts';
import { Moods, type Mood } from './moods.ts';
import { Stressors } from './stressors.ts';
import type { Surroundings } from './surroundings.ts';
import { Traits } from './traits.ts';

export interface SavedTemperament {
  alarms: SavedAlarms;
  emergency: SavedEmergency;
  moods: (Mood | null)[] | undefined;
  doses: Doses | undefined;
}

/** What this room needs of the minds, which lie above it. */
export interface Minds {
  /** These people flee with that ambition or, with none, flee no more. */
  escape(changes: [Agent, Ambition | undefined][]): void;
  /** Someone has been overcome by smoke. */
  fell(agent: Agent): void;
  /** That of the ambition in hand. */
  deadlineOf(agent: Agent): number;
}

/** Personality, stress and the decision to escape. */
export class Temperament {
  readonly characters: Characters;
  readonly emergency: Emergency;
  readonly exposure: Exposure;
  private readonly moods: Moods;
  private readonly alarms: Alarms;

  constructor(
    deps: Deps<'world' | 'population' | 'steering' | 'ambitions' | 'now' | 'random' | 'report'>,
    { crowds, alarms, spec }: { crowds: readonly Crowd[]; alarms: Alarms; spec: { motion: string } },
    surroundings: Surroundings,
    minds: Minds,
  ) {
    const isOrca = spec.motion === 'orca';
    const traits = new Traits(deps.population);
    const stressors = new Stressors(deps, traits, surroundings, alarms, minds.deadlineOf);
    this.alarms = alarms;
    this.characters = new Characters(deps.population, traits, isOrca);
    this.exposure = new Exposure(deps, surroundings, minds.fell);
    this.emergency = new Emergency(deps, crowds, traits, surroundings, alarms, minds.escape);
    this.moods = new Moods(deps, traits, surroundings, stressors, isOrca);
  }

  /** Those who have left in this step are still in their rows. */
  update(leavers: ReadonlySet<Agent>): void {
    this.exposure.update(leavers);
    this.emergency.update(leavers, this.exposure.isNoticed);
    this.moods.update();
  }

  save(): SavedTemperament {
    return {
      alarms: this.alarms.save(),
      emergency: this.emergency.save(),
      moods: this.moods.save(),
      doses: this.exposure.doses,
    };
  }

  restore({ alarms, emergency, moods, doses }: SavedTemperament): void {
    this.exposure.doses = doses;
    this.alarms.restore(alarms);
    this.emergency.restore(emergency);
    this.moods.restore(moods);
  }
}
