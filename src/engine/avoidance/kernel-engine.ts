// The built-in motion engine: the host's side of the WebAssembly kernel in `assembly/`.
import { LIMITS } from '../core/input/limits.ts';
import { BODY_BAND, CELLS_A_BODY, Grid, PADDING, RECORD_BYTES, Region, WORKSPACE_BYTES } from './assembly/layout.ts';
import { WorkerPool, hasThreads } from './worker-pool.ts';
import { CALIBRATED, writeGait, type Gait } from './gait.ts';
import { KernelColumns } from './kernel-columns.ts';
import { KernelMemory } from './kernel-memory.ts';
import { kernelModule } from './kernel-module.ts';
import type { Bodies, MotionEngine, Walls } from './motion-engine.ts';
import { wallSetOf, writeBarred } from './wall-grid.ts';

export interface KernelOptions {
  model: 'walking' | 'orca';
  /** A page that is not cross-origin isolated has only one. The results are the same on any number. */
  threads: number;
  /** For calibration. */
  gait?: Gait;
}

interface Kernel {
  begin(count: number, lowest: number, bands: number, seconds: number, isWalking: boolean, listBytes: number): void;
  work(thread: number): boolean;
  isUnderWay(): boolean;
}

/** With fewer bodies, other threads cost more than they save. */
const WORTH_SHARING = 2000;

class KernelEngine implements MotionEngine {
  private readonly columns: KernelColumns;
  private pool: WorkerPool | undefined;
  private rings: Walls['rings'] | undefined;
  private fixed: Walls['rings'] | undefined;
  private barred: Walls['barred'] | undefined;
  private barredRows = 0;

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly kernel: Kernel,
    private readonly memory: KernelMemory,
    private readonly options: KernelOptions,
  ) {
    this.columns = new KernelColumns(memory);
    memory.reserve(Region.workspaces, options.threads * WORKSPACE_BYTES);
    writeGait(memory, options.gait ?? CALIBRATED);
  }

  step(bodies: Bodies, count: number, walls: Walls, seconds: number): void {
    this.begin(bodies, count, walls, seconds)();
  }

  begin(bodies: Bodies, count: number, walls: Walls, seconds: number): () => void {
    if (count === 0 || !(seconds > 0)) return () => {};
    const { kernel, memory } = this;
    const { model, threads } = this.options;
    let lowest: number = LIMITS.height;
    let highest = -lowest;
    for (let slot = 0; slot < count; slot++) {
      const z = bodies.position[3 * slot + 2];
      if (z < lowest) lowest = Math.max(z, -LIMITS.height);
      if (z > highest) highest = Math.min(z, LIMITS.height);
    }
    const bands = 1 + Math.floor(Math.max(highest - lowest, 0) / BODY_BAND);

    const listBytes = 4 * (count + PADDING);
    memory.reserve(Region.bodyGrids, 4 * Grid.words * bands);
    memory.reserve(Region.cellStarts, 4 * CELLS_A_BODY * (count + 1));
    memory.reserve(Region.cellOfBody, listBytes);
    memory.reserve(Region.records, RECORD_BYTES * (count + 1));
    memory.reserve(Region.xs, listBytes);
    memory.reserve(Region.ys, listBytes);
    memory.reserve(Region.zs, listBytes);
    memory.reserve(Region.candidates, 2 * threads * listBytes);
    this.learn(walls);
    this.columns.copyIn(bodies, count);

    if (threads > 1 && count >= WORTH_SHARING) this.pool ??= new WorkerPool(this.module, memory.memory, threads);
    kernel.begin(count, lowest, bands, seconds, model === 'walking', listBytes);
    return () => {
      while (kernel.isUnderWay()) if (!kernel.work(0)) this.pool?.check();
      this.columns.copyOut();
    };
  }

  dispose(): void {
    this.pool?.terminate();
    this.pool = undefined;
  }

  private learn({ rings, barred }: Walls): void {
    if (rings !== this.rings) {
      const fixed = rings.filter(({ isLoose }) => !isLoose);
      if (fixed.length !== this.fixed?.length || fixed.some((ring, i) => ring !== this.fixed![i]))
        this.memory.write(Region.fixedWalls, wallSetOf(fixed));
      this.memory.write(Region.looseWalls, wallSetOf(rings.filter(({ isLoose }) => isLoose)));
      this.fixed = fixed;
    }
    if (barred !== this.barred || barred.length !== this.barredRows) writeBarred(this.memory, barred);
    this.rings = rings;
    this.barred = barred;
    this.barredRows = barred.length;
  }
}

export async function createKernelEngine(options: KernelOptions): Promise<MotionEngine> {
  const threads = options.threads > 1 && hasThreads() ? Math.floor(options.threads) : 1;
  const memory = new KernelMemory(threads > 1);
  const module = await kernelModule(threads > 1);
  const { exports } = await WebAssembly.instantiate(module, { env: { memory: memory.memory } });
  return new KernelEngine(module, exports as unknown as Kernel, memory, { ...options, threads });
}
