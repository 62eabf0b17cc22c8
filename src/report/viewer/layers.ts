// The replay and the density map, unpacked from the page.
import { fromBase64 } from '../../engine/core/numeric/base64.ts';
import type { HeatMap } from '../../render/heat.ts';
import type { Moment, People } from '../../render/people.ts';
import type { DensityMap } from '../density.ts';
import type { Replay } from '../replay.ts';

/** With its bytes compressed, in base 64. */
export type Packed<T> = Omit<T, 'bytes'> & { bytes: string };

interface Frame extends People {
  ages: Uint8Array;
  activity: Uint8Array;
  /** How many were there, which is more than `count` if the replay holds only a share. */
  present: number;
}

export interface Layers {
  density(floor: number): HeatMap;
  /** The frame that was last recorded before a time, and the way from it to the next. */
  people(time: number): Moment & { frame: Frame; from?: Frame };
}

/** Seconds. Over a longer gap, a straight line between two frames would lead through walls. */
const LONGEST_GLIDE = 4.5;

function unpack(text: string): Promise<ArrayBuffer> {
  const packed = new Blob([fromBase64(text)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

export async function createLayers(replay: Packed<Replay>, map: Packed<DensityMap>): Promise<Layers> {
  const { times, counts, present, unit } = replay;
  const levels = new Uint8Array(await unpack(map.bytes));
  const columns = await unpack(replay.bytes);
  const starts = [0];
  for (const count of counts) starts.push(starts[starts.length - 1] + count);
  const total = starts[counts.length];
  const ids = new Uint32Array(columns, 0, total);
  const places = new Uint16Array(columns, 4 * total, 2 * total);
  const states = new Uint16Array(columns, 8 * total, total);

  const recent = new Map<number, Frame>();
  function frameAt(index: number): Frame {
    const [start, end] = [starts[index], starts[index + 1]];
    const column = (shift: number, mask: number): Uint8Array =>
      Uint8Array.from(states.subarray(start, end), (state) => (state >> shift) & mask);
    const frame = recent.get(index) ?? {
      count: counts[index],
      present: present[index],
      ids: ids.subarray(start, end),
      positions: Float32Array.from({ length: 3 * counts[index] }, (_, i) =>
        i % 3 < 2 ? unit * places[2 * (start + Math.floor(i / 3)) + (i % 3)] : 0,
      ),
      origin: [0, 0, 0],
      floors: column(8, 255),
      ages: column(4, 15),
      activity: column(0, 15),
    };
    for (const other of recent.keys()) if (Math.abs(other - index) > 1) recent.delete(other);
    return recent.set(index, frame).get(index)!;
  }

  return {
    density(floor) {
      const cells = map.columns * map.rows;
      return { ...map, corner: { x: 0, y: 0 }, levels: levels.subarray(floor * cells, (floor + 1) * cells) };
    },

    people(time) {
      const index = Math.max(0, times.findLastIndex((start) => start <= time)); // prettier-ignore
      const gap = (times[index + 1] ?? Infinity) - times[index];
      if (gap > LONGEST_GLIDE) return { frame: frameAt(index) };
      // Those of the earlier frame are shown, so that nobody appears before their time.
      return { frame: frameAt(index), from: frameAt(index + 1), share: 1 - Math.max(0, time - times[index]) / gap };
    },
  };
}
