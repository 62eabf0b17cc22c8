// Moves bodies: finds each one's neighbours, chooses its velocity by the model, and keeps it clear.
import { guardContacts } from './guard';
import { greater, lesser } from './lanes';
import { BATCH, RECORD_BYTES, Region } from './layout';
import { chosenX, chosenY } from './linear-program';
import { AIM_X, AIM_Y, IS_WALKING, PRESENT, RADIUS, SECONDS, SLOT, SPEED, WIDEST, X, Y } from './memory';
import { RANGE, at, enterWorkspace } from './memory';
import { findNeighbours, nextHint } from './neighbours';
import { chooseByOrca } from './orca';
import { wallHorizon } from './wall-planes';
import { chooseByStanding, standingInterest } from './standing';
import { chooseByWalking } from './walking';
import { wallInterest } from './wall-room';

/** Reads only records and writes only the body's own row of the columns, so the order of bodies cannot matter. */
function moveBody(index: i32): void {
  const body = at(Region.records) + RECORD_BYTES * index;
  const radius = load<f32>(body, RADIUS);
  if (radius < 0) return;
  const slot = load<i32>(body, SLOT);
  const stands = load<f32>(body, AIM_X) == 0 && load<f32>(body, AIM_Y) == 0;
  // A negative hint marks a body that stood quite still in the last step. It looks about only every other step.
  const hint = at(Region.scratch) + 4 * slot;
  if (stands && load<f32>(hint) < 0) return store<f32>(hint, -load<f32>(hint));
  const seconds = load<f32>(SECONDS);
  const speed = load<f32>(body, SPEED);
  const isWalking = load<i32>(IS_WALKING) != 0;
  const wallRange = greater(
    radius + speed * seconds,
    isWalking ? wallInterest(body) : radius + speed * wallHorizon(body),
  );
  const heedRange = lesser(load<f32>(body, RANGE), isWalking && stands ? standingInterest(body) : Infinity);
  findNeighbours(body, heedRange, radius + load<f32>(WIDEST) + 2 * speed * seconds, wallRange);
  if (!isWalking) chooseByOrca(body, wallRange);
  else if (stands) chooseByStanding(body);
  else chooseByWalking(body);
  guardContacts(body);

  const isStill = isWalking && stands && chosenX == 0 && chosenY == 0;
  store<f32>(at(Region.position) + 12 * slot, load<f32>(body, X) + chosenX * seconds);
  store<f32>(at(Region.position) + 12 * slot, load<f32>(body, Y) + chosenY * seconds, 4);
  store<f32>(at(Region.velocity) + 8 * slot, chosenX);
  store<f32>(at(Region.velocity) + 8 * slot, chosenY, 4);
  store<f32>(hint, isStill ? -nextHint : nextHint);
}

export function moveBatch(thread: i32, first: i32): void {
  enterWorkspace(thread);
  const end = min(first + BATCH, load<i32>(PRESENT));
  for (let index = first; index < end; index++) moveBody(index);
}
