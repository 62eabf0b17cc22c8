// Where in the text, and so in the forms, each problem lies.
import type { Path, Problem } from '../../../index.ts';
import { textOf } from '../files/workspace.ts';
import { useRun } from '../run/state.ts';
import { setView } from '../shell/view.ts';
import { documentOf, isDocumentFile } from './document.ts';
import type { Part } from './part.ts';

export function offsetOf(text: string, { line = 1, column = 1 }: Problem): number {
  let start = 0;
  for (let n = 1; n < line; n++) start = text.indexOf('\n', start) + 1 || text.length;
  return Math.min(start + column - 1, text.length);
}

export const isWithin = (path: Path, outer: Path): boolean => outer.every((step, i) => step === path[i]);

const paths = new WeakMap<Problem, Path>();

function pathOf(problem: Problem, file: string): Path {
  const text = textOf(file) ?? '';
  if (!paths.has(problem)) paths.set(problem, documentOf(file, text).pathAt(offsetOf(text, problem)));
  return paths.get(problem)!;
}

export function useErrorAt({ file, path }: Part): string | undefined {
  const isHere = (problem: Problem): boolean => problem.file === file && isWithin(pathOf(problem, file), path);
  return useRun(({ resolution }) => (isDocumentFile(file) ? resolution?.errors.find(isHere)?.message : undefined));
}

export function showInText(problem: Problem): void {
  const { file = '' } = problem;
  setView({ showsText: true, place: { file, offset: offsetOf(textOf(file) ?? '', problem) } });
}
