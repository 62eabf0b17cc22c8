// The files that grow as a run goes: the tables and the trajectories.
import type { Simulation } from '../engine/simulation/simulation.ts';
import { FrameSampler, type TrajectoryWriter } from './frames.ts';
import { PedPyWriter } from './pedpy-text.ts';
import { AgentTable, EventTable } from './tables.ts';

const [AGENTS, EVENTS, TEXT, SQLITE] = ['agents.csv', 'events.csv', 'trajectories.txt', 'trajectories.sqlite'];

export const GROWING_FILES = [AGENTS, EVENTS, TEXT, SQLITE];

export interface TrackOptions {
  fps: number;
  sqlite: boolean;
}

export const growingFiles = ({ fps, sqlite }: TrackOptions): string[] =>
  GROWING_FILES.filter((name) => (name !== TEXT || fps > 0) && (name !== SQLITE || sqlite));

/** How far the files had got. */
export interface Marks {
  /** In bytes, for the text files. */
  lengths: Record<string, number>;
  /** The attributes that have a column in agents.csv. */
  attributes?: string[];
}

export class RunFiles {
  private readonly events: EventTable;
  private readonly agents: AgentTable;
  private readonly writers = new Map<string, TrajectoryWriter>();
  private frames?: FrameSampler;

  private constructor(
    private readonly simulation: Simulation,
    pathOf: (name: string) => string,
    marks?: Marks,
  ) {
    const events = (this.events = new EventTable(pathOf(EVENTS), marks?.lengths[EVENTS]));
    const agents = (this.agents = new AgentTable(pathOf(AGENTS), marks?.lengths[AGENTS], marks?.attributes));
    if (!marks) for (const id of simulation.view.ids.toSorted()) agents.add(simulation.time, simulation.describe(id));
    simulation.on('*', (event) => events.add(event));
    simulation.on('enter', ({ time, agent, returning }) => {
      if (!returning) agents.add(time, simulation.describe(agent));
    });
  }

  /** With `marks` the files go on from there. Without, they begin at the simulation's time, with those present. */
  static async open(
    simulation: Simulation,
    pathOf: (name: string) => string,
    { fps, sqlite }: TrackOptions,
    marks?: Marks,
  ): Promise<RunFiles> {
    const files = new RunFiles(simulation, pathOf, marks);
    if (fps === 0) return files;
    const { writers } = files;
    const frames = (files.frames = new FrameSampler(fps, writers, simulation.time, simulation.view));
    writers.set(TEXT, new PedPyWriter(pathOf(TEXT), fps, marks?.lengths[TEXT]));
    if (sqlite) {
      const { JuPedSimWriter } = await import('./jupedsim-sqlite.ts');
      writers.set(SQLITE, new JuPedSimWriter(pathOf(SQLITE), fps, simulation.layout(), marks && frames.frame));
    }
    return files;
  }

  /** Call it after every step. */
  observe(): void {
    this.frames?.observe(this.simulation.time, this.simulation.view);
  }

  /** Makes all that has been written safe from a crash. */
  secure(): Marks {
    const files = [[AGENTS, this.agents] as const, [EVENTS, this.events] as const, ...this.writers];
    const lengths = Object.fromEntries(files.map(([name, file]) => [name, file.secure()]));
    return { lengths, attributes: this.agents.attributes };
  }

  close(): void {
    for (const file of [this.events, this.agents, ...this.writers.values()]) file.close();
  }
}
