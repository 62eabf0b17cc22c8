import type { Ambition } from '../agents/ambition.ts';
import type { Crowd } from '../agents/crowd.ts';
import type { Agent } from '../agents/population.ts';
import type { Stage } from '../agents/stage.ts';
import type { Passes } from '../locomotion/passes.ts';
import type { Alarms, SavedAlarms } from './alarms.ts';
import { Characters } from './character.ts';
import { Emergency, type SavedEmergency } from './emergency.ts';
import { Moods, type Mood } from './moods.ts';
import { Stressors } from './stressors.ts';
import { Surroundings } from './surroundings.ts';
import { Traits } from './traits.ts';

export interface SavedTemperament {
  alarms: SavedAlarms;
  emergency: SavedEmergency;
  moods: (Mood | null)[] | undefined;
}

/** What this room needs of the minds, which lie above it. */
export interface Minds {
  /** These people flee with that ambition or, with none, flee no more. */
  escape(changes: [Agent, Ambition | undefined][]): void;
  /** That of the ambition in hand. */
  deadlineOf(agent: Agent): number;
}

/** Personality, stress and the decision to escape. */
export class Temperament {
  readonly characters: Characters;
  readonly emergency: Emergency;
  private readonly moods: Moods;
  private readonly alarms: Alarms;

  constructor(
    stage: Stage,
    { crowds, alarms, spec }: { crowds: readonly Crowd[]; alarms: Alarms; spec: { motion: string } },
    passes: Passes,
    minds: Minds,
  ) {
    const isOrca = spec.motion === 'orca';
    const traits = new Traits(stage.population);
    const surroundings = new Surroundings(stage, passes);
    const stressors = new Stressors(stage, traits, surroundings, alarms, minds.deadlineOf);
    this.alarms = alarms;
    this.characters = new Characters(stage.population, traits, isOrca);
    this.emergency = new Emergency(stage, crowds, traits, surroundings, alarms, minds.escape);
    this.moods = new Moods(stage, traits, surroundings, stressors, isOrca);
  }

  /** Those who have left in this step are still in their rows. */
  update(leavers: ReadonlySet<Agent>): void {
    this.emergency.update(leavers);
    this.moods.update();
  }

  save(): SavedTemperament {
    return { alarms: this.alarms.save(), emergency: this.emergency.save(), moods: this.moods.save() };
  }

  restore({ alarms, emergency, moods }: SavedTemperament): void {
    this.alarms.restore(alarms);
    this.emergency.restore(emergency);
    this.moods.restore(moods);
  }
}
