// The texts being edited, which are the single truth, and the one history of changes to them.
import { create } from 'zustand';
import type { StoredFile } from '../../server/studio/listing.ts';
import type { KeptDraft } from './browser-store.ts';

export interface OpenFile extends KeptDraft {
  /** The stored file, if it has changed while this one was being edited. */
  theirs?: { text: string; version: string };
}

/** A file without a text does not exist. */
export type Texts = Record<string, string | undefined>;

/** One change that this user made. */
export interface Step {
  from: Texts;
  to: Texts;
  /** The file that was open before it. */
  current: string;
  /** What that file was called, if the step renamed it. */
  formerPath?: string;
}

interface Workspace {
  files: Record<string, OpenFile>;
  stored: StoredFile[];
  /** The scenario or world that is open. */
  current: string;
  past: Step[];
  future: Step[];
}

const MOST_STEPS = 500;
const MOST_CHARACTERS = 50e6;
/** Milliseconds. */
const GESTURE_PAUSE = 800;

export const useWorkspace = create<Workspace>(() => ({ files: {}, stored: [], current: '', past: [], future: [] }));

export function fileAt(path: string): OpenFile | undefined {
  const { files } = useWorkspace.getState();
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

export const textOf = (path: string): string | undefined => fileAt(path)?.text;

export const isEdited = ({ text, base }: OpenFile): boolean => text !== base;

/** Changes what is known of a file, without a step to undo. */
export function updateFile(path: string, change: Partial<OpenFile> | undefined): void {
  const files = { ...useWorkspace.getState().files };
  if (change) files[path] = { ...files[path], ...change };
  else delete files[path];
  useWorkspace.setState({ files });
}

/** The files with these texts. One that has been saved stays, since only deleting takes it from the shelf. */
export function filesWith(texts: Texts): Workspace['files'] {
  const files = { ...useWorkspace.getState().files };
  for (const [path, text] of Object.entries(texts)) {
    if (text !== undefined) files[path] = { ...files[path], text };
    else if (files[path]?.version === undefined) delete files[path];
  }
  return files;
}

function bounded(steps: Step[]): Step[] {
  let characters = 0;
  const tooOld = steps.findLastIndex(({ from }) => {
    for (const text of Object.values(from)) characters += text?.length ?? 0;
    return characters > MOST_CHARACTERS;
  });
  return steps.slice(Math.min(Math.max(tooOld + 1, steps.length - MOST_STEPS), steps.length - 1));
}

let last: { step?: Step; gesture?: string; time: number } = { time: 0 };

export function setTexts(texts: Texts, gesture?: string): void {
  if (Object.entries(texts).some(([path, text]) => text !== textOf(path))) takeStep(texts, { gesture });
}

interface StepOptions extends Pick<Step, 'formerPath'> {
  /** Steps that follow closely with the same one are undone as one, unless a text has changed elsewhere meanwhile. */
  gesture?: string;
  /** The file to open. */
  opens?: string;
}

export function takeStep(to: Texts, { gesture, opens, formerPath }: StepOptions): void {
  const { past, current } = useWorkspace.getState();
  const from = Object.fromEntries(Object.keys(to).map((path) => [path, textOf(path)]));
  const begun = past.at(-1);
  const joins =
    gesture !== undefined &&
    gesture === last.gesture &&
    performance.now() - last.time < GESTURE_PAUSE &&
    begun !== undefined &&
    begun === last.step &&
    Object.entries(begun.to).every(([path, text]) => text === textOf(path));
  const step = joins
    ? { ...begun, from: { ...from, ...begun.from }, to: { ...begun.to, ...to } }
    : { from, to, current, formerPath };
  last = { step, gesture, time: performance.now() };
  const steps = [...(joins ? past.slice(0, -1) : past), step];
  useWorkspace.setState({ files: filesWith(to), current: opens ?? current, past: bounded(steps), future: [] });
}

/** A file has a new path, in the history too. */
export function relocate(from: string, to: string, file: OpenFile): void {
  const { files, current, past, future } = useWorkspace.getState();
  const moved = (path: string): string => (path === from ? to : path);
  const rekeyed = <T>(record: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(record).map(([path, value]) => [moved(path), value]));
  const follow = (step: Step): Step => ({
    ...step,
    from: rekeyed(step.from),
    to: rekeyed(step.to),
    current: moved(step.current),
  });
  useWorkspace.setState({
    files: { ...rekeyed(files), [to]: file },
    current: moved(current),
    past: past.map(follow),
    future: future.map(follow),
  });
}

export const openFile = (current: string): void => useWorkspace.setState({ current });
