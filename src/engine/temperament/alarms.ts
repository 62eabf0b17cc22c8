import type { Now } from '../core/expression/scope.ts';
import { contains } from '../core/geometry/region.ts';
import type { Path } from '../core/input/input-error.ts';
import type { Spot } from '../surface/spot.ts';
import type { World } from '../world/world.ts';
import type { AlarmSpec } from './schema.ts';
import { CUES } from './unease.ts';

/** What people have yet to take in. */
interface News {
  sounded: boolean;
  allClear: boolean;
}

export interface SavedAlarms {
  sounding: AlarmSpec[];
  news: News;
}

/** The alarms that sound, and where each is heard. */
export class Alarms {
  news: News = { sounded: false, allClear: false };
  /** By the alarm's JSON, so that sounding one again adds nothing. */
  private readonly sounding = new Map<string, { cue: number; reaches: (spot: Spot) => boolean }>();

  constructor(
    private readonly world: World,
    private readonly now: Now,
  ) {}

  /** `false` is the all-clear. */
  set(spec: AlarmSpec | false, path: Path): void {
    if (spec) this.sounding.set(JSON.stringify(spec), { cue: CUES[spec.cue], reaches: this.reachOf(spec, path) });
    else this.sounding.clear();
    this.news[spec ? 'sounded' : 'allClear'] = true;
    this.now.alarm = Boolean(spec);
  }

  /** Refuses an alarm for a place that the world lacks. */
  reachOf({ area, floor }: AlarmSpec, path: Path): (spot: Spot) => boolean {
    const { site, directory } = this.world;
    const number = site.floorNamed(floor, [...path, 'floor']);
    const isOnFloor = (spot: Spot): boolean => site.floorAt(spot) === number;
    if (area === undefined) return floor === undefined ? () => true : isOnFloor;
    if (typeof area === 'string') {
      const covers = directory.place(area, [...path, 'area'], false);
      return floor === undefined ? covers : (spot) => isOnFloor(spot) && covers(spot);
    }
    const region = site.region(area, [...path, 'area']);
    return (spot) => isOnFloor(spot) && contains(region, spot.x, spot.y);
  }

  /** The strongest that is heard at a spot, or 0. */
  cueAt(spot: Spot): number {
    let strongest = 0;
    for (const { cue, reaches } of this.sounding.values()) if (cue > strongest && reaches(spot)) strongest = cue;
    return strongest;
  }

  save(): SavedAlarms {
    return { sounding: [...this.sounding.keys()].map((key) => JSON.parse(key) as AlarmSpec), news: this.news };
  }

  restore({ sounding, news }: SavedAlarms): void {
    // A place that an alarm names may have been removed since.
    this.world.directory.isStrict = false;
    for (const spec of sounding) this.set(spec, []);
    this.world.directory.isStrict = true;
    this.news = news;
  }
}
