// Format 1 had a language of its own for the conditions of rules, which went by numbers. This turns it into expressions.
import type { Comparison, Syntax } from '../../core/expression/syntax.ts';
import { Vocabulary, type SavedVocabulary } from '../../core/expression/vocabulary.ts';
import type { Goal, Who } from '../../decision/goal.ts';
import { call, compare, countOf, factCall, joined, named, not } from '../../direction/condition.ts';
import type { Action, Statement } from '../../direction/statement.ts';

export type Gauge =
  | ['attribute' | 'label', number]
  | ['at' | 'using' | 'queue', string[]]
  | ['of' | 'left', number[]]
  | ['given', string]
  | ['thing', string[], number];

type OldWho = Omit<Who, 'crowds' | 'only'> & { crowds?: number[]; only?: Test };

type Test = { text?: string } & (
  | { type: 'compare'; gauge: Gauge; operator: Comparison; value: number }
  | { type: 'fact'; key: string; of?: OldWho; services?: string[] }
  | { type: 'and' | 'or' | 'not'; parts: Test[] }
  | { type: 'count'; who: OldWho; parts: [Test]; operator: Comparison; value: number }
);

export type OldGoal =
  | { type: 'want'; name: string; amount: number; isMore?: boolean }
  | { type: 'go' | 'follow' | 'use' | 'wait' | 'play' | 'repeat'; who?: OldWho; until?: Test };

export interface OldStatement extends Omit<Statement, 'test' | 'each' | 'actions'> {
  test?: Test;
  each?: OldWho;
  parts: (Omit<Action, 'who' | 'set'> & {
    who?: OldWho;
    tasks?: OldGoal[];
    set?: { gauge: Gauge; value: number; isMore?: boolean };
  })[];
}

const FUNCTIONS = { at: 'near', using: 'using', queue: 'queue', of: 'member', left: 'left' } as const;

export class StatementMigration {
  private readonly vocabulary: Vocabulary;

  constructor(
    vocabulary: SavedVocabulary,
    private readonly crowds: readonly string[],
  ) {
    this.vocabulary = new Vocabulary({}, vocabulary);
  }

  statement({ test, each, parts, ...rest }: OldStatement): Statement {
    const actions = parts.map(({ who, tasks, set, ...action }) => ({
      ...action,
      who: who && this.who(who),
      goals: tasks?.map((goal) => this.goal(goal)),
      set: set && { signal: this.signal(set.gauge), value: this.constant(set.value), isMore: set.isMore },
    }));
    return { ...rest, test: test && this.condition(test), each: each && this.who(each), actions };
  }

  goal(goal: OldGoal): Goal {
    if (goal.type !== 'want') {
      const { type, who, until } = goal;
      const renamed = { ...goal, type: type === 'play' ? 'perform' : type };
      return { ...renamed, ...(who && { who: this.who(who) }), ...(until && { until: this.condition(until) }) } as Goal;
    }
    const { name, isMore } = goal;
    if (name === 'gone') return { type: 'want', name: 'leaving', want: 'gone' };
    const amount = this.constant(goal.amount);
    const relation = typeof amount === 'string' ? `== '${amount}'` : `${isMore ? '+=' : '>='} ${amount}`;
    return { type: 'want', name, want: `\`${name}\` ${relation}` };
  }

  signal(gauge: Gauge): Syntax {
    const { agent, entity } = this.vocabulary.attributes;
    switch (gauge[0]) {
      case 'attribute':
        return named(agent[gauge[1]].name);
      case 'label': {
        const holders = agent.filter(({ types }) => types.includes('string'));
        return joined(
          'or',
          holders.map(({ name }) => compare(named(name), '==', this.constant(gauge[1]))),
        );
      }
      case 'given':
        return named(gauge[1]);
      case 'thing':
        return call('most', [entity[gauge[2]].name, ...gauge[1]]);
      default:
        return call(
          FUNCTIONS[gauge[0]],
          gauge[1].map((each) => (typeof each === 'number' ? this.crowds[each] : each)),
        );
    }
  }

  private condition(test: Test): Syntax {
    const syntax = this.tree(test);
    return test.text === undefined ? syntax : { ...syntax, text: test.text };
  }

  private tree(test: Test): Syntax {
    switch (test.type) {
      case 'compare': {
        const signal = this.signal(test.gauge);
        return test.gauge[0] === 'label' ? signal : compare(signal, test.operator, this.constant(test.value));
      }
      case 'fact':
        return factCall({ key: test.key, of: test.of && this.who(test.of), services: test.services });
      case 'count':
        return compare(countOf(this.who(test.who), this.condition(test.parts[0])), test.operator, test.value);
      case 'not':
        return not(this.condition(test.parts[0]));
      default:
        return joined(
          test.type,
          test.parts.map((part) => this.condition(part)),
        );
    }
  }

  private who(who: OldWho): Who {
    return {
      ...who,
      crowds: who.crowds?.map((crowd) => this.crowds[crowd]),
      only: who.only && this.condition(who.only),
    };
  }

  /** A label was stored as its number. */
  private constant(value: number): number | string {
    return this.vocabulary.labels.find((label) => this.vocabulary.encode(label) === value) ?? value;
  }
}
