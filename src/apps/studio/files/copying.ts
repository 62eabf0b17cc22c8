// Copying, renaming and deleting the open file.
import { dirname, parse, relative } from 'pathe';
import { notify } from '../shell/view.ts';
import { edit, Part } from '../text/part.ts';
import { answersOf, firstToOpen, freePath, isTaken, kindOf, stemOf } from './catalogue.ts';
import { deleteFile, moveFile, needsSaving, save } from './keeping.ts';
import { fileAt, openFile, setTexts, takeStep, textOf, updateFile, useWorkspace } from './workspace.ts';

const GESTURE = 'copying';

/** The scenarios and sweeps that would not open without it. */
export const filesNaming = (path: string): string[] =>
  Object.keys(useWorkspace.getState().files).filter((other) =>
    Part.of(other).entries.some(({ namedFile }) => namedFile === path),
  );

function setTitle(path: string, title: string): void {
  if (kindOf(path) === 'scenario') edit(() => Part.of(path).at('name').set(title), GESTURE);
}

/** Beside the original, where it finds the same files. Gives its path. */
function copyOf(path: string, title: string): string {
  const { dir, ext } = parse(path);
  const copy = freePath(title, dir || '.', ext);
  setTexts({ [copy]: textOf(path) }, GESTURE);
  updateFile(copy, { hasCrLf: fileAt(path)!.hasCrLf });
  if (fileAt(answersOf(path)) && !isTaken(answersOf(copy)))
    setTexts({ [answersOf(copy)]: textOf(answersOf(path)) }, GESTURE);
  setTitle(copy, title);
  return copy;
}

/** A world in a file of its own is copied too, or drawing in the copy would change the original. */
export function copyOpen(title: string): void {
  const copy = copyOf(useWorkspace.getState().current, title);
  const world = Part.of(copy).at('world');
  const { file } = world.follow();
  if (file !== copy) {
    const worldCopy = copyOf(file, `${title} world`);
    edit(() => world.set(relative(dirname(copy), worldCopy)), GESTURE);
  }
  openFile(copy);
}

/** A file that had no unsaved edits has none afterwards. */
export async function renameOpen(title: string): Promise<void> {
  const { current } = useWorkspace.getState();
  const { dir, name, ext } = parse(current);
  const [namer] = filesNaming(current);
  const wasSaved = !needsSaving(fileAt(current));
  const path = namer || name === stemOf(title) ? current : freePath(title, dir || '.', ext);
  if (namer) notify(`The file is still called ${current}, since ${namer} names it.`);
  if (path !== current) {
    await moveFile(current, path);
    takeStep({}, { gesture: GESTURE, formerPath: current });
  }
  setTitle(path, title);
  if (wasSaved) await save([path]);
}

export function deleteOpen(): Promise<void> {
  const { current } = useWorkspace.getState();
  return deleteFile(current, firstToOpen(current));
}
