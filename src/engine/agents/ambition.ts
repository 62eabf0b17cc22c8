import {
  SETTINGS,
  type Compiler,
  type Condition,
  type Effect,
  type Expression,
  type Setting,
} from '../core/expression/compiler.ts';
import { isChange } from '../core/expression/syntax.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import { rateOf, secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { AmbitionSpec } from '../world/schema.ts';

export interface WrittenAmbition {
  name: string;
  spec: AmbitionSpec;
  path: Path;
  /** Whether a service hands it out. It may then name things in the world. */
  handed: boolean;
}

export interface Ambition {
  /** Its place in the simulation's list. */
  index: number;
  name: string;
  path: Path;
  /** What it wants to be true, and what it wants to change by so much. */
  conditions: Condition[];
  changes: Effect[];
  /** The attributes that those are about. */
  wanted: Attribute[];
  urgency: Expression;
  when: Condition[];
  once: boolean;
  every: number;
  /** Seconds from the start. */
  by: number;
}

/** Every ambition of a simulation, compiled once. Agents refer to them by number. */
export class Ambitions {
  readonly all: Ambition[] = [];
  readonly written: WrittenAmbition[] = [];
  private readonly byKey = new Map<string, Ambition>();

  constructor(
    private readonly compiler: Compiler,
    private readonly calendar: Calendar,
  ) {}

  enrol(written: WrittenAmbition): Ambition {
    const key = JSON.stringify([written.name, written.spec, written.handed]);
    let ambition = this.byKey.get(key);
    if (!ambition) {
      ambition = this.compile(written, written.handed ? SETTINGS.handed : SETTINGS.profile);
      this.all.push(ambition);
      this.written.push(written);
      this.byKey.set(key, ambition);
    }
    return ambition;
  }

  private compile({ name, spec, path, handed }: WrittenAmbition, setting: Setting): Ambition {
    const { compiler } = this;
    const wantPath = [...path, 'want'];
    if (spec.want.length === 0) refuse(wantPath, 'an ambition must want something');
    const changes = compiler.effects(spec.want.filter(isChange), setting, wantPath);
    const conditions = compiler.conditions(
      spec.want.filter((text) => !isChange(text)),
      setting,
      wantPath,
    );
    const variables = [...conditions.flatMap(({ reads }) => reads), ...changes.map(({ target }) => target)];
    return {
      index: this.all.length,
      name,
      path,
      conditions,
      changes,
      wanted: variables.map(({ attribute }) => attribute),
      urgency: compiler.expression(spec.urgency, setting, [...path, 'urgency']),
      when: compiler.conditions(spec.when, setting, [...path, 'when']),
      once: spec.once ?? (spec.every === undefined && (changes.length > 0 || handed)),
      every: (spec.every ?? 0) / rateOf(this.calendar),
      by: spec.by === undefined ? NEVER : secondsAt(spec.by, this.calendar, [...path, 'by']),
    };
  }
}
