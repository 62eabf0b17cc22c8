// The population over the run, stacked by what people are doing.
import { useEffect, useRef, type ReactNode } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { ACTIVITIES, FONT } from '../../../render.ts';
import { figure, timeOfDay } from '../../../report.ts';
import type { Census } from '../engine/frame.ts';
import { useRun } from '../run/state.ts';
import { coloursOf } from '../shell/look.ts';
import { useView } from '../shell/view.ts';

const TIME_STEPS = [1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400, 604_800, 2_592_000];

interface ChartProps {
  label: string;
  history: Census[];
  /** Codes of activities, from the bottom up. */
  stack: number[];
  height: number;
}

export function Chart({ label, history, stack, height }: ChartProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const chart = useRef<UPlot>(null);
  const [colours, starts] = [useView(coloursOf), useRun(({ frame }) => frame?.starts)];
  const topDown = stack.toReversed();

  useEffect(() => {
    const axis = { font: `10px ${FONT}`, stroke: colours.muted, ticks: { show: false }, gap: 4 };
    const options: UPlot.Options = {
      width: host.current!.clientWidth,
      height,
      padding: [6, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false }, y: { range: (_, __, most) => [0, Math.max(4, most * 1.05)] } },
      axes: [
        {
          ...axis,
          size: 20,
          incrs: TIME_STEPS,
          grid: { show: false },
          space: 60,
          values: (_, times, __, ___, step) => times.map((time) => timeOfDay(time, starts, step < 60)),
        },
        {
          ...axis,
          size: 32,
          space: 22,
          incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((ten) => [ten, 2 * ten, 5 * ten]),
          grid: { stroke: colours.rule, width: 1 },
          values: (_, counts) => counts.map((count) => (count < 1000 ? figure(count) : `${count / 1000}k`)),
        },
      ],
      series: [
        {},
        ...topDown.map((code) => ({
          label: ACTIVITIES[code],
          fill: colours.activities[code],
          width: 0,
          points: { show: false },
        })),
      ],
    };
    const made = (chart.current = new UPlot(options, [[]], host.current!));
    return () => made.destroy();
  }, [colours, starts]);

  useEffect(() => {
    const tops = topDown.map((_, i) =>
      history.map(({ people }) => topDown.slice(i).reduce((sum, code) => sum + people[code], 0)),
    );
    chart.current!.setData([history.map(({ time }) => time), ...tops]);
  }, [history, colours, starts]);

  return <div ref={host} className="chart" role="img" aria-label={label} style={{ height }} />;
}
