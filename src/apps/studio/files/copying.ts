// Copying, renaming and deleting the open file.
import { dirname, parse, relative } from 'pathe';
import { useRun } from '../run/state.ts';
import { notify } from '../shell/view.ts';
import { edit, Part } from '../text/part.ts';
import { firstToOpen, freePath, kindOf, stemOf } from './catalogue.ts';
import { deleteFile, save } from './keeping.ts';
import { fileAt, openFile, setTexts, textOf, updateFile, useWorkspace } from './workspace.ts';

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

/** The old file goes only once the new one is saved. */
export async function renameOpen(title: string): Promise<void> {
  const { current } = useWorkspace.getState();
  const [namer] = filesNaming(current);
  if (namer) notify(`The file is still called ${current}, since ${namer} names it.`);
  if (namer || parse(current).name === stemOf(title)) return setTitle(current, title);
  const named = useRun.getState().files.filter((path) => path !== current);
  const renamed = copyOf(current, title);
  openFile(renamed);
  if (fileAt(current)!.version) await save([renamed, ...named]);
  await deleteFile(current, renamed);
}

export function deleteOpen(): Promise<void> {
  const { current } = useWorkspace.getState();
  return deleteFile(current, firstToOpen(current));
}
