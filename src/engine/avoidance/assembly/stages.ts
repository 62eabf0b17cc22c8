// A step goes through stages, each of tasks that any thread may take. Whoever ends a stage opens the next.
import { BATCH, RECORDS_BATCH, Signal } from './layout';
import { BODIES, PRESENT } from './memory';
import { moveBatch } from './moving';
import { sortBodies, writeRecords } from './sorting';

enum Stage {
  sorting,
  recording,
  moving,
  done,
}

/** `Signal.untaken` holds the stage above this many bits, and the number of its tasks not yet taken below. */
const TASK_BITS = 24;
const TASKS = (1 << TASK_BITS) - 1;

/** Looks for a task before a thread goes to sleep. The wait between two stages is shorter than waking up. */
const SPINS = 20_000;

function tasksIn(stage: Stage): i32 {
  if (stage == Stage.sorting) return 1;
  if (stage == Stage.recording) return (load<i32>(BODIES) + RECORDS_BATCH - 1) / RECORDS_BATCH;
  return stage == Stage.moving ? (load<i32>(PRESENT) + BATCH - 1) / BATCH : 0;
}

function open(stage: Stage): void {
  const tasks = tasksIn(stage);
  atomic.store<i32>(Signal.undone, tasks);
  atomic.store<i32>(Signal.untaken, (stage << TASK_BITS) | tasks);
  atomic.notify(Signal.untaken, -1);
  if (tasks == 0) atomic.store<i32>(Signal.isUnderWay, 0);
}

export function openStep(): void {
  atomic.store<i32>(Signal.isUnderWay, 1);
  open(Stage.sorting);
}

/** Does one task if there is one to take, and returns whether there was. */
export function work(thread: i32): bool {
  const untaken = atomic.load<i32>(Signal.untaken);
  const task = (untaken & TASKS) - 1;
  if (task < 0) return false;
  if (atomic.cmpxchg<i32>(Signal.untaken, untaken, untaken - 1) != untaken) return true;
  const stage = untaken >> TASK_BITS;
  if (stage == Stage.sorting) sortBodies();
  else if (stage == Stage.recording) writeRecords(task * RECORDS_BATCH);
  else moveBatch(thread, task * BATCH);
  if (atomic.sub<i32>(Signal.undone, 1) == 1) open(stage + 1);
  return true;
}

/** Returns once there may be a task. A thread that wakes late finds none left, so nobody ever waits for it. */
export function rest(): void {
  let untaken = 0;
  for (let spins = 0; spins < SPINS; spins++) {
    untaken = atomic.load<i32>(Signal.untaken);
    if (untaken & TASKS) return;
  }
  atomic.wait<i32>(Signal.untaken, untaken, -1);
}

export function isUnderWay(): bool {
  return atomic.load<i32>(Signal.isUnderWay) != 0;
}
