// The conditions of rules are expressions. These build their trees, and tell what is in one.
import type { Call, Comparison, Syntax } from '../core/expression/syntax.ts';
import type { Who } from '../decision/goal.ts';

/** What rules may call besides the functions of any expression. `WorkingMemory` compiles them. */
export type FunctionName = 'near' | 'using' | 'member' | 'fact' | 'news' | 'most' | 'queue' | 'left' | 'count';

/** A signal, which is something that changes as the simulation runs, against a constant. */
export interface Threshold {
  type: 'binary';
  operator: Comparison;
  left: Syntax;
  right: Extract<Syntax, { type: 'number' | 'clock' | 'label' }>;
}

export type Whom = Pick<Who, 'crowds' | 'id'>;

export interface TestedFact {
  key: string;
  /** Whom it is said of. Without, it is the world's. */
  of?: Whom;
  /** Finishing one of these makes it true. */
  services?: string[];
}

type FactCall = Call & Omit<TestedFact, 'key'>;

export const named = (name: string): Syntax => ({ type: 'name', name });

export const call = (name: FunctionName, names: readonly string[]): Call => ({
  type: 'call',
  name,
  operands: names.map((label) => ({ type: 'label', name: label })),
});

export const namesIn = ({ operands }: Call): string[] =>
  operands.flatMap((operand) => (operand.type === 'label' ? operand.name : []));

export const compare = (left: Syntax, operator: Comparison = '>', value: number | string = 0): Threshold => ({
  type: 'binary',
  operator,
  left,
  right: typeof value === 'string' ? { type: 'label', name: value } : { type: 'number', value },
});

export const constantOf = ({ right }: Threshold): number | string =>
  right.type === 'label' ? right.name : right.value;

export const not = (operand: Syntax): Syntax => ({ type: 'not', operand });

export function joined(operator: 'and' | 'or', operands: readonly (Syntax | undefined)[]): Syntax {
  const given = operands.filter((operand) => operand !== undefined);
  if (given.length === 0) return { type: 'truth', value: operator === 'and' };
  return given.reduce((left, right) => ({ type: 'binary', operator, left, right }));
}

export const allOf = (...operands: (Syntax | undefined)[]): Syntax => joined('and', operands);

export const factCall = ({ key, ...rest }: TestedFact): FactCall => ({
  ...call(rest.of ? 'fact' : 'news', [key]),
  ...rest,
});

/** How many of some people a condition is true of. */
export const countOf = ({ crowds = [], id }: Whom, condition: Syntax): Call => ({
  type: 'call',
  name: 'count',
  operands: [
    condition,
    ...(id === undefined ? call('count', crowds).operands : [{ type: 'number', value: id } as const]),
  ],
});

export function countedBy(count: Call): Whom {
  const [, first] = count.operands;
  return first?.type === 'number' ? { id: first.value } : { crowds: first && namesIn(count) };
}

export const isCount = (signal: Syntax): signal is Call & { name: 'count' } =>
  signal.type === 'call' && signal.name === 'count';

/** The operands of `and`, `or` and `not`. Anything else has none. */
export function clausesOf(condition: Syntax): Syntax[] {
  if (condition.type === 'not') return [condition.operand];
  const isJoined = condition.type === 'binary' && (condition.operator === 'and' || condition.operator === 'or');
  return isJoined ? [condition.left, condition.right] : [];
}

export const isThreshold = (condition: Syntax): condition is Threshold =>
  condition.type === 'binary' && clausesOf(condition).length === 0;

export function factOf(condition: Syntax): TestedFact | undefined {
  if (condition.type !== 'call' || (condition.name !== 'fact' && condition.name !== 'news')) return undefined;
  const { of, services } = condition as FactCall;
  return { key: namesIn(condition)[0], of, services };
}

/** The facts that a condition reads, each with whether its being true helps the condition to hold. */
export function factsIn(condition: Syntax | undefined, isWanted = true): (TestedFact & { isWanted: boolean })[] {
  if (!condition) return [];
  const fact = factOf(condition);
  if (fact) return [{ ...fact, isWanted }];
  if (isThreshold(condition) && isCount(condition.left))
    return factsIn(condition.left.operands[0], isWanted === condition.operator.startsWith('>'));
  return clausesOf(condition).flatMap((clause) => factsIn(clause, isWanted !== (condition.type === 'not')));
}

/** Whether a fact said of one could be the fact tested of the other. */
export const overlap = (a: Whom | undefined, b: Whom | undefined): boolean =>
  a && b ? !a.crowds || !b.crowds || a.crowds.some((crowd) => b.crowds!.includes(crowd)) : a === b;
