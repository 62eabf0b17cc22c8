// What changes a person's walk from moment to moment: stress, and being in company.
import { PerAgent } from '../agents/per-agent.ts';
import type { Agent } from '../agents/population.ts';
import type { Deps } from '../locomotion/deps.ts';
import { STEPS_PER_SECOND } from '../avoidance/motion-engine.ts';
import { clamp } from '../core/numeric/portable-math.ts';
import { STEERING, STRESSED } from './parameters.ts';
import type { Stressors } from './stressors.ts';
import type { Surroundings } from './surroundings.ts';
import type { Traits } from './traits.ts';

export interface Mood {
  stress: number;
  /** A factor on the person's speed, for the company that they are in. */
  pace: number;
}

/** The most that stress rises and falls in a second. */
const RISE = 0.1;
const FALL = 0.02;
/** What a stress of 1 adds to the calibrated walk, as shares. */
const HASTE = 0.25;
const CLOSENESS = -0.1;
/** Company is the nearest few within so many metres. */
const COMPANY = { count: 3, metres: 3 };
/** In company, the share of the way that the public go to the others' speed, and what the anxious add to their own. */
const FITTING_IN = 0.5;
const GETTING_AWAY = 0.08;

export class Moods {
  private all: PerAgent<Mood> | undefined;

  constructor(
    private readonly deps: Deps<'population' | 'steering' | 'now'>,
    private readonly traits: Traits,
    private readonly surroundings: Surroundings,
    private readonly stressors: Stressors,
    private readonly isOrca: boolean,
  ) {}

  /** A tenth of the people each step. */
  update(): void {
    const { traits } = this;
    const { population, now } = this.deps;
    const mindsCompany =
      !this.isOrca &&
      (traits.column('temperament') ?? traits.column('publicSelfConsciousness') ?? traits.column('socialAnxiety'));
    if (!mindsCompany && !traits.column('stressSensitivity')) return;
    for (let slot = now.step % STEPS_PER_SECOND; slot < population.agents.length; slot += STEPS_PER_SECOND) {
      const agent = population.agents[slot];
      const before = this.all?.of(agent);
      const stress = this.stressOf(agent, before?.stress ?? 0);
      const pace = mindsCompany && this.deps.steering.isWalking(slot) ? this.paceInCompany(slot) : 1;
      if (stress === (before?.stress ?? 0) && pace === (before?.pace ?? 1)) continue;
      this.open().set(agent, { stress, pace });
      population.embody(slot);
    }
  }

  save(): (Mood | null)[] | undefined {
    return this.all?.save();
  }

  restore(saved: (Mood | null)[] | undefined): void {
    if (saved) this.open().restore(saved);
  }

  private open(): PerAgent<Mood> {
    const { population } = this.deps;
    population.adjust ??= (slot) => this.adjust(slot);
    return (this.all ??= new PerAgent(population));
  }

  /** It follows what is perceived at a limited rate, up to a cap. The attribute `stress` shows it, and may change it. */
  private stressOf(agent: Agent, before: number): number {
    const sensitivity = this.traits.number(agent.slot, 'stressSensitivity');
    if (sensitivity === 0 && before === 0) return 0;
    const panic = 1 + this.traits.number(agent.slot, 'neuroticism') / 2;
    const perceived = sensitivity * panic * Math.sqrt(this.stressors.intensityOn(agent));
    const present = this.traits.number(agent.slot, 'stress');
    const stress = clamp(clamp(perceived, present - FALL, present + RISE), 0, 1);
    this.traits.set(agent.slot, 'stress', stress);
    return stress;
  }

  private paceInCompany(slot: number): number {
    const { population } = this.deps;
    const [, outward, anxiety] = this.traits.levels(slot).map((level) => clamp(level, 0, 1));
    if (outward + anxiety === 0) return 1;
    const company = this.surroundings.nearest(slot, COMPANY.count, COMPANY.metres);
    if (company.length === 0) return 1;
    const speedOf = (one: number): number => population.valueOf(one, population.known.speed);
    const walkers = company.filter((other) => this.deps.steering.isWalking(other));
    const theirs = walkers.reduce((sum, other) => sum + speedOf(other), 0) / walkers.length;
    return 1 + FITTING_IN * outward * (clamp(theirs / speedOf(slot) - 1, -0.5, 0.5) || 0) + GETTING_AWAY * anxiety;
  }

  private adjust(slot: number): void {
    const mood = this.all!.bySlot[slot];
    if (!mood) return;
    const { bodies, columns } = this.deps.population;
    if (this.isOrca) {
      // Speed is added on level floor, and keeps its share on stairs. A count stays as it is when rounded.
      STEERING.forEach((name, i) => {
        const change = mood.stress * STRESSED[i] * (name === 'speed' ? columns.footing[slot] : 1);
        if (name !== 'neighbourCount') bodies[name][slot] = Math.max(bodies[name][slot] + change, 0.05);
      });
      return;
    }
    bodies.speed[slot] *= mood.pace * (1 + HASTE * mood.stress);
    bodies.personalSpace[slot] = Math.max(
      bodies.personalSpace[slot] * (1 + CLOSENESS * mood.stress),
      bodies.radius[slot],
    );
  }
}
