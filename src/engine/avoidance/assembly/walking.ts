// The walking model, four neighbours at a time. docs/motion.md explains it, and ../gait.ts its parameters.
// Each rule is a short loop of its own: one long loop would not fit in the processor's registers.
import { PARTING, REACTION, gait, gaitLanes, timeToMeet } from './habits';
import { add, all, choose, cross, dot, greater, least, lesser, mul, positive } from './lanes';
import { settledLanes, sub, total, withinOne } from './lanes';
import { Parameter } from './layout';
import { setChosen } from './linear-program';
import { AIM_X, AIM_Y, OTHER_VX, OTHER_VY, PREFERRED_X, PREFERRED_Y, VX, VY, workspace } from './memory';
import { heededCount } from './neighbours';
import { AGREEMENT, AHEAD, APART, BODIES, IS_IN_FRONT, LEFT, PRECEDES, SPACES, WALKS, survey } from './survey';
import { measureRoom, roomLeft, roomRight, shyOfWalls } from './wall-room';

/** Metres. A miss by much less than this is sidestepped only gently, so that the side never flickers. */
const UNDECIDED: f32 = 0.08;
/** Metres. Anyone dead ahead counts as this far to the left. */
const LEFT_BIAS: f32 = 0.02;
/** Metres that another may be behind and still be abreast. */
const ABREAST: f32 = 0.05;
/** m/s. What someone ahead walks faster than this is allowed on top of the recoil, so that they can be passed closely. */
const STRIDING: f32 = 1;
/** Pairs of personal spaces to the side at which one who comes the other way is no reason to keep right. */
const OWN_LANE: f32 = 2.5;

// What the rules have found so far for the walker in hand, in m/s: the most ahead, and wishes and pushes.
let onward: f32 = 0;
let dodgeLeft: f32 = 0;
let pushAhead: f32 = 0;
let pushLeft: f32 = 0;

/** Metres left before the time gap is used up. */
// @inline
function gapTo(four: usize): v128 {
  const bodies = v128.load(four, BODIES);
  const standOff = mul(gaitLanes(Parameter.standOff), sub(v128.load(four, SPACES), bodies));
  return sub(sub(v128.load(four, APART), bodies), standOff);
}

/** Keeps a time gap, which binds less the farther aside the other is, and edges round whoever costs speed. */
function follow(pace: f32): void {
  let allowed = all(pace);
  let dodging = all(0);
  for (let four = workspace, end = four + 4 * heededCount; four < end; four += 16) {
    const left = v128.load(four, LEFT);
    const aside = f32x4.div(left, v128.load(four, SPACES));
    const slant = f32x4.div(left, v128.load(four, AHEAD));
    const relief = dot(
      gaitLanes(Parameter.sideRelief),
      gaitLanes(Parameter.coneRelief),
      mul(aside, aside),
      mul(slant, slant),
    );
    const floor = choose(v128.load(four, PRECEDES), gaitLanes(Parameter.creep), gaitLanes(Parameter.insistence));
    const following = add(f32x4.pmax(floor, f32x4.div(gapTo(four), gaitLanes(Parameter.timeGap))), relief);
    const hindrance = v128.and(v128.load(four, IS_IN_FRONT), positive(sub(all(pace), following)));
    allowed = f32x4.pmin(allowed, sub(all(pace), hindrance));

    // Nobody tries to pass between the other and a wall where there is no room.
    const berth = mul(gaitLanes(Parameter.berth), v128.load(four, SPACES));
    const cramped = sub(
      positive(add(sub(berth, all(roomLeft)), left)),
      positive(sub(sub(berth, all(roomRight)), left)),
    );
    const side = add(add(left, all(LEFT_BIAS)), add(cramped, cramped));
    dodging = add(dodging, f32x4.div(mul(hindrance, side), add(f32x4.abs(side), all(UNDECIDED))));
  }
  onward = least(allowed);
  dodgeLeft -= gait(Parameter.overtaking) * total(dodging);
}

function crowding(): f32 {
  const one = all(1);
  let sum = all(0);
  for (let four = workspace, end = four + 4 * heededCount; four < end; four += 16) {
    const range = mul(gaitLanes(Parameter.crowdRange), v128.load(four, SPACES));
    // The nearness, from 1 down to 0 at the range, times the cosine of the bearing.
    const nearness = positive(sub(f32x4.div(one, v128.load(four, APART)), f32x4.div(one, range)));
    const leads = v128.and(v128.load(four, IS_IN_FRONT), v128.load(four, PRECEDES));
    const weight = v128.and(v128.load(four, WALKS), choose(leads, one, gaitLanes(Parameter.urging)));
    sum = add(sum, mul(weight, mul(nearness, v128.load(four, AHEAD))));
  }
  return total(sum);
}

/** Steps aside from where those who cross or come the other way will be at the nearest approach, and keeps right. */
function meet(body: usize, expectedSpeed: f32): void {
  const one = all(1);
  let dodging = all(0);
  let oncoming = all(0);
  const expected = settledLanes(all(expectedSpeed));
  for (let four = workspace, end = four + 4 * heededCount; four < end; four += 16) {
    const ex = v128.load32_splat(body, AIM_X);
    const ey = v128.load32_splat(body, AIM_Y);
    const closingX = sub(expected, dot(ex, ey, v128.load(four, OTHER_VX), v128.load(four, OTHER_VY)));
    const closingY = cross(v128.load(four, OTHER_VX), v128.load(four, OTHER_VY), ex, ey);
    const left = v128.load(four, LEFT);
    const seconds = timeToMeet(body, v128.load(four, AHEAD), left, closingX, closingY);
    const missX = sub(v128.load(four, AHEAD), mul(closingX, seconds));
    const missY = add(sub(left, mul(closingY, seconds)), all(LEFT_BIAS));
    const miss = f32x4.sqrt(dot(missX, missY, missX, missY));
    const perSpace = f32x4.div(one, v128.load(four, SPACES));
    const threat = positive(sub(gaitLanes(Parameter.clearance), mul(miss, perSpace)));
    const agreement = v128.load(four, AGREEMENT);
    const leisure = mul(add(miss, all(UNDECIDED)), add(seconds, all(REACTION)));
    const dodge = f32x4.div(mul(mul(threat, f32x4.pmin(one, sub(one, agreement))), missY), leisure);
    const isInFront = v128.load(four, IS_IN_FRONT);
    dodging = add(dodging, v128.and(v128.and(isInFront, f32x4.gt(seconds, all(0))), dodge));
    const inLane = positive(sub(all(OWN_LANE), mul(f32x4.abs(left), perSpace)));
    oncoming = add(oncoming, v128.and(isInFront, mul(positive(f32x4.neg(agreement)), inLane)));
  }
  dodgeLeft = -(gait(Parameter.sidestep) / gait(Parameter.clearance)) * total(dodging);
  dodgeLeft -= gait(Parameter.keepRight) * lesser(2, total(oncoming) / OWN_LANE);
}

/** Restores personal space, for which whoever lacks the right of way does most, and in contact steps back. */
function keepSpace(body: usize, closeCount: i32): void {
  let allowed = all(onward);
  let sumAhead = all(0);
  let sumLeft = all(0);
  for (let four = workspace, end = four + 4 * closeCount; four < end; four += 16) {
    const apart = v128.load(four, APART);
    const clear = sub(apart, v128.load(four, BODIES));
    const precedes = v128.load(four, PRECEDES);
    const recoils = v128.and(precedes, f32x4.gt(v128.load(four, AHEAD), all(-ABREAST)));
    const ex = v128.load32_splat(body, AIM_X);
    const ey = v128.load32_splat(body, AIM_Y);
    const drawingAway = positive(sub(dot(ex, ey, v128.load(four, OTHER_VX), v128.load(four, OTHER_VY)), all(STRIDING)));
    allowed = f32x4.pmin(allowed, choose(recoils, add(mul(gaitLanes(Parameter.recoil), clear), drawingAway), allowed));

    const sine = f32x4.div(v128.load(four, LEFT), apart);
    const outOfFile = withinOne(add(mul(sine, sine), sub(all(1), v128.load(four, AGREEMENT))));
    const extra = mul(sub(gaitLanes(Parameter.comfort), gaitLanes(Parameter.standOff)), outOfFile);
    const intrusion = positive(sub(mul(extra, sub(v128.load(four, SPACES), v128.load(four, BODIES))), gapTo(four)));
    const firmness = choose(precedes, gaitLanes(Parameter.givingWay), gaitLanes(Parameter.holdingGround));
    const push = f32x4.div(dot(firmness, all(PARTING), intrusion, positive(f32x4.neg(clear))), apart);
    sumAhead = sub(sumAhead, mul(push, v128.load(four, AHEAD)));
    sumLeft = sub(sumLeft, mul(push, v128.load(four, LEFT)));
  }
  onward = least(allowed);
  pushAhead = total(sumAhead);
  pushLeft = total(sumLeft);
}

export function chooseByWalking(body: usize): void {
  const aimX = load<f32>(body, AIM_X);
  const aimY = load<f32>(body, AIM_Y);
  const pace = load<f32>(body, PREFERRED_X) * aimX + load<f32>(body, PREFERRED_Y) * aimY;
  measureRoom(body);
  const closeCount = survey(body, pace);
  meet(body, greater(0.5 * pace, load<f32>(body, VX) * aimX + load<f32>(body, VY) * aimY));
  follow(pace);
  const crowded = crowding();
  onward = lesser(onward, gait(Parameter.crowdSlowing) / greater(1e-3, crowded - gait(Parameter.crowdOnset)));
  pushAhead = pushLeft = 0;
  if (closeCount > 0) keepSpace(body, closeCount);

  const widest = lesser(pace, gait(Parameter.shuffle) + gait(Parameter.swerve) * greater(0, onward));
  let sideways = greater(-widest, lesser(widest, dodgeLeft)) + pushLeft;
  const hasCompany = crowded != 0 || sideways != 0;
  if (hasCompany) {
    const drift = aimX * load<f32>(body, VY) - aimY * load<f32>(body, VX);
    sideways += shyOfWalls(body);
    sideways += gait(Parameter.inertia) * (drift - sideways);
  }
  const forwards = onward + pushAhead;
  setChosen(forwards * aimX - sideways * aimY, forwards * aimY + sideways * aimX);
}
