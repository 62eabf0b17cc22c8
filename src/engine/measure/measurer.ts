import type { Calendar } from '../core/input/fields.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import type { Limit, MeasureSpec } from '../scenario/measures.ts';
import { CountingLine, type LineState } from './counting-line.ts';
import type { Frame, Plan, Selection } from './frame.ts';
import { levelOf } from './levels.ts';
import { MeasuringArea, type AreaState } from './measuring-area.ts';
import { methodOf, periodOf, placeOf } from './places.ts';
import type { Measurements } from './results.ts';

export interface MeasurerState {
  /** Of the last frame. */
  time: number | null;
  lines: LineState[];
  areas: AreaState[];
}

export interface Measured extends Calendar {
  layout: Plan;
  /** A recording has none, since it does not say who is who. */
  select?(limit: Limit, path: Path): Selection;
}

/** Takes the frames of a run or of a recording in order of time. Its memory does not grow with their number. */
export class Measurer {
  readonly lines: [string, CountingLine][];
  private readonly areas: [string, MeasuringArea][];
  /** Whether people's heights say who is counted. */
  readonly isUneven: boolean;
  private readonly selections: Record<'lines' | 'areas', (Selection | undefined)[]>;
  private readonly maps: Measurements['maps'];
  private time: number | null;

  /** Throws an `InputError`, with a path from `measures`, if the spec names what the layout lacks. */
  constructor(spec: MeasureSpec, { layout, starts, day, select }: Measured, state?: MeasurerState) {
    const [lines, areas] = (['lines', 'areas'] as const).map((part) =>
      Object.entries<Limit>(spec[part] ?? {}).map(([name, limit]) => {
        const path = ['measures', part, name];
        if ((limit.crowd ?? limit.when) === undefined) return undefined;
        return (
          select?.(limit, path) ??
          refuse(path, 'a recording does not say who is who, so its measures take no crowd or when')
        );
      }),
    );
    this.selections = { lines, areas };
    const saved = structuredClone(state);
    this.isUneven = layout.navmesh !== undefined;
    const windows = Object.entries(spec.maps ?? {}).map(([name, map]) => {
      const [from, until] = Object.values(periodOf(map, { starts, day }, ['measures', 'maps', name])).map((end) =>
        Number.isFinite(end) ? end : null,
      );
      return [name, { from, until, scale: map.scale }];
    });
    this.maps = windows.length > 0 ? Object.fromEntries(windows) : undefined;
    this.time = saved?.time ?? null;
    this.lines = Object.entries(spec.lines ?? {}).map(([name, { from, to, ...written }], i) => [
      name,
      new CountingLine(from, to, levelOf([from, to], written, layout, ['measures', 'lines', name]), saved?.lines[i]),
    ]);
    this.areas = Object.entries(spec.areas ?? {}).map(([name, area], i) => {
      const path = ['measures', 'areas', name];
      const place = saved?.areas[i].place ?? placeOf(area, layout, path);
      return [
        name,
        new MeasuringArea(
          place,
          periodOf(area, { starts, day }, path),
          methodOf(area, place, layout, path),
          saved?.areas[i],
        ),
      ];
    });
  }

  observe(time: number, frame: Frame): void {
    const elapsed = time - (this.time ?? time);
    this.lines.forEach(([, line], i) => line.observe(time, elapsed, frame, this.selections.lines[i]));
    this.areas.forEach(([, area], i) => area.observe(time, elapsed, frame, this.selections.areas[i]));
    this.time = time;
  }

  results(): Measurements {
    return {
      lines: Object.fromEntries(this.lines.map(([name, line]) => [name, line.results()])),
      areas: Object.fromEntries(this.areas.map(([name, area]) => [name, area.results()])),
      ...(this.maps && { maps: structuredClone(this.maps) }),
    };
  }

  save(): MeasurerState {
    return structuredClone({
      time: this.time,
      lines: this.lines.map(([, line]) => line.save()),
      areas: this.areas.map(([, area]) => area.save()),
    });
  }
}
