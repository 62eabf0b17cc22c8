// Ties the page's controls to the plan.
import type { DensityMap } from '../density.ts';
import { DARK, LIGHT, type Palette } from '../palette.ts';
import type { Replay } from '../replay.ts';
import type { Scene } from '../scene.ts';
import { figure, timeOfDay } from '../wording.ts';
import { createCameraControl } from './camera.ts';
import { drawLabels } from './labels.ts';
import { createLayers, type Packed } from './layers.ts';
import { Painter, type Camera } from './painter.ts';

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
  const end = replay.times[replay.times.length - 1];
  let camera: Camera;
  let time = Number(scrubber.value);
  let playing: number | undefined;

  const palette = (): Palette => (dark.matches ? DARK : LIGHT);

  function cleared(target: HTMLCanvasElement): CanvasRenderingContext2D {
    const [width, height] = [camera.width, camera.height].map((size) => Math.round(size * devicePixelRatio));
    if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
    const context = target.getContext('2d')!;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, camera.width, camera.height);
    return context;
  }

  function redraw(): void {
    const layer = chosen('layer');
    Object.assign(panel.dataset, { layer, colour: chosen('colour') });
    if (layer !== 'replay') pause();
    camera = control.frame(Number(byId('floor')?.value ?? 0));
    const context = cleared(backdrop);
    const painter = new Painter(context, scene, camera, palette());
    painter.ground();
    if (layer === 'traces') painter.traces(shown('age'));
    if (layer === 'density') {
      context.save();
      painter.clipToFloor();
      layers.density(context, camera, palette());
      context.restore();
    }
    painter.features();
    if (byId('names').checked) drawLabels(painter);
    painter.scaleBar();
    drawMoment();
  }

  function drawMoment(): void {
    const context = cleared(canvas);
    context.drawImage(backdrop, 0, 0, camera.width, camera.height);
    const now = chosen('layer') === 'replay' ? time : 0;
    scrubber.value = String(now);
    scrubber.ariaValueText = byId('clock').textContent = timeOfDay(now, starts, true);
    if (chosen('layer') !== 'replay') return;
    const byActivity = chosen('colour') === 'activity';
    const wanted = shown(byActivity ? 'activity' : 'age');
    const colours = palette()[byActivity ? 'activities' : 'ages'].map((colour, i) => (wanted[i] ? colour : undefined));
    const [present, drawn] = layers
      .people(context, camera, time, { byActivity, colours, rim: palette().floor })
      .map((count) => figure(count));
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
    const [x, y] = [(offsetX - camera.left) / camera.scale, (camera.bottom - offsetY) / camera.scale];
    const away = ({ at }: Scene['features'][number]): number => Math.hypot(at[0] - x, at[1] - y) * camera.scale;
    const [near] = scene.features
      .filter((feature) => feature.floor === camera.floor && away(feature) < 24)
      .sort((a, b) => away(a) - away(b));
    const where = `${(scene.x + x).toFixed(1)}, ${(scene.y + y).toFixed(1)}`;
    byId('pointed').textContent = near ? `${near.name} (${near.note}) · ${where}` : where;
  });
  canvas.addEventListener('pointerleave', () => (byId('pointed').textContent = ''));
  byId('zoom-in').addEventListener('click', () => control.zoom(1.6));
  byId('zoom-out').addEventListener('click', () => control.zoom(1 / 1.6));
  byId('zoom-fit').addEventListener('click', control.reset);
  dark.addEventListener('change', redraw);
  addEventListener('resize', redraw);
  redraw();
}
