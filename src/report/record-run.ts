import type { Simulation } from '../engine/simulation/simulation.ts';
import { reportPage } from './page.ts';
import { Recorder } from './recorder.ts';
import type { RunSummary } from './run-summary.ts';

export interface RunRecord {
  /** Call it after every step. */
  observe(): void;
  /** What `summary.json` would hold now. */
  summary(): RunSummary;
  /** What `report.html` would hold now. */
  page(title: string): Promise<string>;
}

/** Records a simulation from now on, as `throngway run` does. */
export function recordRun(simulation: Simulation): RunRecord {
  const recorder = new Recorder(simulation);
  return {
    observe: () => recorder.observe(),
    summary: () => recorder.report('').summary,
    page: (title) => reportPage(recorder.report(title)),
  };
}
