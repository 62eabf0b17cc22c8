// The walking model, four neighbours at a time. docs/motion.md explains it, and ../gait.ts its parameters.
import { PARTING, REACTION, gait, gaitLanes, timeToMeet } from './habits';
import { add, all, choose, cross, dot, greater, lanesBelow, least, lesser } from './lanes';
import { mul, positive, sub, total, withinOne } from './lanes';
import { Parameter } from './layout';
import { setChosen } from './linear-program';
import { AIM_X, AIM_Y, OTHER_AIM_X, OTHER_AIM_Y, OTHER_RADIUS, OTHER_SPACE, OTHER_VX, OTHER_VY } from './memory';
import { OTHER_X, OTHER_Y, PREFERRED_X, PREFERRED_Y, RADIUS, SPACE, VX, VY, workspace } from './memory';
import { heededCount, listedCount } from './neighbours';
import { measureRoom, roomLeft, roomRight, shyOfWalls } from './wall-room';

/** Metres. A miss by much less than this is sidestepped only gently, so that the side never flickers. */
const UNDECIDED: f32 = 0.08;
/** Metres. Anyone dead ahead counts as this far to the left. */
const LEFT_BIAS: f32 = 0.02;
/** Where places give nobody the right of way, as head-on, it goes to whoever heads more along this vector. */
const FAVOURED_X: f32 = 0.08;
const FAVOURED_Y: f32 = 0.05;
/** Metres that another may be behind and still be abreast. */
const ABREAST: f32 = 0.05;
/** Works in the walker's own frame: x is ahead along its aim, and y to its left. */
export function chooseByWalking(body: usize): void {
  const aimX = load<f32>(body, AIM_X);
  const aimY = load<f32>(body, AIM_Y);
  const pace = load<f32>(body, PREFERRED_X) * aimX + load<f32>(body, PREFERRED_Y) * aimY;
  const expected = greater(0.5 * pace, load<f32>(body, VX) * aimX + load<f32>(body, VY) * aimY);
  measureRoom(body);
  const ex = all(aimX);
  const ey = all(aimY);
  const zero = all(0);
  const one = all(1);
  let allowed = all(pace);
  let crowding = zero;
  let dodging = zero;
  let oncoming = zero;
  let pushX = zero;
  let pushY = zero;
  for (let first = 0; first < listedCount; first += 4) {
    const four = workspace + 4 * first;
    const x = dot(ex, ey, v128.load(four, OTHER_X), v128.load(four, OTHER_Y));
    const y = cross(ex, ey, v128.load(four, OTHER_X), v128.load(four, OTHER_Y));
    const distance = f32x4.pmax(f32x4.sqrt(dot(x, y, x, y)), all(1e-9));
    const inverse = f32x4.div(one, distance);
    const bodies = add(v128.load32_splat(body, RADIUS), f32x4.abs(v128.load(four, OTHER_RADIUS)));
    const spaces = add(v128.load32_splat(body, SPACE), v128.load(four, OTHER_SPACE));
    const perSpace = f32x4.div(one, spaces);
    const margin = sub(spaces, bodies);
    const isAhead = v128.and(f32x4.gt(x, zero), lanesBelow(first, heededCount));

    // Right of way. What one of a pair finds, the other finds with the opposite sign.
    const otherAimX = v128.load(four, OTHER_AIM_X);
    const otherAimY = v128.load(four, OTHER_AIM_Y);
    const agreement = dot(ex, ey, otherAimX, otherAimY);
    const lead = mul(inverse, dot(x, y, add(one, agreement), cross(ex, ey, otherAimX, otherAimY)));
    const favour = dot(sub(otherAimX, ex), sub(otherAimY, ey), all(FAVOURED_X), all(FAVOURED_Y));
    const walks = f32x4.gt(dot(otherAimX, otherAimY, otherAimX, otherAimY), zero);
    const isDriven = i32x4.shr_s(v128.load(four, OTHER_RADIUS), 31);
    const precedes = v128.or(isDriven, v128.and(walks, f32x4.gt(add(lead, favour), zero)));

    // The time gap, which binds less the farther aside the other is.
    const gap = sub(distance, add(bodies, mul(gaitLanes(Parameter.standOff), margin)));
    const floor = choose(precedes, gaitLanes(Parameter.creep), gaitLanes(Parameter.insistence));
    const aside = mul(y, perSpace);
    const slant = f32x4.div(y, x);
    const relief = dot(
      gaitLanes(Parameter.sideRelief),
      gaitLanes(Parameter.coneRelief),
      mul(aside, aside),
      mul(slant, slant),
    );
    const following = add(f32x4.pmax(floor, mul(gap, all(1 / gait(Parameter.timeGap)))), relief);
    allowed = f32x4.pmin(allowed, choose(isAhead, following, allowed));
    const recoiling = mul(gaitLanes(Parameter.recoil), sub(distance, bodies));
    allowed = f32x4.pmin(allowed, choose(v128.and(precedes, f32x4.gt(x, all(-ABREAST))), recoiling, allowed));
    const nearness = positive(sub(one, mul(mul(distance, perSpace), all(0.5 / gait(Parameter.crowdRange)))));
    const weight = mul(
      mul(nearness, mul(x, inverse)),
      choose(v128.and(isAhead, precedes), one, gaitLanes(Parameter.urging)),
    );
    crowding = add(crowding, v128.and(v128.and(walks, lanesBelow(first, heededCount)), weight));

    // A step aside from where the other will be at the nearest approach.
    const closingX = sub(all(expected), dot(ex, ey, v128.load(four, OTHER_VX), v128.load(four, OTHER_VY)));
    const closingY = cross(v128.load(four, OTHER_VX), v128.load(four, OTHER_VY), ex, ey);
    const seconds = timeToMeet(body, x, y, closingX, closingY);
    const missX = sub(x, mul(closingX, seconds));
    const missY = add(sub(y, mul(closingY, seconds)), all(LEFT_BIAS));
    const miss = f32x4.sqrt(dot(missX, missY, missX, missY));
    const threat = positive(sub(one, mul(mul(miss, perSpace), all(1 / gait(Parameter.clearance)))));
    const eagerness = mul(gaitLanes(Parameter.sidestep), withinOne(sub(one, agreement)));
    const dodge = f32x4.div(
      mul(mul(eagerness, threat), missY),
      mul(add(miss, all(UNDECIDED)), add(seconds, all(REACTION))),
    );
    dodging = sub(dodging, v128.and(v128.and(isAhead, f32x4.gt(seconds, zero)), dodge));
    const hindrance = mul(gaitLanes(Parameter.overtaking), positive(sub(all(pace), following)));
    // Nobody tries to pass between the other and a wall where there is no room.
    const berth = mul(gaitLanes(Parameter.berth), spaces);
    const cramped = sub(positive(add(sub(berth, all(roomLeft)), y)), positive(sub(sub(berth, all(roomRight)), y)));
    const side = add(add(y, all(LEFT_BIAS)), add(cramped, cramped));
    dodging = sub(dodging, v128.and(isAhead, f32x4.div(mul(hindrance, side), add(f32x4.abs(side), all(UNDECIDED)))));
    oncoming = add(
      oncoming,
      v128.and(isAhead, mul(positive(f32x4.neg(agreement)), positive(sub(one, mul(all(0.4), f32x4.abs(aside)))))),
    );

    // Personal space, which whoever lacks the right of way does most to restore.
    const sine = mul(y, inverse);
    const outOfFile = withinOne(add(mul(sine, sine), sub(one, agreement)));
    const extra = mul(sub(gaitLanes(Parameter.comfort), gaitLanes(Parameter.standOff)), outOfFile);
    const intrusion = positive(sub(mul(extra, margin), gap));
    const firmness = choose(precedes, gaitLanes(Parameter.givingWay), gaitLanes(Parameter.holdingGround));
    const push = mul(inverse, dot(firmness, all(PARTING), intrusion, positive(sub(bodies, distance))));
    pushX = sub(pushX, mul(push, x));
    pushY = sub(pushY, mul(push, y));
  }

  const crowded = total(crowding);
  const inCrowd = gait(Parameter.crowdSlowing) / greater(1e-3, crowded - gait(Parameter.crowdOnset));
  const onward = lesser(least(allowed), inCrowd);
  const widest = lesser(pace, gait(Parameter.shuffle) + gait(Parameter.swerve) * greater(0, onward));
  const wish = total(dodging) - gait(Parameter.keepRight) * lesser(2, total(oncoming));
  let sideways = greater(-widest, lesser(widest, wish)) + total(pushY);
  const drift = aimX * load<f32>(body, VY) - aimY * load<f32>(body, VX);
  if (crowded != 0 || sideways != 0) {
    sideways += shyOfWalls(body);
    sideways += gait(Parameter.inertia) * (drift - sideways);
  }
  const forwards = onward + total(pushX);
  setChosen(forwards * aimX - sideways * aimY, forwards * aimY + sideways * aimX);
}
