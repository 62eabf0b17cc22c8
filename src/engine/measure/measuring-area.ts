import { boundsOf, contains, translate, type Box, type Point, type Region } from '../core/geometry/region.ts';
import { hypot } from '../core/numeric/portable-math.ts';
import { INSTANT, isOn, QUEUING, WALKING, type Frame, type Level, type Selection } from './frame.ts';
import { levelAt, LEVELS, type Scale } from './level-of-service.ts';
import { ratio, rounded, type AreaMeasurement, type LevelOfService } from './results.ts';
import { addToTimeline, createTimeline, middlesOf, type Timeline } from './timeline.ts';
import { peopleByCells } from './voronoi.ts';

/** Seconds. Distance is taken in straight strides this long, so that the sway of a head adds little to it. */
const STRIDE = 0.6;
/** Metres a second. Someone on their way who is slower is waiting. */
const HELD_UP = 0.2;
const HISTORY_BINS = 120;

/** Seconds between two frames of which the Voronoi density is taken. */
const VORONOI_SAMPLE = 0.2;

interface Visitor {
  x: number;
  y: number;
  seen: number;
  /** Where and when the present stride began. */
  strideX: number;
  strideY: number;
  strideTime: number;
  slow: boolean;
  waited: number;
}

interface Totals {
  visits: number;
  most: number;
  longestQueue: number;
  longestWait: number;
  secondsAtLevel: Record<LevelOfService, number>;
  /** The time of the last frame, and of the last one in which the area had just emptied. */
  end: number;
  emptied: number | null;
  /** Seconds, person-seconds, seconds waited, metres walked and the seconds that those took. */
  timeline: Timeline | null;
  /** Of the people that the Voronoi cells put inside: the sum over so many samples, the most, and the last one's time. */
  voronoi?: { sum: number; samples: number; most: number; time: number };
}

export interface AreaState {
  /** As it was at the start, whatever has since become of the objects in it or of the one that it is named for. */
  place: AreaPlace;
  totals: Totals;
  inside: [number, Visitor][];
}

export interface AreaPlace extends Level {
  region: Region;
  /** Square metres that can be walked on. */
  size: number;
}

export interface Method {
  scale: Scale;
  /** For the Voronoi density: all the walkable ground of its floor. */
  ground?: Region | undefined;
}

/** Seconds; frames outside are ignored. */
export interface Period {
  from: number;
  until: number;
}

const strideLength = (visitor: Visitor): number => hypot(visitor.x - visitor.strideX, visitor.y - visitor.strideY);

/** Measures the people inside a region. */
export class MeasuringArea {
  private totals: Totals = {
    visits: 0,
    most: 0,
    longestQueue: 0,
    longestWait: 0,
    secondsAtLevel: { A: 0, B: 0, C: 0, D: 0, E: 0, F: 0 },
    end: 0,
    emptied: null,
    timeline: null,
  };
  private inside = new Map<number, Visitor>();
  private readonly box: Box;
  /** Of the strides that have ended in the present frame. */
  private metres = 0;
  private seconds = 0;

  constructor(
    private readonly place: AreaPlace,
    private readonly period: Period,
    private readonly method: Method,
    saved?: AreaState,
  ) {
    this.box = boundsOf(place.region);
    if (!saved) return;
    this.totals = saved.totals;
    this.inside = new Map(saved.inside);
  }

  /** `elapsed` is the time since the frame before, for which this frame stands. */
  observe(time: number, elapsed: number, frame: Frame, counts?: Selection): void {
    const { count, ids, positions, activity, origin } = frame;
    const { totals, inside, box, place, period } = this;
    if (time < period.from - INSTANT || time > period.until + INSTANT) return;
    const wasOccupied = inside.size > 0;
    let waiting = 0;
    this.metres = this.seconds = 0;
    for (let row = 0; row < count; row++) {
      const x = positions[3 * row] + origin[0];
      const y = positions[3 * row + 1] + origin[1];
      if (x < box.minX || x > box.maxX || y < box.minY || y > box.maxY) continue;
      if (!isOn(place, frame, row) || !contains(place.region, x, y) || (counts && !counts(row))) continue;
      const visitor = this.follow(ids[row], x, y, time);
      if (activity[row] === QUEUING || (activity[row] === WALKING && visitor.slow)) {
        waiting++;
        visitor.waited += elapsed;
        totals.longestWait = Math.max(totals.longestWait, visitor.waited);
      }
    }
    inside.forEach((visitor, id) => {
      if (visitor.seen === time) return;
      this.endStride(visitor);
      inside.delete(id);
    });
    if (inside.size > 0) totals.emptied = null;
    else if (wasOccupied) totals.emptied = time;
    if (this.method.ground) this.sampleVoronoi(time, frame, this.method.ground, counts);
    totals.end = time;
    totals.most = Math.max(totals.most, inside.size);
    totals.longestQueue = Math.max(totals.longestQueue, waiting);
    totals.secondsAtLevel[levelAt(inside.size / place.size, this.method.scale)] += elapsed;
    totals.timeline ??= createTimeline(time, 1, HISTORY_BINS);
    const sums = [elapsed, inside.size * elapsed, waiting * elapsed, this.metres, this.seconds];
    addToTimeline(totals.timeline, time - INSTANT, sums);
  }

  private sampleVoronoi(time: number, frame: Frame, ground: Region, counts: Selection | undefined): void {
    const { place, box, totals } = this;
    const voronoi = (totals.voronoi ??= { sum: 0, samples: 0, most: 0, time: -1 });
    if (time < voronoi.time + VORONOI_SAMPLE - INSTANT) return;
    // Clipping is done near the origin, where its integers are small.
    const [x, y] = [frame.origin[0] - box.minX, frame.origin[1] - box.minY];
    const people: Point[] = [];
    for (let row = 0; row < frame.count; row++)
      if (isOn(place, frame, row) && (!counts || counts(row)))
        people.push({ x: frame.positions[3 * row] + x, y: frame.positions[3 * row + 1] + y });
    const [local, region] = [ground, place.region].map((one) => translate(one, -box.minX, -box.minY));
    const inside = peopleByCells(people, local, region);
    totals.voronoi = {
      sum: voronoi.sum + inside,
      samples: voronoi.samples + 1,
      most: Math.max(voronoi.most, inside),
      time,
    };
  }

  private follow(id: number, x: number, y: number, time: number): Visitor {
    let visitor = this.inside.get(id);
    if (!visitor) {
      visitor = { x, y, seen: time, strideX: x, strideY: y, strideTime: time, slow: false, waited: 0 };
      this.inside.set(id, visitor);
      this.totals.visits++;
    }
    visitor.x = x;
    visitor.y = y;
    visitor.seen = time;
    if (time - visitor.strideTime >= STRIDE - INSTANT) this.endStride(visitor);
    return visitor;
  }

  private endStride(visitor: Visitor): void {
    const [metres, seconds] = [strideLength(visitor), visitor.seen - visitor.strideTime];
    this.metres += metres;
    this.seconds += seconds;
    visitor.slow = metres < HELD_UP * seconds;
    visitor.strideX = visitor.x;
    visitor.strideY = visitor.y;
    visitor.strideTime = visitor.seen;
  }

  results(): AreaMeasurement {
    const { visits, most, longestQueue, longestWait, secondsAtLevel, end, emptied, timeline, voronoi } = this.totals;
    const { region, floor, size } = this.place;
    const { from } = this.period;
    const bins = timeline?.bins ?? [];
    const [seconds, presence, waited] = [0, 1, 2].map((k) => bins.reduce((sum, bin) => sum + bin[k], 0));
    let [walked, walking] = [3, 4].map((k) => bins.reduce((sum, bin) => sum + bin[k], 0));
    for (const visitor of this.inside.values()) {
      walked += strideLength(visitor);
      walking += visitor.seen - visitor.strideTime;
    }
    const density = ratio(presence, seconds * size) ?? 0;
    const shares = LEVELS.map((level) => [level, ratio(secondsAtLevel[level], seconds) ?? 0]);
    const filled = bins.filter(([span]) => span > 0);
    return {
      shape: region.map((ring) => ring.map(({ x, y }) => [rounded(x), rounded(y)])),
      floor,
      size: rounded(size),
      visits,
      density,
      peakDensity: rounded(most / size),
      ...(this.method.ground && {
        voronoiDensity: ratio(voronoi?.sum ?? 0, (voronoi?.samples ?? 0) * size) ?? 0,
        peakVoronoiDensity: rounded((voronoi?.most ?? 0) / size),
      }),
      speed: ratio(walked, walking),
      scale: this.method.scale,
      levelOfService: levelAt(density, this.method.scale),
      worstLevelOfService: levelAt(most / size, this.method.scale),
      timeAtLevel: Object.fromEntries(shares),
      meanQueue: ratio(waited, seconds) ?? 0,
      longestQueue,
      meanWait: ratio(waited, visits),
      longestWait: visits > 0 ? rounded(longestWait) : null,
      timeToEmpty: emptied === null ? null : rounded(emptied - (Number.isFinite(from) ? from : 0)),
      history: {
        time: (timeline ? middlesOf(timeline, end) : []).filter((_, i) => bins[i][0] > 0).map(rounded),
        density: filled.map((bin) => rounded(bin[1] / bin[0] / size)),
        speed: filled.map((bin) => ratio(bin[3], bin[4])),
        queue: filled.map((bin) => rounded(bin[2] / bin[0])),
      },
    };
  }

  save(): AreaState {
    return { place: this.place, totals: this.totals, inside: [...this.inside] };
  }
}
