// The replay and the density map: unpacked from the page, and drawn.
import { fromBase64 } from '../../engine/core/numeric/base64.ts';
import type { DensityMap } from '../density.ts';
import type { Palette } from '../palette.ts';
import type { Replay } from '../replay.ts';
import type { Camera } from './painter.ts';

/** With its bytes compressed, in base 64. */
export type Packed<T> = Omit<T, 'bytes'> & { bytes: string };

export interface Layers {
  density(context: CanvasRenderingContext2D, camera: Camera, palette: Palette): void;
  /** Draws the people at a time, and gives how many were present and how many of them the replay holds. */
  people(context: CanvasRenderingContext2D, camera: Camera, time: number, style: PeopleStyle): [number, number];
}

export interface PeopleStyle {
  byActivity: boolean;
  /** For each age or activity; a group without a colour is hidden. */
  colours: (string | undefined)[];
  rim: string;
}

/** Seconds. Over a longer gap, a straight line between two frames would lead through walls. */
const LONGEST_GLIDE = 4.5;
const BODY_RADIUS = 0.2;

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

  function heatImage(floor: number, ramp: string[]): HTMLCanvasElement {
    const stops = ramp.map((colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)));
    const image = new ImageData(map.columns, map.rows);
    const cells = map.columns * map.rows;
    for (let i = 0; i < cells; i++) {
      const along = (levels[floor * cells + i] / 256) * (stops.length - 1);
      const [low, high] = [stops[Math.floor(along)], stops[Math.floor(along) + 1]];
      for (let k = 0; k < 3; k++) image.data[4 * i + k] = low[k] + (along % 1) * (high[k] - low[k]);
      image.data[4 * i + 3] = 1000 * along;
    }
    const canvas = Object.assign(document.createElement('canvas'), { width: map.columns, height: map.rows });
    canvas.getContext('2d')!.putImageData(image, 0, 0);
    return canvas;
  }

  return {
    density(context, { floor, scale, left, bottom }, palette) {
      context.transform(scale * map.cell, 0, 0, -scale * map.cell, left, bottom);
      context.imageSmoothingQuality = 'high';
      context.drawImage(heatImage(floor, palette.heat), 0, 0);
    },

    people(context, { floor, scale, left, bottom }, time, { byActivity, colours, rim }) {
      const frame = Math.max(0, times.findLastIndex((start) => start <= time)); // prettier-ignore
      const gap = (times[frame + 1] ?? Infinity) - times[frame];
      const share = Math.max(0, time - times[frame]) / gap;
      const next = new Map<number, number>();
      if (gap <= LONGEST_GLIDE)
        for (let row = starts[frame + 1]; row < starts[frame + 2]; row++) next.set(ids[row], row);
      const radius = Math.max(counts[frame] > 1000 ? 1.4 : 2.6, BODY_RADIUS * scale);
      const groups = colours.map(() => new Path2D());
      for (let row = starts[frame]; row < starts[frame + 1]; row++) {
        if (states[row] >> 8 !== floor) continue;
        const later = next.get(ids[row]) ?? row;
        const [x, y] = [0, 1].map(
          (k) => scale * unit * ((1 - share) * places[2 * row + k] + share * places[2 * later + k]),
        );
        const group = groups[(states[row] >> (byActivity ? 0 : 4)) & 15];
        group.moveTo(left + x + radius, bottom - y);
        group.arc(left + x, bottom - y, radius, 0, 2 * Math.PI);
      }
      colours.forEach((colour, i) => {
        if (!colour) return;
        Object.assign(context, { fillStyle: colour, strokeStyle: rim, lineWidth: 0.8 });
        context.fill(groups[i]);
        if (radius > 3) context.stroke(groups[i]);
      });
      return [present[frame], counts[frame]];
    },
  };
}
