// The motion kernel. One thread calls `begin`; then any threads call `work` for as long as the step is under way.
import { writeTables } from './lanes';
import { BODIES, DECKS, IS_WALKING, LIST_BYTES, SECONDS } from './memory';
import { openStep } from './stages';

export { isUnderWay, rest, work } from './stages';

/** `listBytes` is the size of one list of candidates. */
export function begin(count: i32, decks: i32, seconds: f32, isWalking: bool, listBytes: i32): void {
  writeTables();
  store<i32>(BODIES, count);
  store<i32>(DECKS, decks);
  store<f32>(SECONDS, seconds);
  store<i32>(IS_WALKING, isWalking);
  store<i32>(LIST_BYTES, listBytes);
  openStep();
}
