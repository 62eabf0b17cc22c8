import Flatbush from 'flatbush';
import type { Box, Point } from './region.ts';

/** Up to so many boxes are tried one by one, which is quicker than the tree. */
const FEW = 32;
/** Metres by which a line may miss a box and still be taken to touch it, to cover rounding. */
const GRAZE = 1e-6;

const NONE: readonly never[] = [];

/** Finds fixed items by their bounding boxes. Results come in an order that depends only on the items. */
export class BoxIndex<T> {
  private readonly tree: Flatbush | undefined;
  /** Four numbers each: the least x and y, and the most. */
  private readonly boxes: Float64Array;

  constructor(
    readonly items: readonly T[],
    boxOf: (item: T) => Box,
  ) {
    const boxes = (this.boxes = new Float64Array(4 * items.length));
    if (items.length === 0) return;
    const tree = (this.tree = new Flatbush(items.length, 8));
    items.forEach((item, i) => {
      const { minX, minY, maxX, maxY } = boxOf(item);
      [boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]] = [minX, minY, maxX, maxY];
      tree.add(minX, minY, maxX, maxY);
    });
    tree.finish();
  }

  touching({ minX, minY, maxX, maxY }: Box): T[] {
    return this.tree?.search(minX, minY, maxX, maxY).map((index) => this.items[index]) ?? [];
  }

  /** Those whose box a straight line touches. */
  along({ x: fromX, y: fromY }: Point, { x: toX, y: toY }: Point): readonly T[] {
    const { boxes, items } = this;
    const minX = Math.min(fromX, toX);
    const minY = Math.min(fromY, toY);
    const maxX = Math.max(fromX, toX);
    const maxY = Math.max(fromY, toY);
    const near = items.length > FEW ? this.tree!.search(minX, minY, maxX, maxY) : undefined;
    const dx = toX - fromX;
    const dy = toY - fromY;
    let found: T[] | undefined;
    for (let i = 0, count = (near ?? items).length; i < count; i++) {
      const at = 4 * (near ? near[i] : i);
      if (boxes[at] > maxX || boxes[at + 1] > maxY || boxes[at + 2] < minX || boxes[at + 3] < minY) continue;
      // Twice the distance from the line to the box's middle, and twice the box's reach towards the line.
      const aside = dx * (boxes[at + 1] + boxes[at + 3] - 2 * fromY) - dy * (boxes[at] + boxes[at + 2] - 2 * fromX);
      const width = boxes[at + 2] - boxes[at] + GRAZE;
      const depth = boxes[at + 3] - boxes[at + 1] + GRAZE;
      if (Math.abs(aside) <= Math.abs(dx) * depth + Math.abs(dy) * width) (found ??= []).push(items[at / 4]);
    }
    return found ?? NONE;
  }

  /** Nearest first. */
  nearest({ x, y }: Point, count: number, within = Infinity): T[] {
    return this.tree?.neighbors(x, y, count, within).map((index) => this.items[index]) ?? [];
  }
}

export const boxBetween = (a: Point, b: Point): Box => ({
  minX: Math.min(a.x, b.x),
  minY: Math.min(a.y, b.y),
  maxX: Math.max(a.x, b.x),
  maxY: Math.max(a.y, b.y),
});
