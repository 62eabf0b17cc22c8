// What smoke does to people: it is seen, it slows them, and it gives each a dose.
import type { Agent } from '../agents/population.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import type { Deps } from '../locomotion/deps.ts';
import { NOTICED } from '../locomotion/smoky-ways.ts';
import { doseIn, paceIn } from '../world/smoke.ts';
import { directionAt } from '../world/place.ts';
import type { Surroundings } from './surroundings.ts';

/** Steps between two breaths that are measured. People look about at every second one. */
const STEPS = 5;
/** Metres ahead, and in a direction that goes round, at which people look for smoke. */
const LOOKS = { ahead: [3, 9], about: 5 };
/** The dose that designers commonly allow. */
export const DOSE_LIMIT = 0.3;

/** Over everyone who has been present. */
export interface Doses {
  highest: number;
  overLimit: number;
  incapacitated: number;
}

export class Exposure {
  /** From when there is any smoke. */
  doses: Doses | undefined;
  /** Whether anyone has noticed smoke in this step. */
  isNoticed = false;
  private attributes: Record<'dose' | 'smokeSeen' | 'incapacitated', Attribute> | undefined;
  private wasAnywhere: boolean;

  constructor(
    private readonly deps: Deps<'world' | 'population' | 'steering' | 'now' | 'report'>,
    private readonly surroundings: Surroundings,
    /** Ends all that someone is doing. */
    private readonly fell: (agent: Agent) => void,
  ) {
    this.wasAnywhere = deps.world.smoke.isAnywhere;
    if (this.wasAnywhere) this.open();
  }

  isIncapacitated({ slot }: Agent): boolean {
    const { population, world } = this.deps;
    const attribute = this.doses && world.vocabulary.find('agent', 'incapacitated');
    return attribute ? population.valueOf(slot, attribute) !== 0 : false;
  }

  update(leavers: ReadonlySet<Agent>): void {
    const { world, population, now } = this.deps;
    const { isAnywhere } = world.smoke;
    this.isNoticed = false;
    // Once the last of it has gone, everyone is seen to a last time.
    const isClearing = this.wasAnywhere && !isAnywhere;
    this.wasAnywhere = isAnywhere;
    if (!isAnywhere && !isClearing) return;
    if (!this.attributes) this.open();
    const { id: ids } = population.columns;
    for (let slot = 0; slot < population.agents.length; slot++) {
      const beat = now.step + ids[slot];
      if ((beat % STEPS !== 0 && !isClearing) || leavers.has(population.agents[slot])) continue;
      this.breathe(population.agents[slot]);
      if (beat % (2 * STEPS) === 0) this.lookAbout(slot, beat / (2 * STEPS));
    }
  }

  private open(): void {
    const { world, population } = this.deps;
    const [dose, smokeSeen] = ['dose', 'smokeSeen'].map((name) => world.vocabulary.declare('agent', name, 0));
    this.attributes = { dose, smokeSeen, incapacitated: world.vocabulary.declare('agent', 'incapacitated', false) };
    this.doses ??= { highest: 0, overLimit: 0, incapacitated: 0 };
    population.widen();
  }

  private breathe(agent: Agent): void {
    const { world, population } = this.deps;
    const { slot } = agent;
    const [{ dose, incapacitated }, doses] = [this.attributes!, this.doses!];
    const air = world.smoke.airAt(population.spotOf(slot));
    const [before, gain] = [population.valueOf(slot, dose), STEPS * STEP * doseIn(air)];
    if (gain > 0) {
      population.valuesOf(slot)[dose.index] += gain;
      doses.highest = Math.max(doses.highest, before + gain);
      if (before < DOSE_LIMIT && before + gain >= DOSE_LIMIT) doses.overLimit++;
    }
    if (before + gain >= 1 && !this.isIncapacitated(agent)) {
      doses.incapacitated++;
      population.setValue(slot, incapacitated, 1);
      this.fell(agent);
      this.deps.report('incapacitated', agent);
    }
    const isDown = population.valueOf(slot, incapacitated) !== 0;
    // With no speed they cannot be pushed aside either, so the others must go round.
    const pace = isDown ? 0 : Math.fround(paceIn(air.extinction));
    if (pace !== population.columns.breath[slot]) {
      population.columns.breath[slot] = pace;
      population.embody(slot);
    }
    if (!isDown) this.notice(slot, air.extinction);
  }

  private lookAbout(slot: number, turn: number): void {
    const { world, population, steering } = this.deps;
    const here = population.spotOf(slot);
    const facing = { x: steering.walks.facing[2 * slot], y: steering.walks.facing[2 * slot + 1] };
    for (let i = 0; i <= LOOKS.ahead.length; i++) {
      const [{ x, y }, metres] =
        i < LOOKS.ahead.length ? [facing, LOOKS.ahead[i]] : [directionAt((turn * 0.375) % 1), LOOKS.about];
      const there = { x: here.x + metres * x, y: here.y + metres * y, z: here.z };
      const extinction = world.smoke.valueAt(there, 'extinction');
      if (this.isNews(slot, extinction) && this.surroundings.lineOfSightOf(slot)(there)) this.notice(slot, extinction);
    }
  }

  /** Smoke is news when it is clearly thicker than any that has been seen. */
  private isNews(slot: number, extinction: number): boolean {
    return extinction >= Math.max(NOTICED, 1.5 * this.deps.population.valueOf(slot, this.attributes!.smokeSeen));
  }

  private notice(slot: number, extinction: number): void {
    if (!this.isNews(slot, extinction)) return;
    this.deps.population.setValue(slot, this.attributes!.smokeSeen, extinction);
    this.isNoticed = true;
  }
}
