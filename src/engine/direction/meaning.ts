// What sentences mean. All of it is plain data, which is saved as it is and never read from the text again.
import type { Comparison } from '../core/expression/syntax.ts';

/** Name keys of objects, areas or kinds. Any that matches will do. */
export type Place = string[];

/** Some of a number of people, in the order of entering: so many, or such a share, from the first or from the last. */
export interface Portion {
  count?: number;
  share?: number;
  isLast?: boolean;
}

export interface Who {
  name: string;
  /** With neither of these, everyone. */
  crowds?: number[];
  id?: number;
  only?: Test;
  portion?: Portion;
}

/** A number that changes as the simulation runs: first those of a person, then those of the world. */
export type Gauge =
  | [type: 'attribute', index: number]
  | [type: 'label', value: number]
  | [type: 'at', place: Place]
  | [type: 'using', services: string[]]
  | [type: 'of', crowds: number[]]
  | [type: 'given', name: 'time' | 'clock' | 'population' | 'alarm']
  | [type: 'thing', place: Place, index: number]
  | [type: 'queue', place: Place]
  | [type: 'left', crowds: number[]];

export interface Compare {
  type: 'compare';
  gauge: Gauge;
  operator: Comparison;
  value: number;
}

export interface FactTest {
  type: 'fact';
  key: string;
  /** Whom it is said of. Without, it is the world's. */
  of?: Pick<Who, 'crowds' | 'id'>;
  /** Finishing one of these makes it true. */
  services?: string[];
}

/** `text` is the clause as it was typed, for traces. */
export type Test = { text?: string } & (
  | Compare
  | FactTest
  | { type: 'and' | 'or' | 'not'; parts: Test[] }
  | { type: 'count'; who: Who; parts: [Test]; operator: Comparison; value: number }
);

/** `go` is the paper's interest point, and `use` its action point. `want` is left to the planner. */
export type Task =
  | { type: 'go'; name: string; place?: Place; at?: [x: number, y: number]; who?: Who; leaves?: boolean }
  | { type: 'follow'; name: string; who: Who; seconds?: number }
  | { type: 'use'; name: string; services: string[]; place?: Place; times: number; seconds?: number }
  | { type: 'want'; name: string; attribute: number; amount: number; isMore?: boolean }
  | { type: 'wait'; seconds?: number; time?: number; until?: Test }
  | { type: 'play'; name: string; seconds: number }
  | { type: 'repeat' };

export type TaskOf<Type extends Task['type']> = Extract<Task, { type: Type }>;

/** One conclusion. With both a fact and tasks, the tasks are what happens if no rule tests the fact. */
export interface Part {
  text: string;
  who?: Who;
  /** Whether it is for the one person whom the rule fired for. */
  isBound?: boolean;
  /** Whether it starts only when those before it are done. */
  waits?: boolean;
  /** `doubt` is why it is no order, where it looks like one. */
  fact?: { key: string; value: boolean; isWish?: boolean; doubt?: string };
  tasks?: Task[];
  set?: { gauge: Gauge; value: number; isMore?: boolean };
  command?: 'take over' | 'release' | 'stop';
}

export interface Statement {
  id: number;
  kind: 'rule' | 'event' | 'order';
  name: string;
  text: string;
  by?: string;
  priority: number;
  test?: Test;
  /** The rule is tried, and fires, for each of these people in turn. */
  each?: Who;
  parts: Part[];
  /** Seconds from the start. `at` is the next time. */
  at?: number;
  every?: number;
  until?: number;
}

/** The fact that an event which no rule tests states of its subject, and that `by default` tests. */
export const UNMATCHED = '?';

export const not = (test: Test): Test => ({ type: 'not', parts: [test] });

export const allOf = (...tests: (Test | undefined)[]): Test => {
  const parts = tests.filter((test) => test !== undefined);
  return parts.length === 1 ? parts[0] : { type: 'and', parts };
};

export const compare = (gauge: Gauge, operator: Comparison = '>', value = 0): Compare => ({
  type: 'compare',
  gauge,
  operator,
  value,
});

/** The facts that a test reads, each with whether it being true helps the test to hold. */
export function factsIn(test: Test | undefined, isWanted = true): [FactTest, boolean][] {
  if (!test || test.type === 'compare') return [];
  if (test.type === 'fact') return [[test, isWanted]];
  const flips = test.type === 'not' || (test.type === 'count' && test.operator !== '>' && test.operator !== '>=');
  return test.parts.flatMap((part) => factsIn(part, isWanted !== flips));
}

/** Those of its condition, and those that pick out people or end a wait. */
export const factsTestedBy = ({ test, parts }: Pick<Statement, 'test' | 'parts'>): [FactTest, boolean][] =>
  [
    test,
    ...parts.flatMap(({ who, tasks = [] }) => [
      who?.only,
      ...tasks.map((task) => ('until' in task ? task.until : undefined)),
    ]),
  ].flatMap((each) => factsIn(each));

/** Whether a fact said of one could be the fact tested of the other. */
export const overlap = (a: FactTest['of'], b: FactTest['of']): boolean =>
  a && b ? !a.crowds || !b.crowds || a.crowds.some((crowd) => b.crowds!.includes(crowd)) : a === b;

export const statedBy = ({ parts }: Pick<Statement, 'parts'>): string[] =>
  parts.flatMap(({ fact, who }) => (fact ? statedKey(fact.key, !!who) : []));

export const statedKey = (key: string, isPersonal: boolean): string => (isPersonal ? key : `.${key}`);
