// The run in figures and charts.
import { UserSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Activity } from '../../../index.ts';
import { exitTotals, figure, lengthOfTime, serviceTotals, timeOfDay } from '../../../report.ts';
import { BarRow } from '../controls/bars.tsx';
import { Select } from '../controls/fields.tsx';
import type { Insight, TimedAct } from '../engine/frame.ts';
import { useWorkspace } from '../files/workspace.ts';
import { isAttached, useRun } from '../run/state.ts';
import { reporting } from '../shell/view.ts';
import { isKept, keepChanges } from './keeping-changes.ts';
import { Chart } from './chart.tsx';
import { inspect, Places } from './places.tsx';
import { chooseNextPerson } from './watching-hand.ts';

const [MOST_ROWS, MOST_CHANGES, MOST_OPTIONS] = [10, 6, 300];
const STACK = [Activity.using, Activity.queuing, Activity.riding, Activity.walking, Activity.idle];

function Counts({
  title,
  counts,
  rows = MOST_ROWS,
}: {
  title: string;
  counts: [name: string, count: number, note?: string][];
  rows?: number;
}): ReactNode {
  const most = Math.max(1, ...counts.map(([, count]) => count));
  return (
    counts.length > 0 && (
      <section aria-label={title}>
        <h3>{title}</h3>
        <ul>
          {counts.slice(0, rows).map(([name, count, note], i) => (
            <BarRow key={i} name={name} share={count / most}>
              {figure(count)}
              {note !== undefined && <small> {note}</small>}
            </BarRow>
          ))}
        </ul>
      </section>
    )
  );
}

function Changes({ title, acts, onForget }: { title: string; acts: TimedAct[]; onForget?(): void }): ReactNode {
  const starts = useRun(({ frame }) => frame?.starts);
  useWorkspace();
  const unkept = acts.filter((act) => !isKept(act));
  return (
    unkept.length > 0 && (
      <section className="card changes" aria-label={title}>
        <h4>{title}</h4>
        {unkept.slice(-MOST_CHANGES).map(({ time, act }, i) => (
          <p key={i}>
            <small>{timeOfDay(time, starts, true)}</small> {act.label}
          </p>
        ))}
        <button onClick={() => void reporting(keepChanges(unkept))}>Keep in the scenario</button>
        {onForget && <button onClick={onForget}>Forget them</button>}
      </section>
    )
  );
}

export function Overview({ insight }: { insight: Insight }): ReactNode {
  const { summary, history, crowds } = insight;
  const { objects = [], connections = [] } = useRun((state) => state.layout) ?? {};
  const names = new Map(
    [...(isAttached() ? [] : connections), ...objects].map(({ handle, name }) => [String(handle), name]),
  );
  const dropped = useRun((state) => (state.attachment ? undefined : state.dropped)) ?? [];
  const { present, spawned, left, meanStay, alarmAt, evacuationTime } = summary;
  const tiles = [
    ['Present', figure(present)],
    ['Entered', figure(spawned)],
    ['Left', figure(left)],
    alarmAt === undefined
      ? ['Mean stay', meanStay === null ? '–' : timeOfDay(meanStay, undefined, true)]
      : ['Cleared in', typeof evacuationTime === 'number' ? timeOfDay(evacuationTime, undefined, true) : '–'],
  ];
  const services = serviceTotals(summary.services.map((use) => ({ ...use, longestQueue: 0 })));
  const exits = exitTotals(summary).filter(([, people], i) => people > 0 || i < MOST_ROWS);
  const groups = crowds.flatMap(({ name, count, demographics }): [string, number][] => {
    const parts = [...demographics].sort(([a], [b]) => a.localeCompare(b)).slice(0, MOST_ROWS);
    const named = parts.map(([part, people]): [string, number] => [
      `· ${part === 'default' ? 'the rest' : part}`,
      people,
    ]);
    return [[name, count], ...(parts.every(([part]) => part === 'default') ? [] : named)];
  });

  return (
    <>
      <dl className="tiles">
        {tiles.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd aria-label={name}>{value}</dd>
          </div>
        ))}
      </dl>
      <Changes title="Changes to this run" acts={useRun.getState().frame?.acts ?? []} />
      <Changes title="Left out of this run" acts={dropped} onForget={() => useRun.setState({ dropped: [] })} />
      <section>
        <h3>Population</h3>
        <Chart label="People over time, by activity" history={history} stack={STACK} height={120} />
      </section>
      <Places insight={insight} />
      <Counts
        title="Served"
        counts={services.map(({ service, uses, meanWait }) => [
          service,
          uses,
          meanWait === null ? '' : `${lengthOfTime(Math.round(meanWait))} wait`,
        ])}
      />
      {history.some(({ people }) => people[Activity.queuing] > 0) && (
        <section>
          <h3>Queuing</h3>
          <Chart label="People in queues over time" history={history} stack={[Activity.queuing]} height={76} />
        </section>
      )}
      <Counts title="Who is here" counts={groups} rows={groups.length} />
      <Counts title="Left by" counts={exits} rows={exits.length} />
      <div className="fields inspecting">
        <Select
          label="Inspect a thing"
          value=""
          options={[['', 'Choose…'], ...[...names].slice(0, MOST_OPTIONS)]}
          onChange={(handle) => inspect(Number(handle))}
        />
        <button disabled={present === 0} onClick={() => chooseNextPerson(1)}>
          <UserSearch /> Inspect a person
        </button>
      </div>
    </>
  );
}
