// The arithmetic of the language, as closures over a scope. Truth is 1 and falsehood 0.
import { clamp } from '../numeric/portable-math.ts';
import type { Scope } from './scope.ts';
import type { Comparison, Operator } from './syntax.ts';
import { isLabel } from './vocabulary.ts';

export type Evaluate = (scope: Scope) => number;

/** Values this close are equal, so that ten times 0.1 pays for something that costs 1. */
const EPSILON = 1e-9;

/** The closures that give a constant, and those that read one of the agent's attributes, by its index. */
const constants = new WeakMap<Evaluate, number>();
const indices = new WeakMap<Evaluate, number>();

export function constant(value: number): Evaluate {
  const evaluate: Evaluate = () => value;
  constants.set(evaluate, value);
  return evaluate;
}

export function agentValue(index: number): Evaluate {
  const evaluate: Evaluate = (scope) => scope.values[scope.base + index];
  indices.set(evaluate, index);
  return evaluate;
}

/** Most conditions hold an attribute against a constant. One closure does that much faster than three. */
function thresholdShortfall(left: Evaluate, right: Evaluate, isStrict: boolean): Evaluate | undefined {
  const sign = indices.has(left) ? 1 : -1;
  const [index, threshold] = [indices.get(sign > 0 ? left : right), constants.get(sign > 0 ? right : left)];
  if (index === undefined || threshold === undefined) return undefined;
  return (scope) => shortBy(sign * (scope.values[scope.base + index] - threshold), isStrict);
}

const shortBy = (excess: number, isStrict: boolean): number =>
  isStrict ? (excess < -EPSILON ? 0 : excess + 1000 * EPSILON) : excess <= EPSILON ? 0 : excess;

export function combine(operator: Operator, left: Evaluate, right: Evaluate): Evaluate {
  switch (operator) {
    case 'and':
      return (scope) => (left(scope) !== 0 && right(scope) !== 0 ? 1 : 0);
    case 'or':
      return (scope) => (left(scope) !== 0 || right(scope) !== 0 ? 1 : 0);
    case '+':
      return (scope) => left(scope) + right(scope);
    case '-':
      return (scope) => left(scope) - right(scope);
    case '*':
      return (scope) => left(scope) * right(scope);
    case '/':
      return (scope) => left(scope) / right(scope) || 0;
    case '%':
      return (scope) => left(scope) % right(scope) || 0;
    default: {
      const gap = shortfall(operator, left, right);
      return (scope) => (gap(scope) === 0 ? 1 : 0);
    }
  }
}

export const OPPOSITES: Record<Comparison, Comparison> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};

/** How far a comparison is from holding: 0 if it holds. */
export function shortfall(operator: Comparison, left: Evaluate, right: Evaluate): Evaluate {
  switch (operator) {
    case '>':
      return shortfall('<', right, left);
    case '>=':
      return shortfall('<=', right, left);
    case '<':
    case '<=': {
      const isStrict = operator === '<';
      return thresholdShortfall(left, right, isStrict) ?? ((scope) => shortBy(left(scope) - right(scope), isStrict));
    }
    case '!=':
      return (scope) => (Math.abs(left(scope) - right(scope)) <= EPSILON ? 1 : 0);
    case '==':
      return (scope) => {
        const a = left(scope);
        const b = right(scope);
        const apart = Math.abs(a - b);
        return apart <= EPSILON ? 0 : isLabel(a) || isLabel(b) ? 1 : apart;
      };
  }
}

/** How far two conditions are from either holding. A product shrinks with progress on either side, as the smaller would not. */
export function eitherShortfall(left: Evaluate, right: Evaluate): Evaluate {
  return (scope) => {
    const a = left(scope);
    const b = a === 0 ? 0 : right(scope);
    return b === 0 ? 0 : Math.max(a * b, Number.MIN_VALUE);
  };
}

interface BuiltInFunction {
  /** The least and the most operands. */
  takes: readonly [number, number];
  build(operands: Evaluate[]): Evaluate;
}

const unary = (apply: (value: number) => number): BuiltInFunction => ({
  takes: [1, 1],
  build:
    ([operand]) =>
    (scope) =>
      apply(operand(scope)),
});

const folding = (pick: (a: number, b: number) => number): BuiltInFunction => ({
  takes: [2, Infinity],
  build: (operands) => operands.reduce((a, b) => (scope) => pick(a(scope), b(scope))),
});

export const FUNCTIONS = new Map<string, BuiltInFunction>([
  ['min', folding(Math.min)],
  ['max', folding(Math.max)],
  ['abs', unary(Math.abs)],
  ['floor', unary(Math.floor)],
  ['round', unary(Math.round)],
  [
    'clamp',
    {
      takes: [3, 3],
      build:
        ([value, low, high]) =>
        (scope) =>
          clamp(value(scope), low(scope), high(scope)),
    },
  ],
  [
    'if',
    {
      takes: [3, 3],
      build:
        ([test, yes, no]) =>
        (scope) =>
          test(scope) !== 0 ? yes(scope) : no(scope),
    },
  ],
]);
