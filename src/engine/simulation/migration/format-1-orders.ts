// Format 1 held what sentences meant to its engine. A save holds their texts, and how far each order has come.
import { tidied } from '../save/as-written.ts';
import type { SavedDirection, SavedProgress, SavedStatement, SavedTold, Whose } from '../save/schema.ts';
import type { Charge, Direction, Job, Statement } from './format-1-state.ts';

const savedStatement = ({ id, kind, name, text, by, priority, at, until, parts }: Statement): SavedStatement =>
  tidied({ id, kind, name, text, subject: parts.find(({ who }) => who)?.who!.name, by, priority, at, until });

export function directionIn(
  { summary, facts, rulebook, controllers, orders, desk }: Direction,
  crowds: string[],
): SavedDirection {
  const whose = (holder: number): Whose =>
    holder < 0 ? { crowd: crowds[-1 - holder] } : holder > 0 ? { person: holder } : {};
  return {
    statements: [
      ...rulebook.rules.map(({ statement, trace, held }) =>
        tidied({ ...savedStatement(statement), trace, holdsFor: held[0] }),
      ),
      ...orders.statements.map((statement) => ({ ...savedStatement(statement), isSpent: true })),
    ],
    orders: orders.orders.map(
      ({ id, statement, firedFor, text, nextPart, given, failures, isAccepted, renews, ...rest }) => ({
        ...{ id, statement, firedFor, text, nextPart, given, failures, isAccepted, renews },
        ...tidied({ trace: rest.trace, pausedUntil: rest.pausedUntil, reason: rest.reason }),
      }),
    ),
    facts: facts.flatMap(([holder, stated]) => stated.map(([fact, state]) => ({ ...whose(holder), fact, ...state }))),
    stated: desk.stated,
    phrases: desk.phrases,
    claims: controllers.claims.map(([holder, by]) => ({ ...whose(holder), by })),
    away: controllers.away,
    nextStatement: desk.nextId,
    nextOrder: orders.nextId,
    summary,
  };
}

const progressOf = ({ part, task, progress: { uses, endsAt, target } }: Job): SavedProgress =>
  tidied({ part, step: task, uses, endsAt, targets: typeof target === 'number' ? [target] : undefined });

export const toldIn = ({ jobs, script, isGuided, taken, isFleeing }: Charge): SavedTold => ({
  orders: jobs.map((job) =>
    tidied({ ...progressOf(job), order: job.order, party: job.party, isDespiteAlarm: job.isDespiteAlarm }),
  ),
  ...tidied({
    path: script && progressOf(script),
    standsBy: isGuided,
    takenOver: taken && { ...taken, isDespiteAlarm: !isFleeing },
  }),
});

/** Whether what the person was doing was for an order or a path, and not for an ambition. */
export const isObeying = ({ jobs, script, isFleeing, isInterrupted }: Charge): boolean =>
  !isInterrupted && (jobs.length > 0 || (!isFleeing && !!script));
