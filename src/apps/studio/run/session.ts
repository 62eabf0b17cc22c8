// Keeps the run in step with the text and the clock. The worker is asked one thing at a time.
import type { Remote } from 'comlink';
import { clamp } from '../../../geometry.ts';
import { STEP, type Problem } from '../../../index.ts';
import type { Act, Completions, Frame } from '../engine/frame.ts';
import { refusal } from '../engine/refusals.ts';
import type { Engine } from '../engine/worker.ts';
import { useWorkspace } from '../files/workspace.ts';
import { notify, setView, useView } from '../shell/view.ts';
import { EngineLink } from './engine.ts';
import { endRun, show, useRun, wishes } from './state.ts';

/** Milliseconds: the pause in typing before a load, the work for one frame, and that for catching up after an edit. */
const [SETTLING, SLICE, CATCHING_UP] = [200, 100, 800];
/** Milliseconds. A worker that an edit finds stuck for so long, as on a mistyped count, is replaced. */
const STUCK = 15_000;
const SHORTEST_FRAME = 40;
const FAST = 100;
/** Seconds into a run that fills slowly, at which it is first shown. */
const OPENING = 180;

let link: EngineLink;
let [isStale, needsFrame] = [true, false];
let [busySince, due, playedAt] = [0, 0, 0];
/** Set while an edit waits for the typing to pause. */
let settling: ReturnType<typeof setTimeout> | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
/** Counts the fresh starts. What was asked before one is no longer wanted. */
let epoch = 0;
const jobs: (() => Promise<void>)[] = [];

const isWanted = (asked: number): boolean => asked === epoch && !useRun.getState().attachment;

/** After an edit, the same moment is shown again if it can be reached quickly. */
async function firstFrame({ engine }: EngineLink): Promise<{ first: Frame; target?: number }> {
  const before = useRun.getState().frame;
  const early = await engine.frame(STEP, CATCHING_UP, wishes(false));
  const opening = early.count < 10 ? Math.min(OPENING, early.duration / 8) : STEP;
  const time = before && !before.isFinished ? Math.max(before.time, STEP) : opening;
  const later = await engine.frame(time, CATCHING_UP, wishes(false));
  const first = { ...later, layout: later.layout ?? early.layout };
  return { first, target: first.time < Math.min(time, opening) - STEP ? Math.min(time, opening) : undefined };
}

async function load(): Promise<void> {
  const [{ current }, asked] = [useWorkspace.getState(), epoch];
  const resolution = await link.load();
  if (!isWanted(asked)) return;
  const { files, frame, generation, resolution: before } = useRun.getState();
  const isWhole = resolution.errors.length === 0;
  useRun.setState({
    resolution: { ...resolution, world: resolution.world ?? before?.world },
    files: [...new Set([current, ...resolution.files, ...(isWhole ? [] : files)])],
  });
  if (await link.engine.start(frame !== undefined)) {
    const { first, target } = await firstFrame(link);
    if (!isWanted(asked)) return;
    show(first, false);
    useRun.setState({ generation: generation + 1, target });
  }
  useRun.setState({ isLoading: isStale || settling !== undefined });
}

async function fetchFrame(time: number | undefined, isFlowing: boolean): Promise<Frame> {
  const asked = epoch;
  const frame = await link.engine.frame(time, SLICE, wishes(isFlowing));
  if (isWanted(asked)) show(frame, isFlowing);
  return frame;
}

async function wind(target: number): Promise<void> {
  const frame = await fetchFrame(target, false);
  const isThere = frame.isFinished || Math.abs(frame.time - target) < 0.6 * STEP;
  if (isThere && useRun.getState().target === target) useRun.setState({ target: undefined });
}

async function play(from: Frame, speed: number): Promise<void> {
  const period = Math.max((1000 * STEP) / speed, SHORTEST_FRAME);
  due = Math.max(due, performance.now() - period) + period;
  // In fast forward, a frame that is late makes up for it with a longer stride.
  const stride = speed > FAST ? clamp(performance.now() - playedAt, period, 2 * SLICE) : period;
  playedAt = performance.now();
  const { isFinished } = await fetchFrame(from.time + (speed * stride) / 1000, true);
  needsFrame ||= isFinished;
}

function refresh(): Promise<unknown> {
  needsFrame = false;
  return fetchFrame(undefined, false);
}

function nextJob(): Promise<unknown> | undefined {
  const { frame, target, isPlaying, speed, attachment } = useRun.getState();
  if (attachment) return undefined;
  if (isStale) {
    isStale = false;
    return load();
  }
  if (jobs.length > 0) return jobs.shift()!();
  if (!frame) return undefined;
  if (target !== undefined) return wind(target);
  if (needsFrame) return refresh();
  if (!isPlaying || frame.isFinished) return undefined;
  if (due <= performance.now() + 1) return play(frame, speed);
  timer = setTimeout(work, due - performance.now());
  return undefined;
}

function work(): void {
  if (busySince > 0) return;
  clearTimeout(timer);
  const job = nextJob();
  if (!job) return;
  busySince = performance.now();
  void job
    .catch((error: Error) => {
      notify(error.message);
      useRun.setState({ isPlaying: false, isLoading: false, target: undefined });
    })
    .finally(() => {
      busySince = 0;
      work();
    });
}

function replaceWorker(): void {
  link.close();
  link = new EngineLink();
  busySince = 0;
  endRun();
  work();
}

function reload(): void {
  clearTimeout(settling);
  settling = undefined;
  isStale = true;
  const since = busySince;
  if (since > 0) setTimeout(() => busySince === since && isStale && replaceWorker(), since + STUCK - performance.now());
  work();
}

export function startAfresh(): void {
  epoch++;
  endRun();
  useRun.setState({
    resolution: undefined,
    files: [useWorkspace.getState().current],
    isLoading: true,
  });
  setView({ floor: 0, crowd: 0, selection: [], person: undefined, thing: undefined, place: undefined });
  reload();
}

export function startSession(): void {
  link = new EngineLink();
  useWorkspace.subscribe(({ files, stored, current }, before) => {
    const { files: used, resolution, attachment } = useRun.getState();
    if (current !== before.current) return attachment ? attachment.detach() : startAfresh();
    if (attachment) return;
    const isTouched = (path: string): boolean => files[path]?.text !== before.files[path]?.text;
    const isLacking = resolution?.errors.length !== 0;
    if (stored === before.stored && !(isLacking ? Object.keys(files) : used).some(isTouched)) return;
    useRun.setState({ isLoading: true });
    clearTimeout(settling);
    settling = setTimeout(reload, SETTLING);
  });
  useView.subscribe((view, before) => {
    if (view.mode !== 'watch' && view.mode !== before.mode) useRun.getState().attachment?.detach();
    if (
      (['mode', 'is3d', 'floor', 'layers', 'colouring', 'person', 'thing'] as const).every(
        (key) => view[key] === before[key],
      )
    )
      return;
    needsFrame = true;
    work();
  });
  startAfresh();
}

/** Asks the worker in its turn, once it has the text as it now stands. */
export function ask<T>(question: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
  if (settling) reload();
  return new Promise((resolve, reject) => {
    jobs.push(() => question(link.engine).then(resolve, reject));
    work();
  });
}

export function seek(time: number): void {
  const { frame } = useRun.getState();
  if (frame) useRun.setState({ target: Math.max(0, Math.min(time, frame.duration)) });
  work();
}

export function togglePlaying(): void {
  const { frame, isPlaying } = useRun.getState();
  useRun.setState({ isPlaying: frame?.isFinished || !isPlaying, target: frame?.isFinished ? 0 : undefined });
  needsFrame = true;
  work();
}

export function stepBy(seconds: number): void {
  const { frame, target } = useRun.getState();
  useRun.setState({ isPlaying: false });
  if (frame) seek((target ?? frame.time) + seconds);
}

/** Changes the running world, or says what is wrong with the change. */
export async function tryAct(change: Act): Promise<Problem[]> {
  const { attachment, frame } = useRun.getState();
  if (attachment) return attachment.act(change);
  if (!frame) return refusal('Nothing is running yet.');
  return ask((engine) => engine.act(change).finally(() => (needsFrame = true)));
}

export async function act(change: Act): Promise<void> {
  const [problem] = await tryAct(change);
  if (problem) notify(problem.message);
}

export const complete = (text: string): Promise<Completions> =>
  useRun.getState().attachment?.complete(text) ?? ask((engine) => engine.complete(text));
