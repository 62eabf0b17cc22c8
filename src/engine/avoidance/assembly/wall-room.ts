// How the walking model sees walls: as the room on either hand.
import { gait } from './habits';
import { greater, lesser } from './lanes';
import { Parameter } from './layout';
import { AIM_X, AIM_Y, RADIUS, SPACE } from './memory';
import { DISTANCE, NEAREST_X, NEAREST_Y, nearWall, nearWallCount } from './walls';

/** Metres from its centre within which walls matter to a walker. */
// @inline
export function wallInterest(body: usize): f32 {
  return 2 * gait(Parameter.berth) * load<f32>(body, SPACE);
}

// Metres from the walker's centre to a wall on either hand.
export let roomLeft: f32 = 0;
export let roomRight: f32 = 0;

export function measureRoom(body: usize): void {
  roomLeft = roomRight = 1e6;
  for (let i = 0; i < nearWallCount; i++) {
    const distance = load<f32>(nearWall(i), DISTANCE);
    if (distance >= wallInterest(body)) break;
    const left =
      load<f32>(body, AIM_X) * load<f32>(nearWall(i), NEAREST_Y) -
      load<f32>(body, AIM_Y) * load<f32>(nearWall(i), NEAREST_X);
    if (left > 0) roomLeft = lesser(roomLeft, (distance * distance) / left);
    else if (left < 0) roomRight = lesser(roomRight, (distance * distance) / -left);
  }
}

/** m/s to the left. Only sideways, so that walls never hold anyone back from a door. */
export function shyOfWalls(body: usize): f32 {
  const radius = load<f32>(body, RADIUS);
  const liked = radius + gait(Parameter.wallComfort) * (load<f32>(body, SPACE) - radius);
  return gait(Parameter.wallShyness) * (greater(0, liked - roomRight) - greater(0, liked - roomLeft));
}
