// A dropped plan becomes a scenario with nobody in it, which every tool can correct until it is confirmed.
import { parse } from 'pathe';
import type { ImportOptions } from '../../../plans.ts';
import { addInhabitants } from '../crowd/inhabitants.ts';
import { firstToOpen, freePath } from '../files/catalogue.ts';
import { deleteFile } from '../files/keeping.ts';
import { fileAt, openFile, textOf, useWorkspace } from '../files/workspace.ts';
import { EngineLink } from '../run/engine.ts';
import { useRun } from '../run/state.ts';
import { setMode, setView } from '../shell/view.ts';
import { zoomToFit } from '../shell/zooming.ts';
import { editText, Part } from '../text/part.ts';
import { block } from '../text/yaml-writing.ts';

import { addReading, readingInView, useReview, type DroppedPlan } from './state.ts';

let stopReading = (): void => {};
/** The file that was open when the plan was dropped. */
let former = '';

export const isInReview = (): boolean =>
  useReview.getState().path === useWorkspace.getState().current && !readingInView()?.isConfirmed;

/** Replaces the scenario's world by what the plan gives when it is told this. */
export function readAgain(told: ImportOptions): void {
  const { plan, path } = useReview.getState();
  const link = new EngineLink();
  stopReading();
  async function read(): Promise<void> {
    const { world, ...found } = await link.engine.importPlan(plan!.name, plan!.files, told);
    if (fileAt(path!)) {
      const text = `${block({ ...(Part.of(path!).value as object), world: { ...world, format: undefined } }, '')}\n`;
      editText(path!, text);
      addReading({ ...found, told, text: textOf(path!)! });
    }
    useReview.setState({ attempt: undefined });
    if (useWorkspace.getState().current !== path) return;
    setView({ floor: 0, selection: [] });
    zoomToFit();
  }
  const done = new Promise<void>((resolve) => {
    stopReading = () => {
      link.close();
      resolve();
    };
    read()
      .catch((error: Error) => useReview.setState({ attempt: { told, done, fault: error.message } }))
      .finally(stopReading);
  });
  useReview.setState({ attempt: { told, done } });
}

export function startReview(plan: DroppedPlan): void {
  const { name } = parse(plan.name);
  const path = freePath(name);
  former = useWorkspace.getState().current;
  Part.of(path).set({ format: 1, name, duration: '20 min', world: {} });
  openFile(path);
  useReview.setState({ plan, path, readings: [] });
  setMode('world');
  setView(({ layers }) => ({ layers: { ...layers, original: true }, notice: undefined }));
  readAgain({});
}

/** It may be asked for while the plan is being read again, as by the click that leaves a field. */
export async function confirmReview(): Promise<void> {
  for (let { attempt } = useReview.getState(); attempt; { attempt } = useReview.getState()) {
    if (attempt.fault !== undefined) return;
    await attempt.done;
  }
  if (!isInReview() || !(await addInhabitants(true))) return;
  addReading({ ...readingInView()!, isConfirmed: true });
  useRun.setState({ isPlaying: !matchMedia('(prefers-reduced-motion: reduce)').matches });
  setMode('watch');
}

export async function discardReview(): Promise<void> {
  const path = useReview.getState().path!;
  stopReading();
  useReview.setState({ attempt: undefined });
  await deleteFile(path, fileAt(former) ? former : firstToOpen(path));
}
