// Copies the bodies' columns into the kernel's memory, and the results back.
import { Region } from './assembly/layout.ts';
import type { KernelMemory } from './kernel-memory.ts';
import type { Bodies } from './motion-engine.ts';

type Name = keyof Bodies;

const WIDTHS: Record<Name, number> = {
  position: 3,
  velocity: 2,
  preferred: 2,
  speed: 1,
  radius: 1,
  personalSpace: 1,
  neighbourDistance: 1,
  neighbourCount: 1,
  timeHorizon: 1,
  carried: 1,
  access: 1,
  pass: 1,
  driven: 1,
  scratch: 1,
};
const NAMES = Object.keys(WIDTHS) as Name[];
const RESULTS: Name[] = ['position', 'velocity', 'scratch'];

/** Rows are copied in multiples of this, so that the views outlast most changes in the number of bodies. */
const ROUNDING = 256;

interface Mirror {
  column: Bodies[Name];
  outside: Bodies[Name];
  inside: Bodies[Name];
  isResult: boolean;
}

export class KernelColumns {
  private mirrors: Mirror[] = [];
  private rows = -1;
  private version = -1;

  constructor(private readonly memory: KernelMemory) {}

  /** Must come after every other use of the memory in a step. */
  copyIn(bodies: Bodies, count: number): void {
    const rows = Math.ceil(count / ROUNDING) * ROUNDING;
    if (!this.fits(bodies, rows)) this.mirror(bodies, rows);
    for (const { inside, outside } of this.mirrors) inside.set(outside);
  }

  copyOut(): void {
    for (const { inside, outside, isResult } of this.mirrors) if (isResult) outside.set(inside);
  }

  private fits(bodies: Bodies, rows: number): boolean {
    if (rows !== this.rows || this.version !== this.memory.version) return false;
    for (let i = 0; i < NAMES.length; i++) if (this.mirrors[i].column !== bodies[NAMES[i]]) return false;
    return true;
  }

  private mirror(bodies: Bodies, rows: number): void {
    for (const name of NAMES) this.memory.reserve(Region[name], rows * WIDTHS[name] * bodies[name].BYTES_PER_ELEMENT);
    this.mirrors = NAMES.map((name) => {
      const outside = bodies[name].subarray(0, rows * WIDTHS[name]);
      const inside = this.memory.viewLike(Region[name], outside);
      return { column: bodies[name], outside, inside, isResult: RESULTS.includes(name) };
    });
    this.rows = rows;
    this.version = this.memory.version;
  }
}
