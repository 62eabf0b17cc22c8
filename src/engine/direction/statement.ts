// What sentences mean: conditions and goals. It is plain data that goes by names, and is never read from the text again.
import type { Syntax } from '../core/expression/syntax.ts';
import type { Goal, Who } from '../decision/goal.ts';
import { factsIn } from './condition.ts';

/** One conclusion. With both a fact and goals, the goals are what happens if no rule tests the fact. */
export interface Action {
  text: string;
  who?: Who;
  /** Whether it is for the one person whom the rule fired for. */
  isBound?: boolean;
  /** Whether it starts only when those before it are done. */
  waits?: boolean;
  /** `doubt` is why it is no order, where it looks like one. */
  fact?: { key: string; value: boolean; isWish?: boolean; doubt?: string };
  goals?: Goal[];
  /** The signal is an attribute of theirs, `most` of one of some things, or `alarm`. */
  set?: { signal: Syntax; value: number | string; isMore?: boolean };
  command?: 'take over' | 'release' | 'stop';
}

export interface Statement {
  id: number;
  kind: 'rule' | 'event' | 'order';
  name: string;
  text: string;
  by?: string;
  priority: number;
  test?: Syntax;
  /** The rule is tried, and fires, for each of these people in turn. */
  each?: Who;
  actions: Action[];
  /** Seconds from the start. `at` is the next time. */
  at?: number;
  every?: number;
  until?: number;
}

/** The fact that an event which no rule tests states of its subject, and that `by default` tests. */
export const UNMATCHED = '?';

/** Those of its condition, and those that pick out people or end a wait. */
export const factsTestedBy = ({ test, actions }: Pick<Statement, 'test' | 'actions'>): ReturnType<typeof factsIn> =>
  [
    test,
    ...actions.flatMap(({ who, goals = [] }) => [
      who?.only,
      ...goals.map((goal) => ('until' in goal ? goal.until : undefined)),
    ]),
  ].flatMap((each) => factsIn(each));

export const statedBy = ({ actions }: Pick<Statement, 'actions'>): string[] =>
  actions.flatMap(({ fact, who }) => (fact ? statedKey(fact.key, !!who) : []));

export const statedKey = (key: string, isPersonal: boolean): string => (isPersonal ? key : `.${key}`);
