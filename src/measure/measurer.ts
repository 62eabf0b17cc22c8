import type { MeasureSpec } from '../scenario/measures.ts';
import { CountingLine, type LineState } from './counting-line.ts';
import type { Frame, Plan } from './frame.ts';
import { MeasuringArea, type AreaState } from './measuring-area.ts';
import { floorNamed, placeOf } from './places.ts';
import { rounded, type Measurements } from './results.ts';

export type { AreaMeasurement, LevelOfService, LineMeasurement, Measurements } from './results.ts';

interface Progress {
  time: number | null;
  occupied: boolean;
  emptied: number | null;
}

export interface MeasurerState {
  progress: Progress;
  lines: LineState[];
  areas: AreaState[];
}

/** Takes the frames of a run or of a recording in order of time. Its memory does not grow with their number. */
export class Measurer {
  private readonly lines: [string, CountingLine][];
  private readonly areas: [string, MeasuringArea][];
  private progress: Progress = { time: null, occupied: false, emptied: null };

  /** Throws an `InputError`, with a path from `measures`, if the spec names what the layout lacks. */
  constructor(spec: MeasureSpec, { layout, starts }: { layout: Plan; starts?: number }) {
    this.lines = Object.entries(spec.lines ?? {}).map(([name, { from, to, floor }]) => [
      name,
      new CountingLine(from, to, floorNamed(floor, layout, ['measures', 'lines', name])),
    ]);
    this.areas = Object.entries(spec.areas ?? {}).map(([name, area]) => [
      name,
      new MeasuringArea(placeOf(area, layout, starts, ['measures', 'areas', name])),
    ]);
  }

  observe(time: number, frame: Frame): void {
    const { progress } = this;
    const elapsed = time - (progress.time ?? time);
    for (const [, line] of this.lines) line.observe(time, elapsed, frame);
    for (const [, area] of this.areas) area.observe(time, elapsed, frame);
    if (frame.count > 0) progress.emptied = null;
    else if (progress.occupied) progress.emptied = rounded(time);
    progress.occupied = frame.count > 0;
    progress.time = time;
  }

  results(): Measurements {
    return {
      timeToEmpty: this.progress.emptied,
      lines: Object.fromEntries(this.lines.map(([name, line]) => [name, line.results()])),
      areas: Object.fromEntries(this.areas.map(([name, area]) => [name, area.results()])),
    };
  }

  save(): MeasurerState {
    return {
      progress: { ...this.progress },
      lines: this.lines.map(([, line]) => line.save()),
      areas: this.areas.map(([, area]) => area.save()),
    };
  }

  restore({ progress, lines, areas }: MeasurerState): void {
    this.progress = { ...progress };
    this.lines.forEach(([, line], i) => line.restore(lines[i]));
    this.areas.forEach(([, area], i) => area.restore(areas[i]));
  }
}
