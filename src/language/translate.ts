// Shows how a text is understood.
import type { Problem } from '../engine/core/input/input-error.ts';
import { parse } from '../engine/core/input/parse.ts';
import type { Goal } from '../engine/decision/goal.ts';
import type { Reading } from '../engine/direction/language.ts';
import type { Action } from '../engine/direction/statement.ts';
import { scenario as scenarioSchema, type Scenario } from '../engine/scenario/schema.ts';
import { compileSetting } from '../engine/simulation/setting.ts';
import { english } from './english.ts';
import { printed } from './printing.ts';

export interface Translation {
  statements: {
    type: 'rule' | 'event' | 'order';
    text: string;
    priority: number;
    /** Seconds: its first time, its period and its end. */
    at?: number;
    every?: number;
    until?: number;
    /** An expression. With `each`, it is tried for each of those people. */
    condition?: string;
    each?: string;
    actions: {
      who?: string;
      /** `name` is a place, a person, a service, an attribute or a gesture. `want` and `until` are expressions. */
      goals?: { type: string; name?: string; want?: string; times?: number; seconds?: number; until?: string }[];
      /** With `goals` too, those are what happens if no rule tests the fact. */
      fact?: { key: string; value: boolean };
      /** An assignment. */
      effect?: string;
      command?: 'take over' | 'release' | 'stop';
    }[];
  }[];
  warnings: Problem[];
}

type Translated = Translation['statements'][number];

function goalIn(goal: Goal): NonNullable<Translated['actions'][number]['goals']>[number] {
  if (goal.type === 'wait') {
    const { type, seconds, time, until } = goal;
    return { type, seconds, until: time === undefined ? until && printed(until) : `time >= ${time}` };
  }
  const { type, name, want, times, seconds } = goal as ReturnType<typeof goalIn>;
  return { type, name, want, times, seconds };
}

function effectIn({ signal, value, isMore }: NonNullable<Action['set']>): string {
  return `${printed(signal)} ${isMore ? '+=' : '='} ${typeof value === 'string' ? `'${value}'` : value}`;
}

const statementIn = ({ kind, text, priority, at, every, until, test, each, actions }: Reading): Translated => ({
  ...{ type: kind, text, priority, at, every, until },
  condition: test && printed(test),
  each: each?.name,
  actions: actions.map(({ who, goals, fact, set, command }) => ({
    who: who?.name,
    goals: goals?.map(goalIn),
    fact: fact && { key: fact.key, value: fact.value },
    effect: set && effectIn(set),
    command,
  })),
});

/** Reads a text by itself, with the names of a scenario. Throws an `InputError` with the line and column of each fault. */
export function translate(text: string, scenario: Scenario): Translation {
  const { world, spec } = compileSetting(parse(scenarioSchema, scenario));
  const reader = english.readerFor({ ...spec, world, crowds: spec.crowds.map(({ name }) => name) });
  const no = (): boolean => false;
  const { sentences, warnings } = reader.read(text, {
    now: 0,
    isTested: no,
    isStated: no,
    hasLabel: no,
    isChecking: true,
  });
  const readings = sentences.flatMap(({ meanings }) => meanings.filter((meaning) => meaning.kind !== 'command'));
  // JSON leaves out the keys that have no value.
  return { statements: JSON.parse(JSON.stringify(readings.map(statementIn))) as Translated[], warnings };
}
