// Takes what is said: reads it, checks that the speaker may say it, and files it in the rulebook.
import type { Reason } from '../core/input/causes.ts';
import { problemAt, refuse, type Problem } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { unknownName } from '../core/input/names.ts';
import type { Deps } from '../decision/deps.ts';
import type { Minds } from '../decision/minds.ts';
import type { Receipt, Speaker } from './api.ts';
import { allOf } from './condition.ts';
import type { Controllers } from './controllers.ts';
import type { Command, Position, Reader, Text } from './language.ts';
import { describeLoop, loopsFrom } from './loops.ts';
import { statedBy, statedKey, type Action, type Statement } from './statement.ts';
import type { Orders } from './orders.ts';
import type { Rule, Rulebook } from './rulebook.ts';
import type { WorkingMemory } from './working-memory.ts';

export interface SavedInbox {
  nextId: number;
  /** The keys of the facts that any statement so far states. */
  stated: string[];
  phrases: string[];
}

const warningAt = ({ line, column }: Position, message: string): Problem => problemAt({ line, column }, message);

function fault({ line, column }: Position, reason: Reason): never {
  refuse({ line, column }, reason);
}

const mayWithdraw = (by: string | undefined, statement: Statement): boolean =>
  by === undefined || (statement.by ?? by) === by;

export class Inbox {
  /** The facts as they were typed, for completing. */
  phrases = new Set<string>();
  private nextId = 1;
  private stated = new Set<string>();

  constructor(
    private readonly deps: Deps<'now'>,
    private readonly minds: Minds,
    private readonly memory: WorkingMemory,
    private readonly rulebook: Rulebook,
    private readonly controllers: Controllers,
    private readonly orders: Orders,
    private readonly duration: number,
  ) {}

  /** `isChecking` is given only with the scenario's own rules. */
  take(text: string, reader: Reader, { by, hasTime }: Speaker, isChecking?: boolean): Receipt {
    const { rulebook } = this;
    const { sentences, warnings, phrases } = reader.read(text, {
      isChecking: !!isChecking,
      hasTime,
      now: this.deps.now.time,
      isTested: (key, of) => rulebook.isTested(key, of),
      isStated: (key, isPersonal) => this.stated.has(statedKey(key, isPersonal)),
      hasLabel: (key) => rulebook.labelled(key).length > 0,
    });
    this.vet(sentences, by);

    const places = new Map<Statement, Position>();
    const statements = sentences.flatMap(({ at, meanings }) => {
      // A label that its speaker has used before replaces what it stood for.
      const label = 'name' in meanings[0] ? meanings[0].name : '';
      const outdated = label
        ? rulebook
            .labelled(rulebook.labelKey(label))
            .filter(({ statement }) => statement.by === by && !places.has(statement))
        : [];
      rulebook.remove(outdated);
      const name = label || `${meanings[0].kind} ${this.nextId}`;
      return meanings.map((meaning): Receipt['statements'][number] => {
        const entry = { id: this.nextId++, type: meaning.kind, name, text: meaning.text };
        if ('verb' in meaning) return { ...entry, reply: this.obey(meaning, by) };
        const statement = { ...meaning, id: entry.id, name, by, at: meaning.kind === 'order' ? 0 : meaning.at };
        places.set(this.file(isChecking === undefined ? statement : this.forLatecomers(statement)), at);
        if (statement.at! >= this.duration)
          warnings.push(warningAt(at, `this is due at ${statement.at} s, and the run ends at ${this.duration} s`));
        return { ...entry, reply: outdated.length > 0 ? `${name} is replaced` : undefined };
      });
    });
    for (const phrase of phrases) if (this.phrases.size < LIMITS.statements) this.phrases.add(phrase);
    const rules = [...places.keys()].filter(({ id, kind }) => kind === 'rule' && rulebook.rules.has(id));
    for (const loop of loopsFrom(rules, rulebook)) {
      const at = loop.map((statement) => places.get(statement)).find(Boolean);
      if (at) warnings.push(warningAt(at, describeLoop(loop)));
    }
    return { statements, warnings };
  }

  save(): SavedInbox {
    return { nextId: this.nextId, stated: [...this.stated], phrases: [...this.phrases] };
  }

  restore({ nextId, stated, phrases }: SavedInbox): void {
    [this.nextId, this.stated, this.phrases] = [nextId, new Set(stated), new Set(phrases)];
  }

  private file(statement: Statement): Statement {
    this.rulebook.add(statement);
    for (const key of statedBy(statement)) this.stated.add(key);
    for (const { who } of this.commanding(statement)) this.controllers.claim(statement.by, who!);
    return statement;
  }

  /** A scenario's order to a crowd that comes in bit by bit is given to each on entering. */
  private forLatecomers(statement: Statement): Statement {
    const { kind, actions } = statement;
    const [{ who }] = actions;
    const isGradual = (crowd: number): boolean =>
      this.memory.crowds[crowd].spec.socket.spawn.some(
        ({ from, rate, every, when }) => from || rate || every || when.length > 0,
      );
    const isForAll = actions.every(
      (action) =>
        action.goals && action.who && String(action.who.crowds) === String(who?.crowds) && !action.who.portion,
    );
    if (kind !== 'order' || !who?.crowds || !this.memory.crowdsOf(who).some(isGradual) || !isForAll) return statement;
    return {
      ...statement,
      kind: 'rule',
      at: undefined,
      test: allOf(),
      each: who,
      actions: actions.map((action) => ({ ...action, isBound: true })),
    };
  }

  /** The actions that only a controller may say. Anyone may state a fact. */
  private commanding({ actions }: Pick<Statement, 'actions'>): Action[] {
    return actions.filter(
      ({ who, fact, goals }) => who && (!fact || (goals && !this.rulebook.isTested(fact.key, who))),
    );
  }

  private named({ labels }: Command['object']): Rule[] {
    return labels.flatMap((key) => this.rulebook.labelled(key));
  }

  /** Those that have been given, and so have left the rulebook. */
  private ordersNamed({ labels }: Command['object']): Statement[] {
    return this.orders.statements.filter(
      ({ kind, name }) => kind === 'order' && labels.includes(this.rulebook.labelKey(name)),
    );
  }

  /** Refuses the whole text before any of it has had an effect. */
  private vet(sentences: Text['sentences'], by: string | undefined): void {
    const labels = new Set<string>();
    for (const { at, meanings } of sentences) {
      for (const meaning of meanings) {
        if ('verb' in meaning) {
          this.vetCommand(meaning, by, labels);
          continue;
        }
        if (this.rulebook.rules.size + sentences.length > LIMITS.statements)
          fault(at, `there may be at most ${LIMITS.statements} rules and events at once`);
        if (this.stated.size >= LIMITS.statements && statedBy(meaning).some((key) => !this.stated.has(key)))
          fault(at, `a run may have at most ${LIMITS.statements} different facts`);
        if (meaning.name) labels.add(this.rulebook.labelKey(meaning.name));
        for (const { who } of this.commanding(meaning)) {
          const rival = this.controllers.rivalFor(by, who!);
          if (rival) fault(at, `"${who!.name}" is controlled by ${rival}`);
        }
      }
    }
  }

  /** `labels` are those of the sentences before it in the same text. */
  private vetCommand({ verb, object }: Command, by: string | undefined, labels: Set<string>): void {
    if ((verb !== 'why' && verb !== 'withdraw') || object.isEverything) return;
    const rules = this.named(object).map(({ statement }) => statement);
    const found = rules.length > 0 ? rules : this.ordersNamed(object);
    if (found.length === 0 && !object.labels.some((key) => labels.has(key))) {
      const names = [...this.rulebook.rules.values()].map(({ statement }) => statement.name);
      fault(object.at, unknownName('rule', object.text, names));
    }
    if (verb === 'withdraw' && found.length > 0 && !found.some((statement) => mayWithdraw(by, statement)))
      fault(object.at, `"${found[0].name}" was given by ${found[0].by}`);
  }

  private givenBy(by: string | undefined): Rule[] {
    return [...this.rulebook.rules.values()].filter(({ statement }) => statement.by === by);
  }

  /** Returns how many it has withdrawn. */
  private withdraw(object: Command['object'], by: string | undefined): number {
    const isAll = object.isEverything;
    const rules = isAll ? this.givenBy(by) : this.named(object).filter(({ statement }) => mayWithdraw(by, statement));
    const orders = isAll ? [] : this.ordersNamed(object).filter((statement) => mayWithdraw(by, statement));
    this.rulebook.remove(rules);
    return rules.length + this.orders.cancel(orders);
  }

  private obey({ verb, object }: Command, by: string | undefined): string | undefined {
    const { rulebook, controllers } = this;
    if (verb === 'rules') {
      const lines = [...rulebook.rules.values()].map(({ statement: { name, text } }) => `${name}: ${text}`);
      return lines.join('\n') || 'There are no rules.';
    }
    if (verb === 'why') {
      const accounts = this.named(object).map((rule) => this.account(rule));
      return accounts.join('\n') || 'Ask it of one rule, as in "why Rule1".';
    }
    if (verb === 'withdraw') return `${this.withdraw(object, by)} withdrawn`;
    if (by === undefined) return undefined;
    const own = this.givenBy(by);
    if (verb === 'sign off') {
      controllers.signOff(by, own.length === 0);
      // They finish their orders first.
      for (const agent of this.memory.people({}))
        this.minds.cancel(agent, (task) => task.source === 'takeover' && task.by === by);
    } else if (controllers.signOn(by)) {
      for (const rule of own) {
        rulebook.refresh(rule);
        for (const { who } of this.commanding(rule.statement)) controllers.claim(by, who!);
      }
    }
    return undefined;
  }

  /** Why a rule last fired, or what keeps it from firing for the first of its people. */
  private account({ statement: { name, test, each, at }, trace }: Rule): string {
    if (trace) return trace;
    if (at !== undefined) return `${name} is due at ${at} s`;
    const [agent] = each ? this.memory.people(each) : [];
    const cause = each && !agent ? `"${each.name}" is not here` : this.memory.reasons(test!, agent).join(' and ');
    return `${name} has not fired: ${cause}`;
  }
}
