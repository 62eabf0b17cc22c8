// Undo and redo take back what this user did, and leave what has since been changed on disk or in another tab.
import { notify, reporting } from '../shell/view.ts';
import { moveFile } from './keeping.ts';
import { merged } from './merging.ts';
import { fileAt, filesWith, textOf, useWorkspace, type Step, type Texts } from './workspace.ts';

/** The texts without a step, or the path of one that has since changed in the same lines. */
function without({ from, to }: Step): Texts | string {
  const texts: Texts = {};
  for (const [path, made] of Object.entries(to)) {
    const [before, now] = [from[path], textOf(path)];
    if (now === made || now === before) texts[path] = before;
    else if (before === undefined || made === undefined || now === undefined) return path;
    else if ((texts[path] = merged(made, before, now)) === undefined) return path;
  }
  return texts;
}

async function travel(source: 'past' | 'future', target: 'past' | 'future'): Promise<void> {
  const lastStep = (): Step | undefined => useWorkspace.getState()[source].at(-1);
  if (!lastStep()) return;
  const { formerPath, current: pathNow } = lastStep()!;
  if (formerPath) await moveFile(pathNow, formerPath);
  const [history, step] = [useWorkspace.getState(), lastStep()!];
  const [texts, rest] = [without(step), history[source].slice(0, -1)];
  if (typeof texts === 'string') {
    useWorkspace.setState({ [source]: rest });
    return notify(`That step was passed over: ${texts} has since been changed elsewhere, in the same lines.`);
  }
  const from = Object.fromEntries(Object.keys(texts).map((path) => [path, textOf(path)]));
  const back = { from, to: texts, current: formerPath ?? history.current, formerPath: formerPath && pathNow };
  const exists = Object.hasOwn(texts, step.current) ? texts[step.current] !== undefined : fileAt(step.current);
  const current = exists ? step.current : history.current;
  useWorkspace.setState({ files: filesWith(texts), current, [source]: rest, [target]: [...history[target], back] });
}

/** Moving a file takes a while, and the next step waits for it. */
let last: Promise<unknown> = Promise.resolve();

export const undo = (): Promise<unknown> => (last = last.then(() => reporting(travel('past', 'future'))));
export const redo = (): Promise<unknown> => (last = last.then(() => reporting(travel('future', 'past'))));
