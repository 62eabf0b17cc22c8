// Keeps the workspace and the shelf in step: reading, noticing changes, saving and deleting.
import { notify, warn } from '../shell/view.ts';
import { isDocumentFile } from '../text/document.ts';
import { changesKey, openFileKey } from './browser-store.ts';
import { bytesOf, hasCrLf, textIn } from './bytes.ts';
import { answersOf, firstToOpen, isTaken } from './catalogue.ts';
import { keepDrafts, tellOtherTabs } from './drafts.ts';
import { EXAMPLES } from './examples.ts';
import { openShelf, type Shelf } from './shelf.ts';
import {
  fileAt,
  isEdited,
  openFile,
  setTexts,
  takeStep,
  relocate,
  updateFile,
  useWorkspace,
  type OpenFile,
} from './workspace.ts';

/** So many small documents are read at the start, to list them. The rest are read when they are needed. */
const LISTED = { files: 300, bytes: 2e6 };
const LOOK_EVERY = 2000;
const KEPT = 'Your edits are kept in this browser, and Export gives them as files.';

export let shelf: Shelf;

/** Reading the shelf and writing to it take turns, so that neither sees the other half done. */
let turn: Promise<unknown> = Promise.resolve();
const inTurn = <T>(work: () => Promise<T>): Promise<T> => (turn = turn.then(work, work));

/** An edited file is never replaced: the stored text waits beside it for the user's word. */
async function takeIn(path: string): Promise<void> {
  const { bytes, version } = await shelf.read(path);
  const text = textIn(bytes);
  const file = fileAt(path);
  const read = { base: text, version, theirs: undefined, hasCrLf: hasCrLf(bytes) };
  if (!file) updateFile(path, { ...read, text });
  else if (text === file.base || text === file.text) updateFile(path, read);
  else if (isEdited(file)) updateFile(path, { theirs: { text, version } });
  else updateFile(path, { ...read, text });
}

export const readFiles = (paths: string[]): Promise<unknown> => inTurn(() => Promise.all(paths.map(takeIn)));

async function look(): Promise<void> {
  const stored = await shelf.list();
  const { files, stored: before, current } = useWorkspace.getState();
  if (JSON.stringify(stored) !== JSON.stringify(before)) useWorkspace.setState({ stored });
  const present = new Set(stored.map(({ path }) => path));
  for (const [path, file] of Object.entries(files)) {
    if (present.has(path) || !(file.theirs ?? file).version) continue;
    const gone = { base: EXAMPLES.get(path), version: undefined, theirs: undefined };
    if (isEdited(file) || path === current) updateFile(path, gone);
    else updateFile(path, gone.base === undefined ? undefined : { ...gone, text: gone.base });
  }
  const listed = stored.filter(({ path, size }) => isDocumentFile(path) && size <= LISTED.bytes).slice(0, LISTED.files);
  const stale = stored.filter((entry) => {
    const file = fileAt(entry.path);
    return file ? (file.theirs ?? file).version !== entry.version : listed.includes(entry);
  });
  // One that cannot be read says so if it is opened.
  await Promise.allSettled(stale.map(({ path }) => takeIn(path)));
}

export async function openWorkspace(): Promise<void> {
  shelf = await openShelf();
  for (const [path, text] of EXAMPLES) updateFile(path, { text, base: text });
  await keepDrafts(shelf.id);
  await look();
  const last = localStorage.getItem(openFileKey(shelf.id)) ?? '';
  if (!fileAt(last) && useWorkspace.getState().stored.some(({ path }) => path === last))
    await Promise.allSettled([takeIn(last)]);
  useWorkspace.subscribe(({ current }, before) => {
    if (current && !fileAt(current)) {
      notify(`${current} has been deleted.`);
      return openFile(firstToOpen());
    }
    if (current !== before.current) localStorage.setItem(openFileKey(shelf.id), current);
  });
  openFile(fileAt(last) ? last : firstToOpen());
  watchShelf();
}

/** A server that has stopped is asked again only when the user comes back to the page. */
function watchShelf(): void {
  let isAnswering = true;
  const lookAgain = (): void => {
    inTurn(look).then(
      () => (isAnswering = true),
      (error: Error) => {
        if (isAnswering) warn(`${error.message} ${KEPT}`);
        isAnswering = false;
      },
    );
  };
  setInterval(() => isAnswering && document.hasFocus() && lookAgain(), LOOK_EVERY);
  addEventListener('focus', lookAgain);
}

/** What saving it would write. */
export async function bytesToKeep(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const file = fileAt(path);
  const stored = !file || file.version ? (await shelf.read(path)).bytes : undefined;
  return file ? bytesOf(file, stored) : new Uint8Array(stored!);
}

export const needsSaving = (file: OpenFile | undefined): file is OpenFile =>
  file !== undefined && (isEdited(file) || file.version === undefined);

const changedElsewhere = (path: string): Error => new Error(`${path} has changed since it was read.`);

async function write(paths: string[]): Promise<void> {
  await look();
  for (const path of paths) {
    const file = fileAt(path);
    if (file?.theirs) throw changedElsewhere(path);
    // Writing it would replace for good each letter that could not be read.
    if (needsSaving(file) && file.text.includes('\uFFFD'))
      throw new Error(`${path} has letters that are not UTF-8: type those marked \uFFFD again in its text.`);
  }
  // A file is written after those that it names, so that a failure leaves none naming what is not there.
  for (const path of paths.toReversed()) {
    const file = fileAt(path);
    if (!needsSaving(file)) continue;
    const stored = file.version ? (await shelf.read(path)).bytes : undefined;
    const version = await shelf.write(path, bytesOf(file, stored), file.version);
    if (!version) {
      await takeIn(path);
      throw changedElsewhere(path);
    }
    updateFile(path, { base: file.text, version });
  }
  await look();
}

/** Nothing is written while one of the files has changed on the shelf and the user has not chosen. */
export const save = (paths: string[]): Promise<void> =>
  inTurn(() => write(paths)).catch((error: Error) => {
    throw new Error(`Not saved: ${error.message} ${KEPT}`);
  });

/** Opens the `next` file in its place. Undo brings it back, unsaved. A saved example goes back to how it came. */
export const deleteFile = (path: string, next: string): Promise<void> =>
  inTurn(async () => {
    await look();
    const version = fileAt(path)?.version;
    if (version && !(await shelf.delete(path, version))) throw changedElsewhere(path);
    updateFile(path, { base: EXAMPLES.get(path), version: undefined });
    takeStep({ [path]: EXAMPLES.get(path) }, { opens: next });
    tellOtherTabs(path, fileAt(path));
    await look();
  });

/** The old file goes only once the new one is written, and the new one goes again if the old has changed. */
async function move(from: string, to: string): Promise<void> {
  if (isTaken(to)) throw new Error(`There is already a file called ${to}.`);
  let version: string | undefined;
  if (fileAt(from)!.version) {
    const stored = await shelf.read(from);
    if (stored.version !== fileAt(from)!.version) throw changedElsewhere(from);
    version = await shelf.write(to, new Uint8Array(stored.bytes), undefined);
    if (!version) throw changedElsewhere(to);
    try {
      if (!(await shelf.delete(from, stored.version))) throw changedElsewhere(from);
    } catch (error) {
      await shelf.delete(to, version);
      throw error;
    }
  }
  const file = { ...fileAt(from)!, version };
  const changes = localStorage.getItem(changesKey(shelf.id, from));
  if (changes) localStorage.setItem(changesKey(shelf.id, to), changes);
  localStorage.removeItem(changesKey(shelf.id, from));
  tellOtherTabs(to, file, from);
  relocate(from, to, file);
  if (EXAMPLES.has(from)) updateFile(from, { text: EXAMPLES.get(from), base: EXAMPLES.get(from) });
}

/** Its unsaved edits and its answers to the lexicon's questions go with it. */
export const moveFile = (from: string, to: string): Promise<void> =>
  inTurn(async () => {
    await look();
    await move(from, to);
    if (fileAt(answersOf(from))) await move(answersOf(from), answersOf(to));
    await look();
  }).catch((error: Error) => {
    throw new Error(`Not renamed: ${error.message}`);
  });

/** Files that are never edited here go to the shelf at once. None replaces another. */
export const storeFiles = (files: [path: string, bytes: Uint8Array][]): Promise<void> =>
  inTurn(async () => {
    for (const [path, bytes] of files)
      if (!(await shelf.write(path, new Uint8Array(bytes), undefined))) throw changedElsewhere(path);
    await look();
  });

/** Either choice can be undone. */
export function settle(path: string, choice: 'mine' | 'theirs'): void {
  const { text: mine, theirs } = fileAt(path)!;
  const { text, version } = theirs!;
  updateFile(path, { base: text, version, theirs: undefined });
  setTexts({ [path]: text });
  if (choice === 'mine') setTexts({ [path]: mine });
}

export const discardEdits = (paths: string[]): void =>
  setTexts(
    Object.fromEntries(paths.flatMap((path) => (fileAt(path)?.base === undefined ? [] : [[path, fileAt(path)!.base]]))),
  );
