// ORCA's half-planes for walls. The velocities that meet a wall within the horizon form a convex set, and the plane
// is its tangent nearest to the present velocity: of all outward normals, the one that leaves that velocity most room.
import { greater } from './lanes';
import { Wall } from './layout';
import { setPlane } from './linear-program';
import { HORIZON, LIMIT, NORMAL_X, NORMAL_Y, PLANES, RADIUS, SECONDS, VX, VY, X, Y, workspace } from './memory';
import { DISTANCE, NEAREST_X, NEAREST_Y, WALL, nearWall, nearWallCount, wallValue } from './walls';

/** Seconds. With the 10 s or more of a temperament, a body would crawl towards any exit in a wall. */
const LONGEST_HORIZON: f32 = 4;

// @inline
export function wallHorizon(body: usize): f32 {
  return min<f32>(load<f32>(body, HORIZON), LONGEST_HORIZON);
}

// The wall in hand, as the velocities that reach its ends just at the horizon, and the radius on the same scale.
let ax: f32 = 0;
let ay: f32 = 0;
let bx: f32 = 0;
let by: f32 = 0;
let radius: f32 = 0;

let bestX: f32 = 0;
let bestY: f32 = 0;
let bestRoom: f32 = 0;
/** Whether the best normal is that of the next wall, which then makes the plane itself. */
let isBorrowed = false;

/** How far the set of colliding velocities reaches along a normal. */
function support(x: f32, y: f32): f32 {
  return greater(x * ax + y * ay, x * bx + y * by) + radius;
}

function consider(body: usize, x: f32, y: f32, borrowed: bool): void {
  const room = x * load<f32>(body, VX) + y * load<f32>(body, VY) - support(x, y);
  if (room <= bestRoom + 1e-6) return;
  bestX = x;
  bestY = y;
  bestRoom = room;
  isBorrowed = borrowed;
}

// The last normal found by `considerEnd`.
let endX: f32 = 0;
let endY: f32 = 0;

/** The last normal at one end: of the line that grazes it, or of the next wall if that comes first. */
function considerEnd(body: usize, x: f32, y: f32, turn: f32, nextX: f32, nextY: f32): void {
  const squared = x * x + y * y;
  const leg = turn * sqrt(greater(0, squared - radius * radius));
  endX = (leg * y - radius * x) / squared;
  endY = (-leg * x - radius * y) / squared;
  const borrowed = turn * (nextX * endY - nextY * endX) > 0;
  if (borrowed) {
    endX = nextX;
    endY = nextY;
  }
  consider(body, endX, endY, borrowed);
}

/** The normal of the round cap at an end that points at the present velocity, if it lies between the two given. */
function considerCap(body: usize, x: f32, y: f32, fromX: f32, fromY: f32, toX: f32, toY: f32): void {
  const dx = load<f32>(body, VX) - x;
  const dy = load<f32>(body, VY) - y;
  const length = sqrt(dx * dx + dy * dy);
  if (length > 0 && fromX * dy > fromY * dx && dx * toY > dy * toX) consider(body, dx / length, dy / length, false);
}

function isRuledOut(planeCount: i32): bool {
  for (let plane = workspace + PLANES; plane < workspace + PLANES + 4 * planeCount; plane += 4) {
    const nearest = -support(-load<f32>(plane, NORMAL_X), -load<f32>(plane, NORMAL_Y));
    if (nearest >= load<f32>(plane, LIMIT) - 1e-5) return true;
  }
  return false;
}

/** Returns whether the wall needs a plane of its own. */
function findBestNormal(body: usize, wall: usize): bool {
  const faceX = -wallValue(wall, Wall.alongY);
  const faceY = wallValue(wall, Wall.alongX);
  const beforeX = wallValue(wall, Wall.beforeX);
  const beforeY = wallValue(wall, Wall.beforeY);
  const afterX = wallValue(wall, Wall.afterX);
  const afterY = wallValue(wall, Wall.afterY);
  const isOpenAtA = beforeX != 0 || beforeY != 0;
  const isOpenAtB = afterX != 0 || afterY != 0;
  // Seen end on, a wall hides behind the cap of its nearer end.
  const isEndOn = support(faceX, faceY) > 0;
  const isOnlyA = isEndOn && ax * faceY > ay * faceX;
  const isOnlyB = isEndOn && !isOnlyA;
  if ((isOnlyA && !isOpenAtA) || (isOnlyB && !isOpenAtB)) return false;

  bestRoom = -Infinity;
  if (!isEndOn) consider(body, faceX, faceY, false);
  // There is no way round a hollow corner, so at one the normals end with the face's own.
  endX = faceX;
  endY = faceY;
  if (isOnlyB) considerEnd(body, bx, by, 1, 0, 0);
  else if (isOpenAtA) considerEnd(body, ax, ay, 1, beforeX, beforeY);
  const lastX = endX;
  const lastY = endY;
  endX = faceX;
  endY = faceY;
  if (isOnlyA) considerEnd(body, ax, ay, -1, 0, 0);
  else if (isOpenAtB) considerEnd(body, bx, by, -1, afterX, afterY);
  considerCap(body, ax, ay, endX, endY, lastX, lastY);
  considerCap(body, bx, by, endX, endY, lastX, lastY);
  return !isBorrowed;
}

/** Sets a plane that lets the body come `limit` m/s nearer to a listed wall. */
export function setPlaneTowards(index: i32, entry: usize, limit: f32): void {
  const distance = load<f32>(entry, DISTANCE);
  const wall = load<usize>(entry, WALL);
  if (distance < 1e-6) setPlane(index, wallValue(wall, Wall.alongY), -wallValue(wall, Wall.alongX), limit);
  else setPlane(index, load<f32>(entry, NEAREST_X) / distance, load<f32>(entry, NEAREST_Y) / distance, limit);
}

/** Writes the first planes, for the walls within `range`, and returns their number. */
export function writeWallPlanes(body: usize, range: f32): i32 {
  const rate: f32 = 1 / greater(load<f32>(SECONDS), wallHorizon(body));
  let count = 0;
  for (let i = 0; i < nearWallCount && load<f32>(nearWall(i), DISTANCE) < range; i++) {
    const wall = load<usize>(nearWall(i), WALL);
    ax = (wallValue(wall, Wall.ax) - load<f32>(body, X)) * rate;
    ay = (wallValue(wall, Wall.ay) - load<f32>(body, Y)) * rate;
    bx = (wallValue(wall, Wall.bx) - load<f32>(body, X)) * rate;
    by = (wallValue(wall, Wall.by) - load<f32>(body, Y)) * rate;
    radius = load<f32>(body, RADIUS) * rate;
    if (isRuledOut(count)) continue;
    if (load<f32>(nearWall(i), DISTANCE) <= load<f32>(body, RADIUS)) setPlaneTowards(count++, nearWall(i), 0);
    else if (findBestNormal(body, wall)) setPlane(count++, -bestX, -bestY, greater(0, -support(bestX, bestY)));
  }
  return count;
}
