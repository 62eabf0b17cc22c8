// The texts being edited, which are the single truth, and the one history of changes to them.
import { create } from 'zustand';
import type { StoredFile } from '../../server/studio/listing.ts';
import type { KeptDraft } from './browser-store.ts';

export interface OpenFile extends KeptDraft {
  /** The stored file, if it has changed while this one was being edited. */
  theirs?: { text: string; version: string };
}

/** A file without a text does not exist. */
type Texts = Record<string, string | undefined>;

interface Step {
  texts: Texts;
  current: string;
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

/** With the line ends that the editor uses. */
export const textIn = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');

export const isEdited = ({ text, base }: OpenFile): boolean => text !== base;

/** Changes what is known of a file, without a step to undo. */
export function updateFile(path: string, change: Partial<OpenFile> | undefined): void {
  const files = { ...useWorkspace.getState().files };
  if (change) files[path] = { ...files[path], ...change };
  else delete files[path];
  useWorkspace.setState({ files });
}

/** Gives the new state, and the step that leads back. */
function taken({ texts, current }: Step): [Pick<Workspace, 'files' | 'current'>, Step] {
  const before = useWorkspace.getState();
  const files = { ...before.files };
  for (const [path, text] of Object.entries(texts)) {
    if (text !== undefined) files[path] = { ...files[path], text };
    else if (files[path]?.version === undefined) delete files[path];
  }
  const back = Object.fromEntries(Object.keys(texts).map((path) => [path, textOf(path)]));
  return [
    { files, current },
    { texts: back, current: before.current },
  ];
}

function bounded(steps: Step[]): Step[] {
  let characters = 0;
  const tooOld = steps.findLastIndex(({ texts }) => {
    for (const text of Object.values(texts)) characters += text?.length ?? 0;
    return characters > MOST_CHARACTERS;
  });
  return steps.slice(Math.min(Math.max(tooOld + 1, steps.length - MOST_STEPS), steps.length - 1));
}

let last: { gesture?: string; time: number } = { time: 0 };

export function setTexts(texts: Texts, gesture?: string): void {
  if (Object.entries(texts).some(([path, text]) => text !== textOf(path)))
    takeStep({ texts, current: useWorkspace.getState().current }, gesture);
}

/** Steps that follow closely with the same `gesture` are undone as one. */
export function takeStep(step: Step, gesture?: string): void {
  const { past } = useWorkspace.getState();
  const [state, back] = taken(step);
  const joins = gesture !== undefined && gesture === last.gesture && performance.now() - last.time < GESTURE_PAUSE;
  last = { gesture, time: performance.now() };
  const begun = joins ? past.at(-1) : undefined;
  const steps = begun ? past.with(-1, { ...begun, texts: { ...back.texts, ...begun.texts } }) : [...past, back];
  useWorkspace.setState({ ...state, past: bounded(steps), future: [] });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const history = useWorkspace.getState();
  const step = history[from].at(-1);
  if (!step) return;
  const [state, back] = taken(step);
  last = { time: 0 };
  useWorkspace.setState({ ...state, [from]: history[from].slice(0, -1), [to]: [...history[to], back] });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

export const openFile = (current: string): void => useWorkspace.setState({ current });
