// Points each walker at its waypoint. This loop runs for everyone in every step, so it works on the columns alone.
import { STEP, type Bodies } from '../avoidance/motion-engine.ts';
import { ENTERING, FINISHING, HOLDING, PAUSED, STILL, type Walks } from './walks.ts';

/** Metres. Whoever holds a place lets itself be moved this far before it steps back. */
const ON_THE_SPOT = 0.15;
const SWEPT_AWAY = 1.5;
/** Metres from a spot at which someone has come to it, and from an area's edge at which they may be inside. */
const THERE = 0.1;
const AT_THE_EDGE = 1;
/** Metres that count as headway, and the share of their speed at which people give way. */
const HEADWAY = 0.4;
const BACKING = 0.6;

/**
 * Sets the preferred velocities of some rows, and counts their steps without headway. Those who have been swept from
 * the place that they hold, or may have stepped into the area that they are bound for, are listed in `pending`.
 * Returns how many those are.
 */
export function headForWaypoints(walks: Walks, bodies: Bodies, rows: Int32Array, pending: Int32Array): number {
  const { mode, waypoint, beyond, alert, arrived, stalled, anchor } = walks;
  const { position, preferred, speed, carried } = bodies;
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const slot = rows[i];
    const own = mode[slot];
    if (own === PAUSED || own === STILL || carried[slot]) continue;
    const x = position[3 * slot];
    const y = position[3 * slot + 1];
    const dx = waypoint[2 * slot] - x;
    const dy = waypoint[2 * slot + 1] - y;
    const metres = Math.sqrt(dx * dx + dy * dy);
    let pace = speed[slot];
    if (own <= HOLDING) {
      // Whoever was settled has been pushed.
      mode[slot] = HOLDING;
      if (metres > SWEPT_AWAY) pending[count++] = slot;
      if (metres <= ON_THE_SPOT) continue;
      pace = Math.min(pace, 0.6, 2 * metres - ON_THE_SPOT);
    } else if (metres < THERE && own === FINISHING) {
      mode[slot] = HOLDING;
      arrived[slot] = 1;
      continue;
    } else if (metres + beyond[slot] < alert[slot]) {
      alert[slot] = 0;
      arrived[slot] = 1;
    } else if (0.3 + 2 * metres < pace && own === FINISHING) pace = 0.3 + 2 * metres;
    if (own === ENTERING && metres <= AT_THE_EDGE) pending[count++] = slot;

    const scale = pace * STEP < metres ? pace / metres : 1 / STEP;
    preferred[2 * slot] = dx * scale;
    preferred[2 * slot + 1] = dy * scale;
    if (own <= HOLDING) continue;

    const steps = stalled[slot];
    if (steps < 0) {
      preferred[2 * slot] = BACKING * speed[slot] * anchor[2 * slot];
      preferred[2 * slot + 1] = BACKING * speed[slot] * anchor[2 * slot + 1];
      stalled[slot] = steps + 1;
      continue;
    }
    // Arithmetic stands in for branches, which could not be predicted.
    const isFresh = +(steps === 0);
    const east = (x - anchor[2 * slot]) * (1 - isFresh);
    const north = (y - anchor[2 * slot + 1]) * (1 - isFresh);
    anchor[2 * slot] = x - east;
    anchor[2 * slot + 1] = y - north;
    stalled[slot] = (steps + 1) * +(east * east + north * north <= HEADWAY * HEADWAY);
  }
  return count;
}
