// From text to closures, once. Nothing goes through `eval`.
import { refuse, type Path } from '../input/input-error.ts';
import { nameKey, unknownName } from '../input/names.ts';
import {
  agentValue,
  combine,
  constant,
  eitherShortfall,
  FUNCTIONS,
  OPPOSITES,
  shortfall,
  type Evaluate,
} from './closures.ts';
import { isGiven, Words } from './words.ts';
import type { Scope, Subject, Whereabouts } from './scope.ts';
import { COMPARISONS, parseAssignment, parseExpression } from './syntax.ts';
import type { Assignment, Call, Comparison, Reference, Syntax } from './syntax.ts';
import { bounded, type Attribute, type Vocabulary } from './vocabulary.ts';

/** How an expression finds the things that it names. Both refuse a name that the world lacks, unless `portable`. */
export interface Names {
  subject(name: string, path: Path, setting: Setting): (scope: Scope) => Subject | undefined;
  place(name: string, path: Path, portable: boolean): (at: Whereabouts) => boolean;
}

/** Where an expression stands, which decides what it may mention. */
export interface Setting {
  agent: boolean;
  self: boolean;
  /** A profile must load in any world, so what it names may be absent. */
  portable: boolean;
  /** Whether `in()` asks where the agent will be when it uses `self`, and not where it is now. */
  atSelf?: boolean;
  /** Whether `self` is a person, and so has an agent's attributes. */
  selfIsPerson?: boolean;
  /** Further functions, each of which compiles a call of itself. */
  functions?: ReadonlyMap<string, (call: Call) => Evaluate>;
}

export const SETTINGS = {
  service: { agent: true, self: true, portable: false },
  requirement: { agent: true, self: true, portable: false, atSelf: true },
  personal: { agent: true, self: true, portable: true, selfIsPerson: true },
  handed: { agent: true, self: false, portable: false },
  profile: { agent: true, self: false, portable: true },
  world: { agent: false, self: false, portable: false },
} satisfies Record<string, Setting>;

/** An attribute of the agent, of `self` or of a named entity. */
export interface Variable {
  attribute: Attribute;
  of: 'agent' | 'self' | 'named';
  subject(scope: Scope): Subject | undefined;
}

export interface Expression {
  text: string;
  path: Path;
  evaluate: Evaluate;
  reads: readonly Variable[];
}

export interface Condition extends Expression {
  /** 0 while the condition holds; otherwise positive, and smaller the nearer it is to holding. */
  gap: Evaluate;
  /** Whether it is `self.owner == me`, which only the agent's own things can meet. */
  meansOwned: boolean;
  /** Whether it is like `self.household == household`, which picks out some things for each agent. */
  meansMatching: boolean;
  /** The name key of the place, if the whole condition is `in(place)`. */
  place: string | undefined;
}

/** `evaluate` gives the value that the target would take. */
export interface Effect extends Expression {
  target: Variable;
  operator: Assignment['operator'];
  apply(scope: Scope): void;
}

/** One expression, while it is being compiled. */
interface Context {
  path: Path;
  setting: Setting;
  reads: Variable[];
}

const GIVEN: Record<string, Evaluate> = {
  me: (scope) => scope.me,
  stay: (scope) => scope.now.time - scope.entered,
  time: (scope) => scope.now.time,
  clock: (scope) => scope.now.clock,
  population: (scope) => scope.now.population,
  alarm: (scope) => (scope.now.alarm ? 1 : 0),
};

export function allHold(conditions: readonly Condition[], scope: Scope): boolean {
  for (const condition of conditions) if (condition.gap(scope) !== 0) return false;
  return true;
}

const conjuncts = (syntax: Syntax): Syntax[] =>
  syntax.type === 'binary' && syntax.operator === 'and' ? [syntax.left, syntax.right].flatMap(conjuncts) : [syntax];

function meaningOf(syntax: Syntax): Pick<Condition, 'meansOwned' | 'meansMatching'> {
  const sides = syntax.type === 'binary' && syntax.operator === '==' ? [syntax.left, syntax.right] : [];
  const [bare, own] = sides
    .map((part) => (part.type === 'name' ? nameKey(`${part.owner ?? ''}.${part.name}`) : ''))
    .sort();
  return { meansOwned: bare === '.me' && own === 'self.owner', meansMatching: !!bare && own === `self${bare}` };
}

export class Compiler {
  readonly words: Words;
  /** Where each attribute is first read, for warning of one that nothing sets. */
  readonly firstReads = new Map<Attribute, Path>();

  constructor(
    readonly vocabulary: Vocabulary,
    private readonly names: Names,
  ) {
    this.words = new Words(vocabulary);
  }

  expression(text: string, setting: Setting, path: Path): Expression {
    const context: Context = { path, setting, reads: [] };
    return { text, path, evaluate: this.value(parseExpression(text, path), context), reads: context.reads };
  }

  /** For a tree that was not read from text. */
  tree(syntax: Syntax, setting: Setting): Evaluate {
    return this.value(syntax, { path: [], setting, reads: [] });
  }

  /** One condition for each text and each part of an `and`, so that a planner can meet them one by one. */
  conditions(texts: readonly string[], setting: Setting, listPath: Path): Condition[] {
    return texts.flatMap((text, i) => {
      const path = [...listPath, i];
      return conjuncts(parseExpression(text, path)).map((syntax) => {
        const context: Context = { path, setting, reads: [] };
        const gap = this.gap(syntax, true, context);
        const evaluate: Evaluate = (scope) => (gap(scope) === 0 ? 1 : 0);
        const place = syntax.type === 'in' ? nameKey(syntax.place) : undefined;
        return { text, path, gap, evaluate, reads: context.reads, ...meaningOf(syntax), place };
      });
    });
  }

  effects(texts: readonly string[], setting: Setting, listPath: Path): Effect[] {
    return texts.map((text, i) => this.effect(text, { path: [...listPath, i], setting, reads: [] }));
  }

  private effect(text: string, context: Context): Effect {
    const { path } = context;
    const { target: reference, operator, value } = parseAssignment(text, path);
    if (isGiven(reference)) refuse(path, `"${reference.name}" is given by the simulation and cannot be changed`);
    const target = this.variable(reference, context);
    const { attribute } = target;
    const meant = operator === '=' ? this.words.beside(value, reference, path) : value;
    if (meant.type === 'label' && target.of === 'agent') this.vocabulary.check(reference.name, meant.name, path);
    const operand = this.value(meant, context);
    const result = operator === '=' ? operand : combine(operator[0] as '+' | '-' | '*' | '/', reader(target), operand);
    const evaluate: Evaluate = (scope) => bounded(attribute, result(scope));
    const apply = (scope: Scope): void => {
      const subject = target.subject(scope);
      if (subject) scope.write(subject, attribute.index, evaluate(scope));
      else if (target.of === 'agent') scope.values[scope.base + attribute.index] = evaluate(scope);
    };
    return { text, path, evaluate, reads: context.reads, target, operator, apply };
  }

  private gap(syntax: Syntax, wanted: boolean, context: Context): Evaluate {
    if (syntax.type === 'not') return this.gap(syntax.operand, !wanted, context);
    if (syntax.type === 'binary' && COMPARISONS.includes(syntax.operator)) {
      const operator = syntax.operator as Comparison;
      const [left, right] = this.words.compared(syntax, context.path).map((part) => this.value(part, context));
      return shortfall(wanted ? operator : OPPOSITES[operator], left, right);
    }
    if (syntax.type === 'binary' && (syntax.operator === 'and' || syntax.operator === 'or')) {
      const [left, right] = [syntax.left, syntax.right].map((part) => this.gap(part, wanted, context));
      return (syntax.operator === 'and') === wanted ? combine('+', left, right) : eitherShortfall(left, right);
    }
    const value = this.value(syntax, context);
    return (scope) => ((value(scope) !== 0) === wanted ? 0 : 1);
  }

  private value(syntax: Syntax, context: Context): Evaluate {
    switch (syntax.type) {
      case 'number':
      case 'clock':
      case 'truth':
      case 'label':
        return constant(this.vocabulary.encode(syntax.type === 'label' ? syntax.name : syntax.value));
      case 'name':
        return this.name(syntax, context);
      case 'in': {
        if (!context.setting.agent) refuse(context.path, 'in() asks where an agent is, and there is no agent here');
        const holds = this.names.place(syntax.place, context.path, context.setting.portable);
        const { atSelf } = context.setting;
        return (scope) => (holds(atSelf && scope.self ? scope.self.at : scope) ? 1 : 0);
      }
      case 'not':
        return combine('==', this.value(syntax.operand, context), () => 0);
      case 'negate':
        return combine('-', () => 0, this.value(syntax.operand, context));
      case 'call': {
        const { name, operands } = syntax;
        const own = context.setting.functions?.get(name);
        if (own) return own(syntax);
        const known =
          FUNCTIONS.get(name) ?? refuse(context.path, unknownName('function', name, [...FUNCTIONS.keys(), 'in']));
        const [least, most] = known.takes;
        if (operands.length < least || operands.length > most) {
          refuse(
            context.path,
            `${name}() takes ${most > least ? 'at least ' : ''}${least} value${least > 1 ? 's' : ''}`,
          );
        }
        return known.build(operands.map((operand) => this.value(operand, context)));
      }
      case 'binary': {
        const parts = COMPARISONS.includes(syntax.operator)
          ? this.words.compared(syntax, context.path)
          : [syntax.left, syntax.right];
        return combine(syntax.operator, this.value(parts[0], context), this.value(parts[1], context));
      }
    }
  }

  private name(reference: Reference, context: Context): Evaluate {
    const key = nameKey(reference.name);
    if (isGiven(reference) && (context.setting.agent || (key !== 'me' && key !== 'stay'))) return GIVEN[key];
    const variable = this.variable(this.words.meant(reference), context);
    context.reads.push(variable);
    if (!this.firstReads.has(variable.attribute)) this.firstReads.set(variable.attribute, context.path);
    return reader(variable);
  }

  private variable({ owner, name }: Reference, { setting, path }: Context): Variable {
    if (owner === undefined) {
      const example = `${setting.self ? 'self' : 'OBJECT'}.${name}`;
      if (!setting.agent) refuse(path, `"${name}" would be an agent's, and there is no agent here; write ${example}`);
      return { attribute: this.vocabulary.attribute('agent', name), of: 'agent', subject: () => undefined };
    }
    const isSelf = nameKey(owner) === 'self';
    const attribute =
      isSelf && setting.selfIsPerson
        ? this.vocabulary.attribute('agent', this.words.meant({ type: 'name', name }).name)
        : this.vocabulary.attribute('entity', name);
    if (isSelf) {
      if (!setting.self) refuse(path, '"self" is the object that gives a service, and there is none here');
      return { attribute, of: 'self', subject: (scope) => scope.self };
    }
    return { attribute, of: 'named', subject: this.names.subject(owner, path, setting) };
  }
}

export function reader(variable: Variable): Evaluate {
  const { index } = variable.attribute;
  if (variable.of === 'agent') return agentValue(index);
  return (scope) => scope.read(variable.subject(scope), index);
}
