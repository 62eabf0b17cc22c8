// The parts of a picture in which the colour does not change.
import { difference, type Pixels } from './pixels.ts';

export const NONE = -1;

/** Sets of numbers that can be joined. Each is known by its least member. */
export class Unions {
  private readonly parents: number[] = [];

  add(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  rootOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const [first, second] = [this.rootOf(a), this.rootOf(b)];
    this.parents[Math.max(first, second)] = Math.min(first, second);
  }
}

/**
 * Labels the pixels of connected flat blocks, two by two, with numbers from 0. A slow gradient is one core. A core
 * with fewer than `least` blocks well inside it may be a strip of a soft edge, and is left out.
 */
export function findCores(
  { width, height, colors }: Pixels,
  step: number,
  least: number,
): { labels: Int32Array; count: number } {
  const labels = new Int32Array(colors.length).fill(NONE);
  const unions = new Unions();
  const inner: number[] = [];
  for (let y = 0; y < height - 1; y++) {
    for (let i = y * width, end = i + width - 1; i < end; i++) {
      const a = colors[i];
      const b = colors[i + 1];
      const c = colors[i + width];
      const d = colors[i + width + 1];
      if (
        (a !== b || a !== c || a !== d) &&
        Math.max(difference(a, d), difference(b, c), difference(a, b), difference(a, c)) > step
      )
        continue;
      const left = i > 0 ? labels[i - 1] : NONE;
      const above = y > 0 ? labels[i - width] : NONE;
      labels[i] = left !== NONE ? left : above !== NONE ? above : (inner.push(0), unions.add());
      if (left === NONE || above === NONE) continue;
      if (left !== above) unions.join(left, above);
      if (labels[i - width - 1] !== NONE) inner[left]++;
    }
  }

  const roots = inner.map((_, label) => unions.rootOf(label));
  roots.forEach((root, label) => (inner[root] += root === label ? 0 : inner[label]));
  const numbers = new Int32Array(roots.length);
  let count = 0;
  roots.forEach(
    (root, label) => (numbers[label] = root < label ? numbers[root] : inner[root] >= least ? count++ : NONE),
  );
  // Going backwards, a block's label is read before any other block writes over it.
  for (let i = labels.length - width - 2; i >= 0; i--) {
    const label = labels[i] === NONE ? NONE : numbers[labels[i]];
    labels[i] = label;
    if (label !== NONE) labels[i + 1] = labels[i + width] = labels[i + width + 1] = label;
  }
  return { labels, count };
}
