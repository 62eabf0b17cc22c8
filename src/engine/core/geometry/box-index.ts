import Flatbush from 'flatbush';
import { boxesTouch, type Box, type Point } from './region.ts';

/** Finds fixed items by their bounding boxes. Results come in an order that depends only on the items. */
export class BoxIndex<T> {
  private readonly tree: Flatbush | undefined;
  /** The boxes, if there are so few that trying them all is quickest. */
  private readonly few: Box[] | undefined;

  constructor(
    readonly items: readonly T[],
    boxOf: (item: T) => Box,
  ) {
    const boxes = items.map(boxOf);
    if (items.length <= 16) this.few = boxes;
    if (items.length === 0) return;
    const tree = new Flatbush(items.length, 8);
    for (const { minX, minY, maxX, maxY } of boxes) tree.add(minX, minY, maxX, maxY);
    tree.finish();
    this.tree = tree;
  }

  touching({ minX, minY, maxX, maxY }: Box): T[] {
    return this.tree?.search(minX, minY, maxX, maxY).map((index) => this.items[index]) ?? [];
  }

  /** Whether any that touch a box pass a test. */
  some(box: Box, test: (item: T) => boolean): boolean {
    const { few, items } = this;
    if (!few) return this.touching(box).some(test);
    for (let i = 0; i < few.length; i++) if (boxesTouch(few[i], box) && test(items[i])) return true;
    return false;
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
