// What is unsaved, and saving it.
import { dirname } from 'pathe';
import { isExample } from '../files/catalogue.ts';
import { countTyping } from '../files/drafts.ts';
import { needsSaving, save } from '../files/keeping.ts';
import { fileAt, isEdited, useWorkspace } from '../files/workspace.ts';
import { ask } from '../run/session.ts';
import { isAttached, useRun } from '../run/state.ts';
import { Part } from '../text/part.ts';
import { forgetKept } from '../watch/keeping-changes.ts';
import { reporting, setView } from './view.ts';

const editedFiles = (): string[] =>
  Object.entries(useWorkspace.getState().files).flatMap(([path, file]) => (isEdited(file) ? path : []));

/** The open file and those that it names, every file that is new, and the edited scenarios that share its world. */
export function unsavedHere(): string[] {
  const { files } = useRun.getState();
  const belongs = (path: string): boolean =>
    fileAt(path)!.base === undefined || files.includes(Part.of(path).at('world').follow().file);
  return [...new Set([...files, ...editedFiles().filter(belongs)])].filter((path) => needsSaving(fileAt(path)));
}

export function unsavedElsewhere(): string[] {
  const here = unsavedHere();
  return editedFiles().filter((path) => !here.includes(path));
}

/** An example is saved whole. */
function withSiblings(paths: string[]): string[] {
  const folders = new Set(paths.filter(isExample).map(dirname));
  const siblings = Object.keys(useWorkspace.getState().files).filter(
    (path) => isExample(path) && folders.has(dirname(path)),
  );
  return [...new Set([...paths, ...siblings])];
}

export const saveElsewhere = (): void => void reporting(save(withSiblings(unsavedElsewhere())));

export function saveOpen(): void {
  if (isAttached()) return;
  countTyping();
  setView(({ notice }) => (notice?.stays ? { notice: undefined } : {}));
  const paths = unsavedHere();
  void reporting(save(paths).then(forgetKept));
  // The last edit may name a file that is not yet known to belong.
  const newcomers = (): string[] => unsavedHere().filter((path) => !paths.includes(path));
  if (useRun.getState().isLoading) void reporting(ask(async () => newcomers()).then(save));
}
