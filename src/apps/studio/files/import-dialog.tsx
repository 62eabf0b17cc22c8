// What the import makes of a plan, before it becomes a scenario.
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { centreOf } from '../../../geometry.ts';
import {
  boundsOfThings,
  paintFloor,
  paintThings,
  Pen,
  planOfLayout,
  regionOfRings,
  thingsOn,
} from '../../../render.ts';
import { counted, figure } from '../../../report.ts';
import { Dialog } from '../controls/buttons.tsx';
import { TextInput } from '../controls/fields.tsx';
import type { PlanReading } from '../engine/importing.ts';
import { EngineLink } from '../run/engine.ts';
import { coloursOf } from '../shell/look.ts';
import { reporting, useView } from '../shell/view.ts';
import { startFromPlan, useImport, type DroppedPlan } from './importing.ts';

const [WIDTH, HEIGHT] = [560, 270];

function Picture({ reading: { layout, cutOff, leftOut } }: { reading: PlanReading }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const things = thingsOn(planOfLayout(layout), 0);
  const box = boundsOfThings(things);
  const [across, deep] = [box.maxX - box.minX, box.maxY - box.minY];
  useEffect(() => {
    const camera = {
      ...centreOf(box),
      width: WIDTH,
      height: HEIGHT,
      scale: 0.9 * Math.min(WIDTH / across, HEIGHT / deep),
    };
    const pen = Pen.on(canvas.current!, camera, coloursOf(useView.getState()));
    paintFloor(pen, things);
    paintThings(pen, things);
    for (const { floor, shape } of cutOff)
      if (floor === layout.floors[0].name) pen.outline(regionOfRings(shape)).fill(`${pen.colours.danger}44`);
    for (const { shape } of leftOut) pen.outline(regionOfRings(shape)).stroke(pen.colours.muted, 1, [4, 3]);
  }, [layout]);
  return (
    <figure>
      <canvas ref={canvas} role="img" aria-label="The imported plan" style={{ width: WIDTH, height: HEIGHT }} />
      <figcaption>
        {figure(across, 1)} × {figure(deep, 1)} m, {counted(layout.floors.length, 'floor')},{' '}
        {counted(layout.objects.length, 'thing')}
        {cutOff.length > 0 && '. Red is cut off from the rest'}
        {leftOut.length > 0 && '. What is dashed was left out'}
      </figcaption>
    </figure>
  );
}

export function ImportDialog({ plan: { name, files } }: { plan: DroppedPlan }): ReactNode {
  const [told, tell] = useState({ width: '', walls: '', ignore: '' });
  const [outcome, setOutcome] = useState<PlanReading | string>();
  /** Import can be pressed while the plan is being read again, as by the click that leaves a field. */
  const latest = useRef<{ reading: Promise<PlanReading>; isWanted?: boolean }>(undefined);
  useEffect(() => {
    const link = new EngineLink();
    const names = (text: string): string[] | undefined => (text ? text.split(',') : undefined);
    const options = { width: told.width || undefined, walls: names(told.walls), ignore: names(told.ignore) };
    const own = (latest.current = { reading: link.engine.importPlan(name, files, options), isWanted: false });
    setOutcome(undefined);
    own.reading.then(setOutcome, (error: Error) => setOutcome(error.message));
    return () => void (own.isWanted ? own.reading.catch(() => {}).finally(() => link.close()) : link.close());
  }, [told]);
  async function submit(): Promise<void> {
    const { reading } = Object.assign(latest.current!, { isWanted: true });
    await startFromPlan(name, (await reading).world);
  }
  const reading = typeof outcome === 'object' ? outcome : undefined;
  const field = (key: keyof typeof told, label: string, placeholder: string): ReactNode => (
    <TextInput {...{ label, placeholder }} value={told[key]} onCommit={(text) => tell({ ...told, [key]: text })} />
  );
  return (
    <Dialog
      title={`Import ${name}`}
      action="Import"
      isReady={typeof outcome !== 'string'}
      onSubmit={() => void reporting(submit())}
      onClose={() => useImport.setState({ plan: undefined })}
    >
      <div className="import">
        {reading ? (
          <Picture reading={reading} />
        ) : (
          <p role={outcome ? 'alert' : 'status'}>{(outcome as string) ?? 'Reading the plan…'}</p>
        )}
      </div>
      <ul className="notes" aria-label="What was assumed">
        {reading?.notes.map(({ type, message }, i) => (
          <li key={i}>
            <span className="chip">{type}</span> {message}
          </li>
        ))}
      </ul>
      <div className="fields three">
        {field('width', 'Real width', 'such as 40 m')}
        {field('walls', 'Layers that are walls', 'as found')}
        {field('ignore', 'Layers to leave out', 'none')}
      </div>
    </Dialog>
  );
}
