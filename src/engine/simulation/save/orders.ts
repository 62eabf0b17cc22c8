// Direction: the statements in force, the orders under way and who has them, facts, and who controls whom.
import type { Agent } from '../../agents/population.ts';
import { STEP } from '../../avoidance/motion-engine.ts';
import { nameKey } from '../../core/input/names.ts';
import { addTo, remembering } from '../../core/numeric/maps.ts';
import type { Task } from '../../decision/goal.ts';
import { withTask, type Intention, type Mind } from '../../decision/mind.ts';
import { pathTask, STANDBY, type Director, type SavedDirection as Checkpoint } from '../../direction/director.ts';
import { DIRECTED_CONTROLS } from '../../direction/schema.ts';
import { statedBy, type Statement } from '../../direction/statement.ts';
import { holderOfCrowd, WORLD, type Fact, type Holder } from '../../direction/working-memory.ts';
import type { Uses } from '../resources.ts';
import { tidied } from './as-written.ts';
import type { Losses, Returned } from './reopening.ts';
import type { Save, SavedDirection, SavedPerson, SavedProgress, SavedTold, Whose } from './schema.ts';
import { openStatements, savedStatement, type ReadStatements } from './statements.ts';

/** `people` are by row, and get what they have been told. */
export function saveDirection(
  { crowds, minds }: Uses<'crowds' | 'minds'>,
  state: Checkpoint,
  people: SavedPerson[],
): SavedDirection {
  const { rulebook, orders, controllers, inbox } = state;
  const progressOf = ({ task, step, progress }: Intention): SavedProgress =>
    tidied({
      part: task.index!,
      step,
      uses: progress?.uses ?? 0,
      endsAt: progress?.endsAt,
      targets: progress?.targets?.slice(),
    });

  for (const [{ slot }, { stack }] of minds.all.entries()) {
    const told: SavedTold = { orders: [] };
    for (const [i, intention] of stack.entries()) {
      const { source, order, party = 1, isDespiteAlarm, by, isParked } = intention.task;
      if (source === 'standby') told.standsBy = true;
      if (source === 'script') told.path = progressOf(intention);
      if (source === 'order' && !intention.task.command)
        told.orders.push(tidied({ ...progressOf(intention), order: order!, party, isDespiteAlarm }));
      if (source === 'takeover')
        told.takenOver = tidied({
          by,
          isParked,
          isDespiteAlarm: stack.slice(i).some(({ task }) => task.source === 'alarm'),
        });
    }
    if (told.orders.length > 0 || Object.keys(told).length > 1) people[slot].told = told;
  }

  const whose = (holder: Holder): Whose =>
    holder < WORLD ? { crowd: crowds[-1 - holder].spec.name } : holder > WORLD ? { person: holder } : {};
  return {
    written: state.written,
    statements: [
      ...rulebook.rules.map(({ statement, trace, held }) =>
        tidied({ ...savedStatement(statement), trace, holdsFor: held[0] }),
      ),
      ...orders.statements.map((statement) => ({ ...savedStatement(statement), isSpent: true })),
    ],
    orders: orders.orders.map(
      ({ id, statement, firedFor, text, nextAction, given, failures, isAccepted, renews, ...rest }) => ({
        ...{ id, statement, firedFor, text, nextPart: nextAction, given, failures, isAccepted, renews },
        ...tidied({ trace: rest.trace, pausedUntil: rest.pausedUntil, reason: rest.reason }),
      }),
    ),
    facts: state.facts.flatMap(([holder, facts]) =>
      facts.map(([fact, { value, source }]) => ({ ...whose(holder), fact, value, source })),
    ),
    stated: inbox.stated,
    phrases: inbox.phrases,
    claims: controllers.claims.map(([holder, by]) => ({ ...whose(holder), by })),
    away: controllers.away,
    nextStatement: inbox.nextId,
    nextOrder: orders.nextId,
    summary: state.summary,
  };
}

const UNDIRECTED: SavedDirection = {
  ...{ written: [], statements: [], orders: [], facts: [], stated: [], phrases: [], claims: [], away: [] },
  ...{ nextStatement: 1, nextOrder: 1, summary: { done: 0, failed: 0, notes: [] } },
};

/** Opens in stages, since sentences must be read while the things that they name are still there. */
export class Orders {
  private readonly saved: SavedDirection;
  private readonly fresh: Checkpoint;
  private read!: ReadStatements;
  /** By order: how many people have been given their task again. */
  private readonly pending = new Map<number, number>();

  /** Reads the scenario's own rules and paths, in the world as it starts. */
  constructor(
    private readonly deps: Uses<'crowds' | 'population' | 'spec' | 'now' | 'minds' | 'direction'>,
    private readonly save: Save,
    private readonly director: Director,
  ) {
    this.saved = save.direction ?? UNDIRECTED;
    director.open();
    this.fresh = director.save();
  }

  /** Call it once things have been added, and before any are removed. */
  readStatements(): void {
    const own = this.fresh.rulebook.rules.map(({ statement }) => statement);
    this.read = openStatements(this.saved, own, this.director.reader, this.save.clock.time);
  }

  /** Call it once people have their minds, and those who flee have been told to. */
  open(returned: Returned, losses: Losses): void {
    const { deps, saved } = this;
    const lose = (id: number, reason: string, person?: number): void =>
      losses.add({ code: 'statement-dropped', data: { text: texts.get(id)!, reason } }, person);
    const texts = new Map(saved.statements.map(({ id, text }) => [id, text]));
    for (const [id, statement] of this.read.kept) if (typeof statement === 'string') lose(id, statement);

    const sources = new Map(saved.orders.map(({ id, statement }) => [id, statement]));
    const taskFor = remembering((json: string): Task | string => {
      const [order, part, party, isDespiteAlarm] = JSON.parse(json) as [number, number, number, boolean];
      const statement = this.read.kept.get(sources.get(order)!)!;
      if (typeof statement === 'string') return statement;
      const { priority, by, actions } = statement;
      const { goals, text } = actions[part] ?? {};
      return goals
        ? { source: 'order', goals, text, priority, party, order, index: part, by, isDespiteAlarm }
        : 'it now means something else';
    });
    for (const [agent, { told }] of returned) {
      if (!told) continue;
      const mind = deps.minds.all.of(agent)!;
      this.openStanding(agent, mind, told);
      for (const { order, party, isDespiteAlarm = false, ...progress } of told.orders) {
        const task = taskFor(JSON.stringify([order, progress.part, party, isDespiteAlarm]));
        if (typeof task === 'string') lose(sources.get(order)!, task, agent.id);
        else if (goOnWith(mind, task, progress)) this.pending.set(order, (this.pending.get(order) ?? 0) + 1);
      }
    }
    deps.direction.director = undefined;
    deps.direction.open().restore(this.checkpoint());
  }

  /** What lies under its orders. */
  private openStanding({ crowd }: Agent, mind: Mind, { standsBy, path, takenOver }: SavedTold): void {
    const isDirected = DIRECTED_CONTROLS.includes(nameKey(this.deps.crowds[crowd].spec.control));
    const goals = path && this.fresh.paths[crowd][path.part];
    const script = goals && pathTask(goals, path.part);
    if (standsBy && isDirected) mind.stack = withTask(mind.stack, STANDBY);
    if (script && !goOnWith(mind, script, path)) mind.stack = withTask(mind.stack, script);
    if (!takenOver) return;
    const alarm = mind.stack.find(({ task }) => task.source === 'alarm');
    const { by, isParked = false, isDespiteAlarm } = takenOver;
    mind.stack = withTask(mind.stack, { source: 'takeover', goals: [{ type: 'stand' }], by, isParked });
    if (alarm && !isDespiteAlarm)
      mind.stack = withTask(
        mind.stack.filter((each) => each !== alarm),
        alarm.task,
      );
  }

  private checkpoint(): Checkpoint {
    const { saved, fresh, pending } = this;
    const { kept, added } = this.read;
    const { crowds, population, spec, now } = this.deps;
    const isHere = (id: number): boolean => id === WORLD || population.byId.has(id);
    const holdersOf = ({ person = WORLD, crowd }: Whose): Holder[] =>
      crowd === undefined
        ? [person].filter(isHere)
        : crowds.flatMap(({ spec: { name }, index }) => (nameKey(name) === nameKey(crowd) ? holderOfCrowd(index) : []));
    const facts = new Map<Holder, [string, Fact][]>();
    for (const { fact, value, source, ...whose } of saved.facts)
      for (const holder of holdersOf(whose)) addTo(facts, holder, [fact, { value, source }]);

    const orders = saved.orders
      .filter(({ statement }) => typeof kept.get(statement) !== 'string')
      .map(({ nextPart, ...order }) => ({ ...order, nextAction: nextPart, pending: pending.get(order.id) ?? 0 }));
    const busy = new Map<number, number[]>();
    for (const { statement, firedFor } of orders) addTo(busy, statement, firedFor);
    const ruleOf = (
      statement: Statement,
      holdsFor: number[] = [],
      trace?: string,
    ): Checkpoint['rulebook']['rules'][number] => ({
      statement,
      trace,
      isFresh: true,
      busy: busy.get(statement.id) ?? [],
      renewed: [],
      activated: [],
      held: [holdsFor.filter(isHere)],
    });
    const statements = saved.statements.flatMap((each) => {
      const statement = kept.get(each.id)!;
      return typeof statement === 'string' ? [] : { ...each, statement };
    });
    const inForce = statements.filter(({ isSpent }) => !isSpent);
    const texts = new Set(fresh.written.map(([, text]) => text));
    const nextId = saved.nextStatement + fresh.written.length;
    return {
      paths: fresh.paths,
      written: [
        ...(saved.written ?? fresh.written).filter(([, text]) => texts.has(text)),
        ...added.map(({ id, text }): [number, string] => [id, text]),
      ],
      replayed: spec.replay.filter(({ time }) => time <= now.time - STEP + 1e-6).length,
      served: [],
      answers: [],
      summary: structuredClone(saved.summary),
      facts: [...facts],
      rulebook: {
        rules: [
          ...inForce.map(({ statement, holdsFor, trace }) => ruleOf(statement, holdsFor, trace)),
          ...added.map((each) => ruleOf(each)),
        ],
        readings: [],
      },
      controllers: {
        claims: saved.claims.flatMap(({ by, ...whose }) =>
          holdersOf(whose).map((holder): [Holder, string] => [holder, by]),
        ),
        away: saved.away,
      },
      orders: {
        nextId: saved.nextOrder,
        orders,
        statements: statements.filter(({ isSpent }) => isSpent).map(({ statement }) => statement),
        ready: orders.filter((order) => order.pending === 0 || order.pausedUntil !== undefined).map(({ id }) => id),
        freed: [],
      },
      inbox: {
        nextId: added.length > 0 ? nextId : saved.nextStatement,
        stated: [...saved.stated, ...added.flatMap(statedBy)],
        phrases: [...saved.phrases, ...fresh.inbox.phrases],
      },
    };
  }
}

/** Returns false if the task no longer has the goal that was in hand. */
export function goOnWith(
  mind: Mind,
  task: Task,
  { step, uses, endsAt, targets }: Omit<SavedProgress, 'part'>,
): boolean {
  if (step >= task.goals.length) return false;
  const before = mind.stack;
  mind.stack = withTask(before, task);
  const intention = mind.stack.find((each) => !before.includes(each))!;
  Object.assign(intention, { step, progress: { uses, attempts: 0, stalls: 0, endsAt, targets } });
  return true;
}
