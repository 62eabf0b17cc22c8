import type { Calendar } from '../core/input/fields.ts';
import { allHold, SETTINGS, type Condition } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { Lottery } from '../core/random/lottery.ts';
import type { Random } from '../core/random/random.ts';
import type { World } from '../world/world.ts';
import type { Persona } from './persona.ts';
import type { SpawnSpec } from './schema.ts';
import { spawnsOf, type Spawn } from './spawn.ts';
import { Timetable, type TimetableState } from './timetable.ts';

/** Someone who has been drawn, and is not yet in. */
export interface Newcomer {
  persona: Persona;
  /** By the index of the attribute. */
  values: number[];
}

export interface SavedIntake extends Pick<Intake, 'waiting' | 'party' | 'admitted'> {
  timetable: TimetableState;
}

/** One written spawn: who is due, and by which of its areas they come in. */
export class Intake {
  readonly spawns: readonly Spawn[];
  readonly timetable: Timetable;
  /** How many are due and not yet in, and the next of them once they have been drawn. */
  waiting = 0;
  party: Newcomer[] = [];
  admitted = 0;
  readonly when: Condition[];
  /** Those of `spawns` that are not shut in this step, and their sizes once someone has to choose. */
  private open: readonly Spawn[] = [];
  private sizes: Lottery | undefined;

  constructor(
    readonly spec: SpawnSpec,
    private readonly path: Path,
    world: World,
    calendar: Calendar,
    private readonly random: Record<'when' | 'where', Random>,
  ) {
    this.spawns = spawnsOf(spec, path, world);
    this.when = world.compiler.conditions(spec.when, SETTINGS.world, [...path, 'when']);
    this.timetable = new Timetable(spec, calendar, path, random.when);
  }

  get isSpent(): boolean {
    return this.waiting === 0 && this.timetable.isOver;
  }

  get hasSomeoneToLetIn(): boolean {
    return this.waiting > 0 && this.open.length > 0;
  }

  /** Refuses a spawn at which nobody could ever stand. */
  check(radius: number): void {
    const astray = this.spec.at ? this.spawns[0].firstAstray(radius) : -1;
    if (astray >= 0) refuse([...this.path, 'at', astray], 'this point is not on the walkable floor');
    if (this.spawns.every((spawn) => spawn.sizeFor(radius) === 0))
      refuse([...this.path, 'area'], 'no part of this area is walkable floor with room for a body');
  }

  /**
   * Adds those now due to the ones waiting. A burst waits for its condition and for room under the cap, whereas
   * a stream that is shut or capped turns people away.
   */
  update(scope: Scope, isSocketOpen: boolean, isShut: (spawn: Spawn) => boolean, underCap: number): void {
    const { timetable } = this;
    const { time } = scope.now;
    if (this.waiting === 0 && !timetable.isDue(time)) return;
    this.open = this.spawns.filter((spawn) => !isShut(spawn));
    if (!timetable.isDue(time)) return;
    const isOpen = isSocketOpen && this.open.length > 0 && allHold(this.when, scope);
    if (this.spawns[0].isStream) {
      const due = timetable.takeDue(time);
      if (isOpen) this.waiting = Math.max(Math.min(this.waiting + due, underCap), this.waiting);
    } else if (isOpen) this.waiting += timetable.takeDue(time);
    else if (this.spec.every !== undefined) timetable.takeDue(time);
    else timetable.holdBack(time);
  }

  /** Where the next party comes in. Areas take shares by their size, as the parts of one area do. */
  choose(radius: number): Spawn | undefined {
    if (this.spawns.length === 1) return this.spawns[0];
    this.sizes ??= new Lottery(this.open.map((spawn) => spawn.sizeFor(radius)));
    return this.sizes.total > 0 ? this.open[this.sizes.draw(this.random.where)] : undefined;
  }

  /** Lets go of what held for this step alone, which after a burst is a record of everyone in it. */
  endTurn(): void {
    for (const spawn of this.open) spawn.occupancy = undefined;
    this.open = [];
    this.sizes = undefined;
  }

  save(): SavedIntake {
    return { timetable: this.timetable.state, waiting: this.waiting, party: this.party, admitted: this.admitted };
  }

  restore(saved: SavedIntake): void {
    ({ timetable: this.timetable.state, waiting: this.waiting, party: this.party, admitted: this.admitted } = saved);
  }
}
