import { periodFrom, secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { log, NEVER } from '../core/numeric/portable-math.ts';
import type { Random } from '../core/random/random.ts';
import type { SpawnSpec } from './schema.ts';

export interface TimetableState {
  /** When the present round began, when the next person is due, and how many of the round are still to come. */
  round: number;
  next: number;
  left: number;
}

/** When the people of one spawn are due. */
export class Timetable {
  state: TimetableState;
  readonly from: number;
  readonly until: number;
  private readonly each: number;
  private readonly every: number | undefined;

  constructor(
    private readonly spec: SpawnSpec,
    calendar: Calendar,
    path: Path,
    private readonly random: Random,
  ) {
    const from = (this.from = secondsAt(spec.from, calendar, [...path, 'from']));
    this.until = spec.until === undefined ? NEVER : secondsAt(spec.until, calendar, [...path, 'until']);
    if (this.until < from) refuse([...path, 'until'], 'until is earlier than from');
    // A stop's timetable takes the place of this one.
    const count = (spec.stop ?? spec.catches) === undefined ? spec.count : 0;
    this.each = count ?? (spec.rate === undefined ? spec.at!.length : NEVER);
    this.every = periodFrom(spec.from, spec.every, calendar);
    this.state = this.roundAt(from);
  }

  get isOver(): boolean {
    return this.state.next >= NEVER;
  }

  /** How many more of the present round will come one by one. */
  get toCome(): number {
    return this.spec.rate === undefined || this.isOver ? 0 : this.state.left;
  }

  isDue(time: number): boolean {
    return this.state.next <= time + 1e-6;
  }

  /** Takes the people who are due off the timetable, and counts them. */
  takeDue(time: number): number {
    const [{ rate }, { every }] = [this.spec, this];
    let due = 0;
    while (this.isDue(time)) {
      const { state } = this;
      const now = rate === undefined ? state.left : 1;
      due += now;
      state.left -= now;
      state.next += rate === undefined ? 0 : this.gap(rate);
      if (state.left === 0) this.state = this.roundAt(every === undefined ? NEVER : state.round + every);
      else if (state.next > this.until - 1e-6) state.next = NEVER;
    }
    return due;
  }

  /** Keeps those who are due for the next step, unless it will then be too late for them. */
  holdBack(time: number): void {
    if (time >= this.until) this.state.next = NEVER;
    else if (this.spec.rate !== undefined) this.state.next += STEP;
  }

  private gap(rate: number): number {
    return (this.spec.arrivals === 'poisson' ? -log(1 - this.random.next()) : 1) / rate;
  }

  private roundAt(round: number): TimetableState {
    const { rate, arrivals } = this.spec;
    const next = round + (rate && arrivals === 'poisson' ? this.gap(rate) : 0);
    return {
      round,
      next: next > this.until || next >= NEVER || rate === 0 || this.each === 0 ? NEVER : next,
      left: this.each,
    };
  }
}
