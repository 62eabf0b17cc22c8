// What one import was told, and what it has to tell.
import type { Point } from '../../engine/core/geometry/region.ts';
import { nameKey, suggestion } from '../../engine/core/input/names.ts';
import type { Overrides } from './overrides.ts';

export interface PlanNote {
  type: 'assumed' | 'ignored' | 'cut off' | 'warning';
  message: string;
}

const TOLD = { ignore: 'ignored', walls: 'wall', walkable: 'floor' } as const;

export type ToldRole = (typeof TOLD)[keyof typeof TOLD];

/** Whether a name fits a pattern in which `*` stands for any text. */
function fits(name: string, pattern: string): boolean {
  const [first, ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined || !name.startsWith(first)) return name === pattern;
  let end = first.length;
  for (const piece of rest) {
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.slice(end).endsWith(last);
}

export const rounded = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en', DIGITS);
const DIGITS = { maximumSignificantDigits: 3 };

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

export function listed(names: Iterable<string>, most = 8): string {
  const all = [...new Set(names)];
  return all.slice(0, most).join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}

export class Brief {
  readonly notes: PlanNote[] = [];
  /** The world's coordinates of the drawing's (0, 0). Work is done near zero, where numbers are exact. */
  origin: Point = { x: 0, y: 0 };
  /** The guesses that decide the world's coordinates, which a world that adds to the plan should keep. */
  readonly pinned: Pick<Overrides, 'scale' | 'origin'> = {};
  /** What settled the scale. */
  scaleFrom?: 'user' | 'file' | 'doors' | 'measure' | 'guess';
  /** The places where something was put that the plan does not show, by the name of their level. */
  readonly doubts: { level: string; at: Point }[] = [];

  /** `measured` is the scale that an earlier reading found. It may also have found that the plan's arcs are no doors. */
  constructor(
    readonly told: Overrides,
    readonly measured?: { scale: number; because: string; isGuess?: boolean },
    readonly trustsDoors = true,
    readonly seen = new Set<string>(),
    private readonly matched = new Set<string>(),
  ) {}

  /** A brief for one reading of several, whose findings count only if it is adopted. */
  trial(measured?: Brief['measured'], trustsDoors = true): Brief {
    return new Brief(this.told, measured, trustsDoors, this.seen, this.matched);
  }

  adopt({ notes, origin, pinned }: Brief): void {
    for (const { type, message } of notes) this.note(type, message);
    this.origin = origin;
    Object.assign(this.pinned, pinned);
  }

  note(type: PlanNote['type'], message: string): void {
    if (!this.notes.some((note) => note.message === message)) this.notes.push({ type, message });
  }

  /** Notes a list of names, unless it is empty. */
  list(type: PlanNote['type'], what: string, names: Iterable<string>): void {
    const text = listed(names);
    if (text) this.note(type, `${what}: ${text}`);
  }

  placeOf({ x, y }: Point): string {
    return `(${(x + this.origin.x).toFixed(1)}, ${(y + this.origin.y).toFixed(1)})`;
  }

  /** What the user says a layer or a thing is, under any of its names. */
  roleOf(...names: string[]): ToldRole | undefined {
    const keys = names.filter(Boolean).map(nameKey);
    for (const name of names) this.seen.add(name);
    for (const [key, role] of Object.entries(TOLD)) {
      const patterns = this.told[key as keyof typeof TOLD]?.filter((pattern) =>
        keys.some((name) => fits(name, nameKey(pattern))),
      );
      for (const pattern of patterns ?? []) this.matched.add(pattern);
      if (patterns?.length) return role;
    }
    return undefined;
  }

  warnOfUnmatched(): void {
    const { ignore = [], walls = [], walkable = [] } = this.told;
    for (const pattern of [...ignore, ...walls, ...walkable].filter((each) => !this.matched.has(each)))
      this.note('warning', `no layer or name in the plan matches "${pattern}"${suggestion(pattern, this.seen)}`);
  }
}
