// Changes to a run that its scenario lacks outlive the page. They come back as left out, to be kept or forgotten.
import type { TimedAct } from '../engine/frame.ts';
import { changesKey } from '../files/browser-store.ts';
import { shelf } from '../files/keeping.ts';
import { useWorkspace } from '../files/workspace.ts';
import { useRun } from '../run/state.ts';
import { isSame } from '../text/data.ts';

const stored = (path: string): TimedAct[] => JSON.parse(localStorage.getItem(changesKey(shelf.id, path)) ?? '[]');

const without = (acts: TimedAct[], others: TimedAct[]): TimedAct[] =>
  acts.filter((act) => !others.some((other) => isSame(act, other)));

/** Those that another tab has stored stay. */
function store(path: string, before: TimedAct[], now: TimedAct[]): void {
  const acts = [...without(stored(path), [...before, ...now]), ...now];
  if (acts.length > 0) localStorage.setItem(changesKey(shelf.id, path), JSON.stringify(acts));
  else localStorage.removeItem(changesKey(shelf.id, path));
}

export const forgetChanges = (path: string, acts: TimedAct[]): void => store(path, acts, []);

/** Call it before the session starts. `unkept` gives the changes of the open file. */
export function rememberChanges(unkept: () => TimedAct[]): void {
  let [path, known] = ['', [] as TimedAct[]];

  function update(): void {
    const { current } = useWorkspace.getState();
    if (current !== path) {
      [path, known] = [current, stored(current)];
      return useRun.setState({ dropped: known, frame: undefined });
    }
    const now = unkept();
    if (isSame(now, known)) return;
    store(path, known, now);
    known = now;
  }

  useWorkspace.subscribe(update);
  useRun.subscribe(({ frame, dropped }, before) => {
    const [acts, earlier] = [frame?.acts ?? [], before.frame?.acts ?? []];
    if (dropped !== before.dropped || acts.length !== earlier.length || !isSame(acts.at(-1), earlier.at(-1))) update();
  });
  update();
}
