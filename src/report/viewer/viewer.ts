// Ties the page's controls to the plan.
import { toWorld, type Camera } from '../../render/camera.ts';
import { paintFloor, paintThings } from '../../render/ground.ts';
import { paintHeat } from '../../render/heat.ts';
import { paintLabels, paintScale } from '../../render/labels.ts';
import { DARK, LIGHT, type Palette } from '../../render/palette.ts';
import { Pen } from '../../render/pen.ts';
import { PeoplePainter } from '../../render/people.ts';
import { thingAt, thingsOn } from '../../render/plan.ts';
import { paintTraces } from '../../render/traces.ts';
import { paintVehicle } from '../../render/vehicles.ts';
import type { DensityMap } from '../density.ts';
import type { Replay } from '../replay.ts';
import type { Scene } from '../scene.ts';
import { figure, timeOfDay } from '../wording.ts';
import { createCameraControl } from './camera.ts';
import { createLayers, type Packed } from './layers.ts';

export interface ViewerData {
  scene: Scene;
  replay: Packed<Replay>;
  density: Packed<DensityMap>;
  starts?: number;
}

const byId = <T extends HTMLElement = HTMLInputElement>(id: string): T => document.getElementById(id) as T;
const inputs = (name: string): HTMLInputElement[] => [
  ...document.querySelectorAll<HTMLInputElement>(`input[name=${name}]`),
];
const chosen = (name: string): string | undefined => inputs(name).find((input) => input.checked)?.value;
const shown = (name: string): boolean[] => inputs(name).map((input) => input.checked);

export async function startViewer({ scene, replay, density, starts }: ViewerData): Promise<void> {
  const [panel, canvas] = [byId('plan'), byId<HTMLCanvasElement>('canvas')];
  const [scrubber, play] = [byId('scrubber'), byId('play')];
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const layers = await createLayers(replay, density);
  const control = createCameraControl(canvas, scene, redraw);
  /** The plan without the people, which is all that changes from one frame of the replay to the next. */
  const backdrop = document.createElement('canvas');
  const painter = new PeoplePainter();
  const end = replay.times[replay.times.length - 1];
  let camera: Camera;
  let time = Number(scrubber.value);
  let playing: number | undefined;

  const palette = (): Palette => (dark.matches ? DARK : LIGHT);
  const floor = (): number => Number(byId('floor')?.value ?? 0);

  function redraw(): void {
    const layer = chosen('layer');
    Object.assign(panel.dataset, { layer, colour: chosen('colour') });
    if (layer !== 'replay') pause();
    camera = control.frame();
    const [pen, things, ages] = [Pen.on(backdrop, camera, palette()), thingsOn(scene, floor()), shown('age')];
    paintFloor(pen, things);
    if (layer === 'traces')
      paintTraces(
        pen,
        scene.traces.filter((trace) => trace.floor === floor() && ages[trace.age]),
      );
    if (layer === 'density') {
      const ground = things.flatMap(({ role, region }) => (role === 'floor' || role === 'stairs' ? region : []));
      pen.outline(ground).within(() => paintHeat(pen, layers.density(floor())), 'nonzero');
    }
    paintThings(pen, things);
    if (byId('names').checked) paintLabels(pen, things);
    paintScale(pen, { x: camera.width - 14, y: camera.height - 10 });
    drawMoment();
  }

  function drawMoment(): void {
    const pen = Pen.on(canvas, camera, palette());
    pen.context.drawImage(backdrop, 0, 0, camera.width, camera.height);
    const now = chosen('layer') === 'replay' ? time : 0;
    scrubber.value = String(now);
    scrubber.ariaValueText = byId('clock').textContent = timeOfDay(now, starts, true);
    if (chosen('layer') !== 'replay') return;
    for (const stop of scene.stops)
      if (stop.floor === floor() && stop.stays.some(([from, until]) => time >= from && time <= until))
        paintVehicle(pen, stop);
    const byActivity = chosen('colour') === 'activity';
    const wanted = shown(byActivity ? 'activity' : 'age');
    const colours = palette()[byActivity ? 'activities' : 'ages'].map((colour, i) => (wanted[i] ? colour : undefined));
    const moment = layers.people(time);
    painter.paint(pen, moment, floor(), { groups: moment.frame[byActivity ? 'activity' : 'ages'], colours });
    const [present, drawn] = [figure(moment.frame.present), figure(moment.frame.count)];
    byId('present').textContent = `${present} present${drawn === present ? '' : `, ${drawn} shown`}`;
  }

  function pause(): void {
    if (playing !== undefined) cancelAnimationFrame(playing);
    playing = undefined;
    play.ariaLabel = 'Play';
  }

  function showReplay(): void {
    if (chosen('layer') === 'replay') return drawMoment();
    inputs('layer').find((input) => input.value === 'replay')!.checked = true;
    redraw();
  }

  function advance(before: number): void {
    playing = requestAnimationFrame((now) => {
      time = Math.min(end, time + Math.max(0, Math.min((now - before) / 1000, 0.25)) * Number(byId('speed').value));
      drawMoment();
      if (time < end) advance(now);
      else pause();
    });
  }

  play.addEventListener('click', () => {
    if (playing !== undefined) return pause();
    if (time >= end || chosen('layer') !== 'replay') time = 0;
    showReplay();
    play.ariaLabel = 'Pause';
    advance(performance.now());
  });
  panel.addEventListener('input', ({ target }) => {
    if (target !== scrubber) return redraw();
    time = Number(scrubber.value);
    showReplay();
  });
  canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    const { x, y } = toWorld(camera, { x: offsetX, y: offsetY });
    const near = thingAt(
      thingsOn(scene, floor()).filter(({ role }) => role !== 'floor'),
      { x, y },
      8 / camera.scale,
    );
    const where = `${(scene.x + x).toFixed(1)}, ${(scene.y + y).toFixed(1)}`;
    byId('pointed').textContent = near ? `${near.name} (${near.note ?? near.role}) · ${where}` : where;
  });
  canvas.addEventListener('pointerleave', () => (byId('pointed').textContent = ''));
  byId('zoom-in').addEventListener('click', () => control.zoom(1.6));
  byId('zoom-out').addEventListener('click', () => control.zoom(1 / 1.6));
  byId('zoom-fit').addEventListener('click', control.reset);
  dark.addEventListener('change', redraw);
  addEventListener('resize', redraw);
  redraw();
}
