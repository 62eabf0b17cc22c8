import { Group, MathUtils, Matrix4, Vector3, type Object3D, type Raycaster } from 'three';
import { STEP } from '../engine/avoidance/motion-engine.ts';
import {
  Activity,
  Posture,
  type ObjectDescription,
  type Layout,
  type SimulationEvent,
} from '../engine/simulation/api.ts';
import type { Simulation } from '../engine/simulation/simulation.ts';
import type { Appearance, DrawnAgent, FrameSource, ThrongFrame } from './api.ts';
import { HEIGHT } from './body.ts';
import { Figures } from './figures.ts';
import { bedOn, seatOn } from './seats.ts';
import { easing, Track } from './track.ts';

/** Metres from the middle of a body within which a ray picks it. */
const PICKING_RADIUS = 0.3;

export interface ThrongOptions {
  /** The simulation that `advance` runs, here or in a worker. Without one, give the throng frames. */
  simulation?: Simulation | FrameSource;
  /** Without a simulation, where the seats are. */
  layout?: Layout;
  /** Gives the `{color, height}` of a built-in figure. It is asked once for each. */
  appearance?: (agent: DrawnAgent) => Appearance;
  /** Whether someone is drawn, as to show one floor alone. */
  shows?: (agent: DrawnAgent) => boolean;
  /** Whether someone's `service` is used sitting down. Unless this says, those are that have that `posture`, or "sit" or "seat" in their name. */
  sits?: (agent: DrawnAgent) => boolean;
  /** Makes a model of your own for someone who appears, in place of a built-in figure. The throng moves and turns it. */
  model?: (agent: DrawnAgent) => Object3D;
  /** Called for each model that is drawn, with the simulated seconds since the last time. */
  animate?: (model: Object3D, agent: DrawnAgent, seconds: number) => void;
  /** False draws no built-in figures, for a program that draws `agents` itself. */
  figures?: boolean;
}

const sitsAsUsual = ({ service = '', posture }: DrawnAgent): boolean =>
  posture === Posture.sitting || /\b(sit|sitting|seat|seated)\b/i.test(service);

/** The people of a simulation, as an object for a scene. It takes the world's (x, y, z) as (x, z, −y). */
export class Throng extends Group {
  readonly isThrong = true;
  readonly #options: ThrongOptions;
  /** At most one of these. */
  readonly #simulation: Simulation | undefined;
  readonly #source: FrameSource | undefined;
  readonly #tracks = new Map<number, Track>();
  readonly #models = new Map<Track, Object3D>();
  readonly #figures: Figures | undefined;
  readonly #uses = new Map<number, Pick<SimulationEvent, 'agent' | 'service' | 'handle' | 'with'>>();
  readonly #stopListening: (() => void) | undefined;
  #layout: Layout | undefined;
  #entities = new Map<number, ObjectDescription>();
  #shown: Track[] = [];
  #frames = 0;
  /** The times of the last two frames, and that which was last drawn. */
  #earlier = -Infinity;
  #later = -Infinity;
  #drawn = -Infinity;
  #spare = 0;

  constructor(options: ThrongOptions = {}) {
    super();
    this.#options = options;
    this.layout = options.layout;
    if (options.figures ?? !options.model) this.add((this.#figures = new Figures(options.appearance)));
    const { simulation } = options;
    if (simulation && 'onFrame' in simulation) {
      this.#source = simulation;
      this.#stopListening = simulation.onFrame((frame) => this.addFrame(frame));
      return;
    }
    this.#simulation = simulation;
    for (const use of simulation?.uses() ?? []) this.#uses.set(use.agent, use);
    this.#stopListening = simulation?.on('*', (event) => {
      if (event.type === 'start') this.#uses.set(event.agent, event);
      else if (['finish', 'interrupt', 'leave'].includes(event.type)) this.#uses.delete(event.agent);
    });
  }

  /** Everyone in the last frame, by id. */
  get agents(): ReadonlyMap<number, DrawnAgent> {
    return this.#tracks;
  }

  get layout(): Layout | undefined {
    return this.#layout;
  }

  set layout(layout: Layout | undefined) {
    this.#layout = layout;
    this.#entities = new Map(layout?.objects.map((entity) => [entity.handle, entity]));
  }

  /** Runs the simulation on by the seconds that have passed, at most one, and draws people between its last two steps. */
  advance(seconds: number): void {
    const simulation = this.#simulation;
    if (!simulation && !this.#source)
      throw new Error('This throng has no simulation to advance: give it one, or use addFrame and drawAt.');
    if (!Number.isFinite(seconds) || seconds < 0)
      throw new RangeError(`advance takes the seconds that have passed, not ${seconds}.`);
    if (!simulation) {
      this.#source!.advance(seconds);
      return this.drawAt(this.#drawn + seconds);
    }
    const addView = (): void => this.addFrame({ ...simulation.view, time: simulation.time, uses: this.#uses.values() });
    if (simulation.time !== this.#later) addView();
    for (this.#spare += Math.min(seconds, 1); this.#spare > STEP - 1e-9; this.#spare -= STEP) {
      simulation.step();
      if (this.#spare < 3 * STEP) addView();
    }
    this.drawAt(simulation.time - STEP + this.#spare);
  }

  /** Takes what it needs from the frame at once. One that is no later than the last starts afresh. */
  addFrame(frame: ThrongFrame): void {
    const follows = frame.time > this.#later && this.#frames > 0;
    [this.#earlier, this.#later] = [follows ? this.#later : frame.time, frame.time];
    const number = ++this.#frames;
    for (let row = 0; row < frame.count; row++) {
      let track = this.#tracks.get(frame.ids[row]);
      if (!track) this.#tracks.set(frame.ids[row], (track = new Track(frame.ids[row])));
      track.moveOn(frame, row, this.#later - this.#earlier);
      track.seen = number;
    }
    for (const entity of frame.objects ?? []) this.#entities.set(entity.handle, entity);
    for (const { agent, service, handle, with: other } of frame.uses ?? []) {
      const [track, host] = [this.#tracks.get(agent), other && !handle ? this.#tracks.get(other) : undefined];
      if (track && host) track.talked = host.talked = number;
      if (track?.activity !== Activity.using || track.seen !== number) continue;
      track.served = number;
      if (track.service !== service || track.handle !== handle) this.#serve(track, service, handle);
    }
    for (const track of this.#tracks.values()) {
      if (track.seen !== number) this.#forget(track);
      else if (track.served !== number && track.service !== undefined) this.#serve(track);
    }
    this.#figures?.position.set(frame.origin[0], frame.origin[2], -frame.origin[1]);
  }

  /** Draws people as they are at a time between the last two frames. */
  drawAt(time = this.#later): void {
    const { shows, model } = this.#options;
    const now = MathUtils.clamp(time, this.#earlier, this.#later);
    const share = MathUtils.inverseLerp(this.#earlier, this.#later, now);
    const seconds = MathUtils.clamp(now - this.#drawn, 0, 1);
    const eased = easing(seconds);
    this.#drawn = now;
    this.#shown = [];
    for (const track of this.#tracks.values()) {
      track.place(share, seconds, eased);
      const isShown = shows?.(track) ?? true;
      if (isShown) this.#shown.push(track);
      if (model) this.#moveModel(track, model, isShown, seconds);
    }
    this.#figures?.draw(this.#shown);
  }

  /** The nearest of the people drawn whom a ray passes through. */
  agentAt({ ray }: Raycaster): DrawnAgent | undefined {
    const local = ray.clone().applyMatrix4(new Matrix4().copy(this.matrixWorld).invert());
    const head = new Vector3();
    const hit = this.#shown.filter((track) => {
      const height =
        HEIGHT * (this.#figures?.lookOf(track).scale ?? 1) * (1 - 0.22 * track.sitting - 0.55 * track.lying);
      head.copy(track.position).y += height - PICKING_RADIUS / 2;
      return local.distanceSqToSegment(track.position, head) < PICKING_RADIUS * PICKING_RADIUS;
    });
    return hit.sort((a, b) => a.position.distanceTo(local.origin) - b.position.distanceTo(local.origin))[0];
  }

  /** Asks `appearance` again for everyone, when they are next drawn. */
  restyle(): void {
    this.#figures?.restyle();
  }

  /** Frees the figures and stops listening. The simulation and models of your own are yours to dispose of. */
  override dispose(): void {
    super.dispose();
    this.#stopListening?.();
    this.#figures?.dispose();
  }

  #serve(track: Track, service?: string, handle?: number): void {
    const { sits = sitsAsUsual } = this.#options;
    const lies = track.posture === Posture.lying;
    Object.assign(track, { service, handle });
    track.seated = service !== undefined && !lies && sits(track);
    if (!(track.seated || lies) || !handle) return;
    const entity = this.#simulation?.describeObject(handle) ?? this.#entities.get(handle);
    track.seat = entity && (lies ? bedOn : seatOn)(entity, track.to);
  }

  #moveModel(track: Track, make: (agent: DrawnAgent) => Object3D, isShown: boolean, seconds: number): void {
    let model = this.#models.get(track);
    if (!model) {
      this.#models.set(track, (model = make(track)));
      this.add(model);
    }
    model.visible = isShown;
    model.position.copy(track.position);
    model.rotation.y = track.rotationY;
    if (isShown) this.#options.animate?.(model, track, seconds);
  }

  #forget(track: Track): void {
    this.#tracks.delete(track.id);
    this.#models.get(track)?.removeFromParent();
    this.#models.delete(track);
  }
}
