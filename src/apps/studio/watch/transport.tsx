// Playing, stepping and scrubbing.
import { Pause, Play, RotateCcw, SkipBack, StepBack, StepForward } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import { STEP } from '../../../index.ts';
import { timeOfDay } from '../../../report.ts';
import { IconButton } from '../controls/buttons.tsx';
import { seek, stepBy, togglePlaying } from '../run/session.ts';
import { useRun, type Attachment } from '../run/state.ts';
import { hoursWithin } from './hours.ts';

const DAY = 86_400;
const DAY_A_MINUTE = DAY / 60;
const SPEEDS = [0.5, 1, 2, 5, 10, 30, 100, 300, DAY_A_MINUTE];
const MOST_MARKS = 12;

export const changeSpeed = (by: 1 | -1): void =>
  useRun.setState(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed }));

function Timeline(): ReactNode {
  const [frame, target] = [useRun((state) => state.frame), useRun((state) => state.target)];
  const { time = 0, duration = 1, reached = 0, starts, acts = [] } = frame ?? {};
  const along = (seconds: number): string => `${((100 * seconds) / (duration || 1)).toFixed(1)}%`;
  const clock = timeOfDay(time, starts, true);
  const dayOf = (seconds: number): number => 1 + Math.floor((starts! + seconds) / DAY);
  return (
    <>
      {starts !== undefined && dayOf(duration) > 1 && <small className="day">Day {dayOf(time)}</small>}
      <span className="clock" role="timer" aria-label="Time">
        {clock}
      </span>
      <span className="timeline" style={{ '--share': along(time), '--reached': along(reached) } as CSSProperties}>
        {hoursWithin(duration, starts, MOST_MARKS).map(({ time: at, label }) => (
          <small key={at} aria-hidden style={{ left: along(at) }}>
            {label}
          </small>
        ))}
        {acts.map(({ time: at, act }, i) => (
          <i key={i} title={act.label} style={{ left: along(at) }} />
        ))}
        <input
          type="range"
          aria-label="Timeline"
          aria-valuetext={clock}
          aria-busy={target !== undefined}
          disabled={!frame}
          max={Math.ceil(duration)}
          value={Math.round(target ?? time)}
          onChange={(event) => seek(event.target.valueAsNumber)}
        />
      </span>
      <small className="clock">{frame && timeOfDay(duration, starts, false)}</small>
    </>
  );
}

const useIsBehind = (): boolean => useRun(({ frame }) => frame !== undefined && frame.time < frame.reached);

function goLive(): void {
  useRun.setState({ isPlaying: true });
  seek(Infinity);
}

const STATES = {
  connected: 'Attached to',
  reconnecting: 'Trying again to reach',
  waiting: 'The run has ended. Waiting for the next at',
};

function Served({ attachment: { url, status, detach } }: { attachment: Attachment }): ReactNode {
  const isBehind = useIsBehind();
  return (
    <div className="transport attached">
      <i className={`swatch round ${status === 'connected' ? '' : 'lost'}`} />
      <span className="grow" role="status">
        {STATES[status]} {url} {isBehind && <small>The plan looks back. Figures and orders are of the present.</small>}
      </span>
      {isBehind && <button onClick={goLive}>Go to the present</button>}
      <button onClick={detach}>Detach</button>
    </div>
  );
}

function Playback({ isServed }: { isServed: boolean }): ReactNode {
  // In the present, the server sets the pace.
  const hasSpeed = useIsBehind() || !isServed;
  const speed = useRun((state) => state.speed);
  const action = useRun(({ frame, isPlaying }) => (frame?.isFinished ? 'Play again' : isPlaying ? 'Pause' : 'Play'));
  const icon = { 'Play again': RotateCcw, Pause, Play }[action];
  return (
    <div className="transport" role="group" aria-label="Playback">
      <IconButton icon={SkipBack} label="Back to the start" keys="Home" onClick={() => seek(0)} />
      <IconButton icon={StepBack} label="Step back" keys="," onClick={() => stepBy(-STEP)} />
      <IconButton icon={icon} label={action} keys="Space" className="icon primary" onClick={togglePlaying} />
      <IconButton icon={StepForward} label="Step on" keys="." onClick={() => stepBy(STEP)} />
      <Timeline />
      <select
        aria-label="Speed"
        style={{ visibility: hasSpeed ? undefined : 'hidden' }}
        value={speed}
        onChange={({ target }) => useRun.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((times) => (
          <option key={times} value={times}>
            {times === DAY_A_MINUTE ? 'A day a minute' : `${times}×`}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Transport(): ReactNode {
  const attachment = useRun((state) => state.attachment);
  return (
    <>
      <Playback isServed={attachment !== undefined} />
      {attachment && <Served attachment={attachment} />}
    </>
  );
}
