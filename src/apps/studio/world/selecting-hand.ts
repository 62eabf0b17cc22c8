// Choosing items, and moving them and their corners.
import { boundsOf, distance, type Point } from '../../../geometry.ts';
import { dotRadius, overlap, thingAt, type Pen, type Thing } from '../../../render.ts';
import { useCamera } from '../plan/camera.ts';
import { ARROWS, REACH, type Drag, type Hand, type Pointer } from '../plan/hand.ts';
import { select } from '../shell/view.ts';
import { reshape, shiftBy } from './arranging.ts';
import { choosableItems, chosenItems } from './commands.ts';
import type { Item } from './items.ts';
import { circleOf, isUpright, pointOf, rectangle, type Reshape } from './shapes.ts';
import { gridStep, onGrid, snapped, straightened } from './snapping.ts';

const MOST_HANDLES = 400;

function handlesOf([item, ...others]: Item[]): Point[] {
  if (!item || others.length > 0) return [];
  if (!item.shape) return item.pins.length > 1 ? item.pins.flatMap((pin) => pointOf(pin) ?? []) : [];
  const [circle, corners] = [circleOf(item.shape), item.region.flat()];
  return circle ? [circle.rim] : corners.length > MOST_HANDLES ? [] : corners;
}

/** The corners of a rectangle that share a side with the handle go with it. */
function pulling({ shape, region }: Item, handle: Point, to: Point): Reshape {
  if (shape && region.length === 1 && isUpright(region[0]))
    return ({ x, y }) => ({ x: x === handle.x ? to.x : x, y: y === handle.y ? to.y : y });
  return (point) => (distance(point, handle) < 1e-6 ? to : point);
}

export function highlight(
  pen: Pen,
  { region, points }: Pick<Thing, 'region' | 'points'>,
  alpha: string,
  pixels: number,
): void {
  if (region.length > 0) pen.outline(region);
  else pen.dots(points, dotRadius(pen) + 3);
  pen.fill(pen.colours.accent + alpha).stroke(pen.colours.accent, pixels);
}

export class SelectingHand implements Hand {
  private hovered: string | undefined;
  private moving: Reshape | undefined;
  private marquee: readonly Point[] | undefined;

  /** `things` are all that can be snapped to. */
  constructor(private readonly things: () => Thing[]) {}

  drag(from: Pointer): Drag | undefined {
    const handle = this.handleAt(from);
    const hit = this.itemAt(from);
    if (handle) {
      const [item] = chosenItems();
      const others = this.things().filter((thing) => thing !== item);
      return this.reshaping((to) => pulling(item, handle, snapped(to, others)));
    }
    if (from.shiftKey) return this.boxing(from);
    if (!hit || !this.isMovable(hit)) return undefined;
    if (!chosenItems().includes(hit)) select(hit.part);
    return this.reshaping((pointer) => {
      const to = pointer.shiftKey ? straightened(from, pointer) : pointer;
      return shiftBy(onGrid({ x: to.x - from.x, y: to.y - from.y }, pointer.altKey ? 0.01 : gridStep()));
    });
  }

  click(at: Pointer): void {
    const hit = this.itemAt(at);
    const kept = at.shiftKey ? chosenItems() : [];
    const chosen = hit && kept.includes(hit) ? kept.filter((item) => item !== hit) : [...kept, ...(hit ? [hit] : [])];
    select(...chosen.map(({ part }) => part));
  }

  hover(at: Pointer): string {
    const hit = this.itemAt(at);
    this.hovered = hit?.role === 'floor' ? undefined : hit?.key;
    return this.handleAt(at) ? 'crosshair' : hit && this.isMovable(hit) ? 'move' : 'default';
  }

  press({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const [arrow, chosen] = [ARROWS[key], chosenItems()];
    if (key === 'Escape') this.moving = this.marquee = undefined;
    if (!arrow || chosen.length === 0) return false;
    const step = altKey ? 0.01 : gridStep() * (shiftKey ? 10 : 1);
    reshape(chosen, shiftBy({ x: arrow.x * step, y: arrow.y * step }), 0, 'nudge');
    return true;
  }

  paint(pen: Pen): void {
    const { moving = (point) => point, marquee } = this;
    const chosen = chosenItems();
    const hovered = choosableItems().find(({ key }) => key === this.hovered);
    if (hovered && !this.moving) highlight(pen, hovered, '00', 1);
    for (const { region, points, role } of chosen) {
      const moved = { region: region.map((ring) => ring.map(moving)), points: points.map(moving) };
      highlight(pen, moved, role === 'floor' ? '08' : '22', 2);
    }
    pen.dots(handlesOf(chosen).map(moving), 3.5).fill(pen.colours.card).stroke(pen.colours.accent, 1.5);
    if (marquee) highlight(pen, { region: [marquee], points: [] }, '11', 1);
  }

  /** Floors and areas cover so much that a drag on one pans, unless it has been chosen. */
  private isMovable(item: Item): boolean {
    return (
      (item.shape !== undefined || item.pins.length > 0) &&
      (!['floor', 'area'].includes(item.role) || chosenItems().includes(item))
    );
  }

  private itemAt(at: Point): Item | undefined {
    return thingAt(choosableItems(), at, REACH / 2 / useCamera.getState().scale);
  }

  private handleAt(at: Point): Point | undefined {
    return handlesOf(chosenItems()).find((handle) => distance(handle, at) * useCamera.getState().scale <= REACH);
  }

  private reshaping(moveTo: (pointer: Pointer) => Reshape): Drag {
    return {
      move: (to) => (this.moving = moveTo(to)),
      drop: (at) => {
        this.moving = undefined;
        reshape(chosenItems(), moveTo(at));
      },
    };
  }

  private boxing(from: Point): Drag {
    return {
      move: (to) => (this.marquee = rectangle(from, to)),
      drop: (at) => {
        const box = boundsOf([[from, at]]);
        const isInside = ({ role, box: { minX, minY, maxX, maxY } }: Item): boolean =>
          role !== 'floor' && overlap(box, { minX: maxX, minY: maxY, maxX: minX, maxY: minY });
        this.marquee = undefined;
        select(
          ...choosableItems()
            .filter(isInside)
            .map(({ part }) => part),
        );
      },
    };
  }
}
