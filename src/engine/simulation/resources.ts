// Everything that a running simulation holds. It is data: the systems that work on it each name the parts they use.
import type { Agent } from '../agents/population.ts';
import type { MotionEngine } from '../avoidance/motion-engine.ts';
import type { Resources as Below } from '../decision/deps.ts';
import type { Errands } from '../decision/errands.ts';
import type { Hosts } from '../decision/hosts.ts';
import type { Minds } from '../decision/minds.ts';
import type { Rescues } from '../decision/rescues.ts';
import type { Staff } from '../decision/staff.ts';
import type { Director } from '../direction/director.ts';
import type { Crossings } from '../locomotion/crossings.ts';
import type { Escalators } from '../locomotion/escalators.ts';
import type { Lifts } from '../locomotion/lifts.ts';
import type { Meters } from '../locomotion/meters.ts';
import type { PlacedBodies } from '../locomotion/placed-bodies.ts';
import type { Sight } from '../perception/sight.ts';
import type { Temperament } from '../temperament/temperament.ts';
import type { Transit } from '../transit/transit.ts';
import type { Absences } from './absences.ts';
import type { CustomControl } from './agent-engine.ts';
import type { SimulationEvent } from './api.ts';
import type { Clearance } from './clearance.ts';
import type { Setting } from './setting.ts';
import type { WorldEditor } from './world-editor.ts';

export interface Totals {
  /** How often people have gone out, and come back. */
  left: number;
  returned: number;
  /** Seconds, over all who have left. */
  stayed: number;
  peak: number;
}

export interface Resources extends Below, Omit<Setting, keyof Below> {
  /** `finish` is there while a move is under way. */
  readonly motion: { engine: MotionEngine; finish: (() => void) | undefined };
  readonly lifts: Lifts;
  readonly escalators: Escalators;
  readonly crossings: Crossings;
  readonly meters: Meters;
  readonly placed: PlacedBodies;
  /** Absent where everyone knows everything. */
  readonly sight: Sight | undefined;
  readonly errands: Errands;
  readonly editor: WorldEditor;
  readonly minds: Minds;
  readonly staff: Staff;
  readonly hosts: Hosts;
  readonly rescues: Rescues;
  readonly clearance: Clearance;
  readonly absences: Absences;
  /** Absent where there are no stops. */
  readonly transit: Transit | undefined;
  readonly temperament: Temperament;
  /** There is no director until there is something to direct, and `open` makes one. */
  readonly direction: { director: Director | undefined; open(): Director };
  /** By crowd, for those that an agent engine decides for. */
  readonly controls: (CustomControl | undefined)[];
  /** What has happened in this step, for the listeners. */
  readonly events: SimulationEvent[];
  /** Those who have left in this step. They stay in their rows until the listeners have heard of it. */
  readonly leavers: Set<Agent>;
  readonly totals: Totals;
  /** The versions of the world that people's places, access and footing were last fitted to. */
  readonly fitted: { rearrangements: number; ground: number; zones: number };
}

export type Uses<Name extends keyof Resources> = Pick<Resources, Name>;
