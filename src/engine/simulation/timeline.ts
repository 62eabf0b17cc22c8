// The scenario's events, each at its times.
import { allHold, SETTINGS, type Condition, type Effect } from '../core/expression/compiler.ts';
import { Scope, type Now } from '../core/expression/scope.ts';
import { periodFrom, secondsAt, type Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { STEP } from '../avoidance/motion-engine.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { EventSpec } from '../scenario/schema.ts';
import type { Alarms } from '../temperament/alarms.ts';
import type { Entity } from '../world/entity.ts';
import { geometryOf, movedSpec } from '../world/placing.ts';
import type { World } from '../world/world.ts';
import type { WorldEditor } from './world-editor.ts';

/** `held` is whether the condition of an event with no time held in the last step. */
export type SavedTimeline = { next: number; held: boolean }[];

interface Entry {
  spec: EventSpec;
  path: Path;
  when: Condition[];
  effects: Effect[];
  until: number;
}

export class Timeline {
  state: SavedTimeline = [];
  private readonly entries: Entry[];

  /** The first `restored` events may name what has since been removed. */
  constructor(
    events: readonly EventSpec[],
    calendar: Calendar,
    private readonly world: World,
    private readonly alarms: Alarms,
    restored = 0,
  ) {
    const { compiler, directory } = world;
    const { isStrict } = directory;
    this.entries = events.map((written, i) => {
      const spec = { ...written, every: periodFrom(written.at, written.every, calendar) };
      const path = ['events', i];
      directory.isStrict = i >= restored;
      const next = spec.at === undefined ? (spec.every ?? 0) : secondsAt(spec.at, calendar, [...path, 'at']);
      const until = spec.until === undefined ? NEVER : secondsAt(spec.until, calendar, [...path, 'until']);
      if (until < next) refuse([...path, 'until'], 'until is earlier than the first time');
      this.state.push({ next, held: false });
      this.checkMentions(spec, path);
      if (spec.alarm) alarms.reachOf(spec.alarm, [...path, 'alarm']);
      return {
        spec,
        path,
        until,
        when: compiler.conditions(spec.when, SETTINGS.world, [...path, 'when']),
        effects: compiler.effects(spec.set, SETTINGS.world, [...path, 'set']),
      };
    });
    directory.isStrict = isStrict;
  }

  /** The conditions of the events with no time that held in the last step. */
  get held(): string[][] {
    return this.entries.flatMap(({ spec }, i) => (this.state[i].held ? [spec.when] : []));
  }

  /** Permissions over what was due before the step that begins at this time. */
  skipTo(time: number, held: string[][]): void {
    const wereHeld = new Set(held.map(String));
    this.entries.forEach(({ spec: { at, every, when } }, i) => {
      const state = this.state[i];
      const overdue = time - STEP + 1e-6 - state.next;
      if ((at ?? every) === undefined) state.held = wereHeld.has(String(when));
      else if (overdue >= 0)
        state.next = every === undefined ? NEVER : state.next + every * (Math.floor(overdue / every) + 1);
    });
  }

  update(now: Now, editor: WorldEditor): void {
    this.entries.forEach((entry, i) => {
      const { spec, when, until } = entry;
      const state = this.state[i];
      if (state.next > now.time + 1e-6 || state.next > until + 1e-6) return;
      const scope = new Scope(now);
      const holds = allHold(when, scope);
      const isTimed = (spec.at ?? spec.every) !== undefined;
      if (holds && !state.held) this.happen(entry, scope, editor);
      state.held = holds && !isTimed;
      if (!isTimed) state.next = now.time + STEP;
      else state.next = spec.every === undefined ? NEVER : state.next + spec.every;
    });
  }

  private checkMentions({ remove, move, attach, detach }: EventSpec, path: Path): void {
    const { directory, site } = this.world;
    const check = (name: string, place: Path): void => {
      if (directory.isStrict && !directory.expected.has(nameKey(name))) directory.only(name, [...path, ...place]);
    };
    remove.forEach((name, k) => check(name, ['remove', k]));
    for (const [verb, changes] of Object.entries({ move, attach, detach }))
      changes.forEach(({ object }, k) => check(object, [verb, k, 'object']));
    move.forEach((to, k) => {
      for (const entity of directory.named(to.object))
        geometryOf(site, movedSpec(site, entity, to), entity.nature, [...path, 'move', k]);
    });
  }

  /** What is not there to be moved or removed, or is already there under its id, is passed over. */
  private happen({ spec, path, effects }: Entry, scope: Scope, editor: WorldEditor): void {
    const { directory } = this.world;
    const named = (name: string): Entity[] => directory.named(name).slice(0, 1);
    for (const name of spec.remove) for (const entity of named(name)) editor.remove(entity);
    spec.add.forEach((object, k) => {
      if (object.id === undefined || directory.named(object.id).length === 0)
        this.world.add({ type: 'object', ...object }, [...path, 'add', k]);
    });
    for (const move of spec.move) for (const entity of named(move.object)) editor.move(entity, move, path);
    for (const change of [...spec.detach, ...spec.attach]) {
      for (const entity of named(change.object))
        editor.setModule(entity, change.module, spec.attach.includes(change), path);
    }
    for (const { apply, target } of effects) {
      apply(scope);
      const subject = target.subject(scope);
      if (subject) editor.changed(subject as Entity);
    }
    if (spec.alarm !== undefined) this.alarms.set(spec.alarm, [...path, 'alarm']);
  }
}
