// One person's day, as a strip and as a diary. A click on either goes to that moment.
import { useEffect, useRef, type ReactNode } from 'react';
import { lengthOfTime, OUT, timeOfDay, type Spell } from '../../../report.ts';
import { seek } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { coloursOf } from '../shell/look.ts';
import { useView } from '../shell/view.ts';
import { hoursWithin } from './hours.ts';

const MOST_MARKS = 4;

export function Day({ spells }: { spells: Spell[] }): ReactNode {
  const { time, reached, duration, starts } = useRun.getState().frame!;
  const { crowds: palette, rule } = useView(coloursOf);
  const diary = useRef<HTMLOListElement>(null);
  const doings = [...new Set(spells.map(({ what }) => what).filter((what) => what !== OUT))];
  const colourOf = (what: string): string => (what === OUT ? rule : palette[doings.indexOf(what) % palette.length]);
  const along = (seconds: number): string => `${(100 * seconds) / duration}%`;
  const latest = spells.findLastIndex(({ from }) => from <= time);
  useEffect(() => {
    const row = diary.current?.children[latest] as HTMLElement | undefined;
    if (row) diary.current!.scrollTop = row.offsetTop - diary.current!.clientHeight / 2;
  }, [latest]);
  return (
    <section aria-label="Their day">
      <h3>Their day</h3>
      <div
        className="strip"
        aria-hidden
        onClick={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          seek((duration * (clientX - left)) / width);
        }}
      >
        {spells.map(({ from, to = reached, what }, i) => (
          <span
            key={i}
            title={what}
            style={{ left: along(from), width: along(to - from), background: colourOf(what) }}
          />
        ))}
        <i style={{ left: along(time) }} />
        {hoursWithin(duration, starts, MOST_MARKS).map(({ time: at, label }) => (
          <small key={at} style={{ left: along(at) }}>
            {label}
          </small>
        ))}
      </div>
      {spells.length === 0 && <p className="note">They have used nothing yet.</p>}
      <ol ref={diary} className="diary">
        {spells.map(({ from, to, what, where }, i) => (
          <li key={i}>
            <button
              className="item"
              title={where}
              aria-current={i === latest && (to ?? Infinity) > time}
              onClick={() => seek(from)}
            >
              <i className="swatch" style={{ background: colourOf(what) }} />
              <time>{timeOfDay(from, starts, false)}</time>
              <span>{what}</span>
              <small>
                {[to !== undefined && lengthOfTime(Math.round(to - from)), where].filter(Boolean).join(' · ')}
              </small>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
