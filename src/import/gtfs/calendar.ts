// On which days each service of a feed runs. A day is counted from 1 January 1970.
import type { Feed, Numbered } from './feed.ts';

const WEEKDAYS = ['thursday', 'friday', 'saturday', 'sunday', 'monday', 'tuesday', 'wednesday'];
const MS_A_DAY = 86_400_000;

/** Reads `2026-03-02` and `20260302`. */
export function dayOf(text: string): number | undefined {
  const [, year, month, day] = (/^(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:\.0)?$/.exec(text.trim()) ?? []).map(Number);
  const date = new Date(Date.UTC(year, month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / MS_A_DAY : undefined;
}

export const dateOf = (day: number): string => new Date(day * MS_A_DAY).toISOString().slice(0, 10);

interface Service {
  weekly?: { first: number; last: number; days: boolean[] };
  exceptions: Map<number, boolean>;
}

export class Calendar {
  private readonly services = new Map<string, Service>();

  /** Of these services only. */
  constructor(feed: Feed, ids: ReadonlySet<string>) {
    const serviceOf = ({ cells }: Numbered): Service => {
      if (!this.services.has(cells.service_id!)) this.services.set(cells.service_id!, { exceptions: new Map() });
      return this.services.get(cells.service_id!)!;
    };
    const day = (file: string, { cells, line }: Numbered, column: string): number =>
      dayOf(cells[column] ?? '') ?? feed.refuseAt(file, line, `${column} must be a date such as 20260302`);
    const weekly = feed.table('calendar.txt', ['service_id', ...WEEKDAYS, 'start_date', 'end_date'], false);
    for (const row of weekly.rows('service_id', ids)) {
      const [first, last] = ['start_date', 'end_date'].map((column) => day(weekly.file, row, column));
      serviceOf(row).weekly = {
        first,
        last,
        days: WEEKDAYS.map((name) => feed.codeIn(weekly.file, row, name, [0, 1], 0) === 1),
      };
    }
    const dated = feed.table('calendar_dates.txt', ['service_id', 'date', 'exception_type'], false);
    for (const row of dated.rows('service_id', ids))
      serviceOf(row).exceptions.set(
        day(dated.file, row, 'date'),
        feed.codeIn(dated.file, row, 'exception_type', [1, 2]) === 1,
      );
  }

  runs(service: string, day: number): boolean {
    const { weekly, exceptions } = this.services.get(service) ?? {};
    return exceptions?.get(day) ?? (!!weekly && day >= weekly.first && day <= weekly.last && weekly.days[day % 7]);
  }

  /** The nearest day on which any of some services runs. */
  nearest(services: readonly string[], day: number): number | undefined {
    const candidates = services.flatMap((id) => {
      const { weekly, exceptions = new Map<number, boolean>() } = this.services.get(id) ?? {};
      const middle = weekly && Math.min(Math.max(day, weekly.first), weekly.last);
      const around = middle === undefined ? [] : Array.from({ length: 121 }, (_, i) => middle + i - 60);
      return [...around, ...exceptions.keys()].filter((other) => this.runs(id, other));
    });
    return candidates.sort((a, b) => Math.abs(a - day) - Math.abs(b - day) || b - a)[0];
  }
}
