// The walking model of docs/motion.md.
import { CALIBRATED as gait } from '../../src/engine/avoidance/gait.ts';
import { cross, dot, leftOf, length, minus, plainEngine, plus, scaled, unit } from './oracle.js';

const [PARTING, REACTION, UNDECIDED, LEFT_BIAS, ABREAST, STIRRING, ELBOW] = [5, 0.5, 0.08, 0.02, 0.05, 0.01, 0.04];
const FAVOURED = [0.08, 0.05];

const positive = (value) => Math.max(value, 0);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const timeToMeet = (body, offset, closing) =>
  Math.min(dot(offset, closing) / (dot(closing, closing) + 1e-4), body.timeHorizon);

function stand({ body, others }) {
  let wish = [0, 0];
  for (const { offset, velocity, aim, radius, personalSpace, driven } of others) {
    const [distance, spaces] = [length(offset), body.personalSpace + personalSpace];
    const yielding = dot(offset, aim) < 0 ? gait.givingWay * positive(spaces - distance) : 0;
    wish = minus(wish, scaled(unit(offset), yielding + PARTING * positive(body.radius + radius + ELBOW - distance)));
    const seconds = timeToMeet(body, offset, scaled(velocity, -1));
    if (!driven || seconds <= 0 || seconds >= body.timeHorizon) continue;
    const miss = cross(unit(velocity), offset) + 1e-3;
    const needed = Math.sign(miss) * positive(spaces - Math.abs(miss));
    wish = minus(wish, scaled(leftOf(unit(velocity)), (2 * needed) / (seconds + REACTION)));
  }
  return length(wish) < STIRRING ? [0, 0] : wish;
}

/** Metres to a wall on the left (hand 1) or on the right (hand -1). */
function roomOn(hand, body, walls) {
  const near = walls.filter(({ offset }) => length(offset) < 2 * gait.berth * body.personalSpace);
  return Math.min(...near.map(({ offset }) => dot(offset, offset) / positive(hand * cross(body.aim, offset))));
}

function walk({ body, others, walls }) {
  const local = (vector) => [dot(body.aim, vector), cross(body.aim, vector)];
  const pace = length(body.preferred);
  const [speed, drift] = local(body.velocity);
  const [roomLeft, roomRight] = [1, -1].map((hand) => roomOn(hand, body, walls));
  let [onward, crowding, dodging, oncoming, push] = [pace, 0, 0, 0, [0, 0]];

  for (const other of others) {
    const [x, y] = local(other.offset);
    const distance = length(other.offset);
    const [bodies, spaces] = [body.radius + other.radius, body.personalSpace + other.personalSpace];
    const gap = distance - bodies - gait.standOff * (spaces - bodies);
    const agreement = dot(body.aim, other.aim);
    const lead = dot(unit(other.offset), plus(body.aim, other.aim)) + dot(minus(other.aim, body.aim), FAVOURED);
    const precedes = other.driven || (length(other.aim) > 0 && lead > 0);

    if (precedes && x > -ABREAST)
      onward = Math.min(onward, gait.recoil * (distance - bodies) + positive(dot(body.aim, other.velocity) - 1));
    const outOfFile = clamp((y / distance) ** 2 + 1 - agreement, 0, 1);
    const intrusion = positive((gait.comfort - gait.standOff) * outOfFile * (spaces - bodies) - gap);
    const force = (precedes ? gait.givingWay : gait.holdingGround) * intrusion + PARTING * positive(bodies - distance);
    push = minus(push, scaled([x, y], force / distance));
    if (!other.isHeeded) continue;
    const nearness = length(other.aim) * positive(1 - distance / (spaces * gait.crowdRange));
    crowding += nearness * (x / distance) * (x > 0 && precedes ? 1 : gait.urging);
    if (x <= 0) continue;

    const relief = gait.sideRelief * (y / spaces) ** 2 + gait.coneRelief * (y / x) ** 2;
    const following = Math.max(precedes ? gait.creep : gait.insistence, gap / gait.timeGap) + relief;
    onward = Math.min(onward, following);
    const cramped = positive(gait.berth * spaces - (roomLeft - y)) - positive(gait.berth * spaces - (roomRight + y));
    const side = y + LEFT_BIAS + 2 * cramped;
    dodging -= (gait.overtaking * positive(pace - following) * side) / (Math.abs(side) + UNDECIDED);
    oncoming += positive(-agreement) * positive(1 - (0.4 * Math.abs(y)) / spaces);

    const closing = minus([Math.max(speed, pace / 2), 0], local(other.velocity));
    const seconds = timeToMeet(body, [x, y], closing);
    const miss = minus([x, y + LEFT_BIAS], scaled(closing, seconds));
    const threat = positive(1 - length(miss) / (spaces * gait.clearance)) * clamp(1 - agreement, 0, 1);
    if (seconds > 0) dodging -= (gait.sidestep * threat * miss[1]) / (length(miss) + UNDECIDED) / (seconds + REACTION);
  }

  onward = Math.min(onward, gait.crowdSlowing / Math.max(crowding - gait.crowdOnset, 1e-3));
  const widest = Math.min(pace, gait.shuffle + gait.swerve * positive(onward));
  let sideways = clamp(dodging - gait.keepRight * Math.min(oncoming, 2), -widest, widest) + push[1];
  if (crowding !== 0 || sideways !== 0) {
    const liked = body.radius + gait.wallComfort * (body.personalSpace - body.radius);
    sideways += gait.wallShyness * (positive(liked - roomRight) - positive(liked - roomLeft));
    sideways += gait.inertia * (drift - sideways);
  }
  return plus(scaled(body.aim, onward + push[0]), scaled(leftOf(body.aim), sideways));
}

export const plainWalking = plainEngine((scene) => (length(scene.body.aim) > 0 ? walk(scene) : stand(scene)));
