// Format 1 kept a person's ambitions in one record, and their orders and script in another. This stacks them.
import type { SavedVocabulary } from '../../core/expression/vocabulary.ts';
import type { Task } from '../../decision/goal.ts';
import { intentionFor, mindWith, type Intention, type Mind } from '../../decision/mind.ts';
import { packMinds } from '../../decision/saved-minds.ts';
import type { Statement } from '../../direction/statement.ts';
import type { ScenarioSpec } from '../../scenario/schema.ts';
import { StatementMigration, type Gauge, type OldGoal, type OldStatement } from './statements.ts';

type Course = Pick<Mind, 'plan' | 'isUnderWay' | 'looksAt' | 'version'>;

interface OldMind extends Course, Pick<Mind, 'pursuits' | 'pull' | 'avoids'> {
  current: number;
  sole: number;
  isVisiting: boolean;
  isExploring: boolean;
}

interface Job {
  order: number;
  part: number;
  party: number;
  task: number;
  progress: {
    phase?: 'walking' | 'preparing' | 'using';
    uses: number;
    stalls: number;
    endsAt?: number;
    target?: number;
  };
  isDespiteAlarm: boolean;
}

interface Charge {
  jobs: Job[];
  script?: Job;
  isGuided: boolean;
  taken?: { by?: string; isParked?: boolean };
  isFleeing: boolean;
  isInterrupted: boolean;
  course: Course;
}

interface OldDirection {
  paths: OldGoal[][][];
  rulebook: { rules: { statement: OldStatement }[]; readings: [Gauge, number][] };
  orders: { orders: { id: number; statement: number; nextPart: number }[]; statements: OldStatement[] };
  guidance: { charges: (Charge | null)[]; timers: [number, number][]; roused: number[] };
  desk: object;
}

interface OldState {
  vocabulary: SavedVocabulary;
  population: { agents: { crowd: number }[] };
  minds: (OldMind | null)[];
  direction?: OldDirection;
}

const pursuing = (source: Task['source'], pursuit: number): Intention =>
  intentionFor({ source, goals: pursuit < 0 ? [] : [{ type: 'pursue', pursuit }] });

function toldStack(charge: Charge, sole: number, taskOf: (job: Job) => Task): Intention[] {
  const { jobs, script, taken, isGuided, isFleeing } = charge;
  const resumed = (job: Job): Intention => {
    const { phase, uses, stalls, endsAt, target } = job.progress;
    const targets = target === undefined ? undefined : [target];
    const progress = { uses, stalls, attempts: 0, endsAt, targets, hasSeenLeader: phase !== undefined };
    return { task: taskOf(job), step: job.task, progress };
  };
  const standing = (task: Omit<Task, 'goals'>): Intention => intentionFor({ ...task, goals: [{ type: 'stand' }] });
  return [
    ...jobs.map(resumed),
    isFleeing && pursuing('alarm', sole),
    taken && standing({ source: 'takeover', ...taken }),
    !isFleeing && sole >= 0 && pursuing('alarm', sole),
    script && resumed(script),
    isGuided && standing({ source: 'standby' }),
  ].filter((intention) => !!intention);
}

/** Someone whom an agent engine decides for had no mind, and may have been in the middle of a command. */
function mindOf(old: OldMind | null, charge: Charge | null | undefined, taskOf: (job: Job) => Task): Mind {
  const { current = -1, sole = -1, isVisiting, isExploring, ...kept } = old ?? ({} as Partial<OldMind>);
  const stack = charge ? toldStack(charge, sole, taskOf) : sole < 0 ? [] : [pursuing('alarm', sole)];
  const mind = { ...mindWith([]), ...kept, stack };
  if (charge && (charge.isInterrupted || (stack.length > 0 && stack[0].task.source !== 'alarm'))) {
    const job = charge.jobs[0] ?? (charge.taken ? undefined : charge.script);
    const phase = charge.isInterrupted ? undefined : job?.progress.phase;
    if (phase === 'using' || phase === 'preparing') return { ...mind, ...charge.course, phase: 'steps' };
    return { ...mind, plan: [], isUnderWay: false, phase: phase ? 'walk' : 'idle' };
  }
  if (current < 0) return { ...mind, phase: old ? 'idle' : 'steps' };
  const phase = isExploring ? 'explore' : isVisiting ? 'walk' : 'steps';
  return { ...mind, phase, stack: [pursuing('ambition', current), ...stack] };
}

export function stackGoals(state: OldState, spec: ScenarioSpec): void {
  const migration = new StatementMigration(
    state.vocabulary,
    spec.crowds.map(({ name }) => name),
  );
  const {
    guidance,
    desk,
    rulebook,
    orders,
    paths: oldPaths = [],
    ...rest
  } = state.direction ?? ({} as Partial<OldDirection>);
  const paths = oldPaths.map((some) => some.map((path) => path.map((goal) => migration.goal(goal))));
  const statements = new Map<number, Statement>();
  const migrated = (old: OldStatement): Statement => statements.set(old.id, migration.statement(old)).get(old.id)!;
  const direction = rulebook &&
    orders && {
      ...rest,
      paths,
      inbox: desk,
      rulebook: {
        rules: rulebook.rules.map((rule) => ({ ...rule, statement: migrated(rule.statement), activated: [] })),
        readings: rulebook.readings.map(([gauge, value]) => [migration.signal(gauge), value]),
      },
      orders: {
        ...orders,
        orders: orders.orders.map(({ nextPart, ...order }) => ({ ...order, nextAction: nextPart })),
        statements: orders.statements.map(migrated),
      },
    };

  const sources = new Map(orders?.orders.map(({ id, statement }) => [id, statements.get(statement)!]));
  const minds = state.minds.map((mind, row) =>
    mindOf(mind, guidance?.charges[row], ({ order, part, party, isDespiteAlarm }) => {
      const { crowd } = state.population.agents[row];
      if (order === 0) return { source: 'script', goals: paths[crowd][part], text: 'its path', party, index: part };
      const { actions, priority, by } = sources.get(order)!;
      const { goals, text } = actions[part];
      return { source: 'order', goals: goals!, text, priority, party, order, by, index: part, isDespiteAlarm };
    }),
  );
  const { timers = [], roused = [] } = guidance ?? {};
  Object.assign(state, { direction, minds: { ...packMinds(minds), timers, roused } });
}
