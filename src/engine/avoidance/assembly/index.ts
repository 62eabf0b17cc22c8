// The motion kernel. One thread calls `begin`; then any threads call `work` for as long as the step is under way.
import { writeTables } from './lanes';
import { BANDS, BODIES, IS_WALKING, LIST_BYTES, LOWEST, SECONDS } from './memory';
import { openStep } from './stages';

export { isUnderWay, rest, work } from './stages';

/** The bands of bodies begin at the height `lowest`. `listBytes` is the size of one list of candidates. */
export function begin(count: i32, lowest: f32, bands: i32, seconds: f32, isWalking: bool, listBytes: i32): void {
  writeTables();
  store<i32>(BODIES, count);
  store<f32>(LOWEST, lowest);
  store<i32>(BANDS, bands);
  store<f32>(SECONDS, seconds);
  store<i32>(IS_WALKING, isWalking);
  store<i32>(LIST_BYTES, listBytes);
  openStep();
}
