// The plan's three canvases. Each is drawn again only when what it shows has changed.
import { shallow } from 'zustand/shallow';
import { paintFloor, paintLabels, paintScale, paintThings, Pen, PeoplePainter, type Thing } from '../../../render.ts';
import { paintDoubts, paintOriginal } from '../review/marks.ts';
import { readingInView, useReview } from '../review/state.ts';
import { glideShare, useRun } from '../run/state.ts';
import { coloursOf, type Colours } from '../shell/look.ts';
import { useView } from '../shell/view.ts';
import { useCamera } from './camera.ts';
import { colouringOf } from './colouring.ts';
import { paintFronts, paintGrid } from './guides.ts';
import type { Hand } from './hand.ts';
import { paintLayers, paintQueueLengths, paintRoomCounts, paintSight, paintSmoke } from './layers.ts';
import { paintBerths, paintVehicles } from './stops.ts';

export class Screen {
  private things: Thing[] = [];
  private hand: Hand | undefined;
  private touches = 0;
  private request = 0;
  private readonly drawn = new Map<HTMLCanvasElement, unknown[]>();
  private readonly layers = document.createElement('canvas');
  private readonly people = new PeoplePainter();
  private readonly stops = [useRun, useView, useCamera, useReview].map((store) => store.subscribe(() => this.wake()));

  constructor(private readonly canvases: HTMLCanvasElement[]) {}

  /** `things` are those of one floor. */
  show(things: Thing[], hand: Hand): void {
    Object.assign(this, { things, hand });
    this.wake();
  }

  /** The hand has something new to draw. */
  touch(): void {
    this.touches++;
    this.wake();
  }

  close(): void {
    cancelAnimationFrame(this.request);
    this.request = -1;
    for (const stop of this.stops) stop();
  }

  private wake(): void {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  private sheet(canvas: HTMLCanvasElement, sources: unknown[], paint: (pen: Pen<Colours>) => void): void {
    const [camera, colours] = [useCamera.getState(), coloursOf(useView.getState())];
    const all = [camera, colours, this.things, ...sources];
    if (shallow(this.drawn.get(canvas), all)) return;
    this.drawn.set(canvas, all);
    paint(Pen.on(canvas, camera, colours));
  }

  private draw(): void {
    this.request = 0;
    const { things, hand } = this;
    const [ground, middle, top] = this.canvases;
    const [run, view] = [useRun.getState(), useView.getState()];
    const { frame, glide, layout } = run;
    const isWatched = view.mode === 'watch';
    const share = glideShare(run);

    const stops = (isWatched ? layout : run.resolution?.world?.layout)?.stops;
    const reading = view.mode === 'world' && view.layers.original ? readingInView() : undefined;
    const floorName = things.find(({ role }) => role === 'floor')?.name;
    this.sheet(ground, [isWatched, frame?.shut.join(), view.layers.names, stops, reading], (pen) => {
      pen.context.fillStyle = pen.colours.backdrop;
      pen.context.fillRect(0, 0, pen.camera.width, pen.camera.height);
      paintFloor(pen, things);
      if (!isWatched) paintGrid(pen);
      if (reading) paintOriginal(pen, reading, floorName);
      if (stops) paintBerths(pen, stops, view.floor);
      paintThings(pen, things, frame?.shut);
      if (reading) paintDoubts(pen, reading, floorName);
      if (!isWatched) paintFronts(pen, things);
      if (view.layers.names || !isWatched) paintLabels(pen, things);
    });
    this.sheet(middle, [frame, share, view], (pen) => {
      if (!frame || !layout) return;
      if (frame.smoke) paintSmoke(pen, frame.smoke, things);
      paintVehicles(pen, frame, view.floor);
      const hasLayers =
        view.layers.density ||
        view.layers.service ||
        [frame.traces, frame.routes, frame.queues, frame.cones].some((all) => all?.length);
      if (isWatched && hasLayers) {
        this.sheet(this.layers, [frame, view], (under) => paintLayers(under, frame, layout, things, view));
        pen.context.drawImage(this.layers, 0, 0, pen.camera.width, pen.camera.height);
      }
      const sight = isWatched && view.person ? run.insight?.person?.sight : undefined;
      if (sight) paintSight(pen, sight, view.floor);
      const colouring = colouringOf(frame, view.colouring, pen.colours);
      const chosen = this.people.paint(pen, { frame, from: glide?.from, share }, view.floor, colouring, view.person);
      if (!isWatched) return;
      if (view.layers.rooms) paintRoomCounts(pen, run.insight?.rooms ?? [], things);
      paintQueueLengths(pen, frame);
      if (!chosen) return;
      pen.context.beginPath();
      pen.context.arc(chosen.x, chosen.y, Math.max(9, 0.45 * pen.camera.scale), 0, 2 * Math.PI);
      pen.stroke(pen.colours.ink, 2);
    });
    this.sheet(top, [view, hand, this.touches], (pen) => {
      paintScale(pen, { x: pen.camera.width - 132, y: pen.camera.height - 24 });
      hand?.paint(pen);
    });
    if (share < 1) this.wake();
  }
}
