// From an order in English to goals. Going, waiting and getting belong to the language, and all else to the world.
import type { Syntax } from '../engine/core/expression/syntax.ts';
import type { Goal, Who } from '../engine/decision/goal.ts';
import { entitiesAt, type Place } from '../engine/decision/place.ts';
import { isExit } from '../engine/world/entity.ts';
import type { Glossary } from './glossary.ts';
import { unknownPlace, useOf, type Doubt, type Hints } from './services.ts';
import {
  after,
  around,
  implied,
  is,
  isJust,
  keyOf,
  numberOf,
  quote,
  skip,
  timeAt,
  timeEnding,
  type Time,
  type Words,
} from './words.ts';

export interface Context extends Hints {
  glossary: Glossary;
  /** What "there" stands for. */
  place: Place | undefined;
  condition(words: Words): Syntax;
  /** The people that the words name, if they name nothing else. */
  people(words: Words): Who | undefined;
  /** Seconds from the start. */
  moment(time: Time, words: Words): number;
}

export const GOING =
  'go|walk|run|move|head|come|return|proceed|hurry|rush|visit|enter|approach|gather|meet|join|get to';
const TOWARDS = 'back|over|straight|quickly|slowly|up to|to|into|towards|inside|in|at|near|next to|nearest|closest';
/** Multiples of someone's own speed. */
const PACES: [words: string, pace: number][] = [
  ['run|rush', 2],
  ['hurry|quickly', 1.4],
  ['slowly', 0.6],
];
export const WAITING = 'wait|stay|pause|stand|remain';

/** Seconds that a gesture lasts unless said. */
const GESTURE = 2;

export const isDoubt = (result: Goal[] | Goal | Doubt): result is Doubt => 'message' in result;

/** To have so much of an attribute, or so much more. */
export const wish = (name: string, amount = 1, isMore = false): Goal => ({
  type: 'want',
  name,
  want: `\`${name}\` ${isMore ? '+=' : '>='} ${amount}`,
});

function paced(goals: Goal[], words: Words): Goal[] {
  const pace = PACES.find(([some]) => words.some((word) => is(word, some)))?.[1];
  return pace ? goals.map((goal) => ({ ...goal, pace })) : goals;
}

const leave = (): Goal[] => [{ type: 'want', name: 'leaving', want: 'gone' }];

/** A placed body, or else some people. */
function someone(words: Words, context: Context): Who | undefined {
  const body = words.length > 0 ? context.glossary.body(words) : undefined;
  return body === undefined ? context.people(words) : { name: quote(words), body };
}

function destination(words: Words, context: Context): Goal | undefined {
  const { glossary } = context;
  const name = quote(words);
  const [x, y, ...more] = skip(words, 'point|position')
    .filter((word) => !is(word, ',|(|)'))
    .map(numberOf);
  if (x !== undefined && y !== undefined && more.length === 0) return { type: 'go', name, at: [x, y] };
  const place = isJust(words, 'there') ? context.place : glossary.place(words);
  if (place) {
    context.place = place;
    const leaves = entitiesAt(glossary.world, place).some(({ stations }) => stations.some(isExit));
    return { type: 'go', name, place, leaves };
  }
  const who = someone(words, context);
  return who && { type: 'go', name, who };
}

/** "The counter", or "the counter to buy a ticket". */
function going(words: Words, context: Context, isUse = false): Goal[] | Doubt | undefined {
  for (let end = words.length; end > 0; end--) {
    const tail = words.slice(end);
    const purpose = after(tail, 'in order to|to|for');
    const go = (purpose?.length || (end === words.length && !isUse)) && destination(words.slice(0, end), context);
    if (!go) continue;
    if (!purpose) return [go];
    const time = is(tail[0], 'for') && timeAt(purpose);
    if (time && time.rest.length === 0) return [go, { type: 'wait', seconds: time.seconds }];
    const phrase = is(tail[0], 'for') ? [implied(tail[0], 'get'), ...purpose] : purpose;
    const goals = goalsOf(phrase, context, go.type === 'go' ? go.place : undefined);
    return isDoubt(goals) ? { ...goals, weight: goals.weight === 'slip' ? 'slip' : 'likely' } : [go, ...goals];
  }
  return undefined;
}

function waiting(words: Words, context: Context): Goal[] | Doubt | undefined {
  const rest = skip(words, 'there|here|still');
  const [before, end] = around(rest, 'until') ?? [timeEnding(rest, 'for')?.rest ?? rest];
  const where = after(before, 'at|in|by|near|inside|next to|on');
  if (where?.length) {
    const [go, then] = [destination(where, context), waiting(rest.slice(before.length), context)];
    if (!go) return unknownPlace(context.glossary, where, 'likely');
    return then && (isDoubt(then) ? then : [go, ...then]);
  }
  const time = timeAt(end ?? skip(rest, 'for'));
  if (time && time.rest.length === 0)
    return [end ? { type: 'wait', time: context.moment(time, end) } : { type: 'wait', seconds: time.seconds }];
  const [place, longer] = time ? [time.rest, time] : [];
  if (place && longer && !end) {
    const goals = waiting(place, context);
    return goals && (isDoubt(goals) ? goals : [...goals.slice(0, -1), { type: 'wait', seconds: longer.seconds }]);
  }
  if (end?.length && before.length === 0) return [{ type: 'wait', until: context.condition(end) }];
  return rest.length === 0 || isJust(rest, 'for someone|for order') ? [{ type: 'wait' }] : undefined;
}

/** What is an order only where no rule tests it as a fact: "follows Bob", "faces Ann", "to the platform", "out" and "evacuates". */
function shorthand(words: Words, context: Context): Goal[] | Doubt | undefined {
  const lasting = timeEnding(words, 'for');
  const leader = after(lasting?.rest ?? words, 'follow') ?? [];
  const who = someone(leader, context);
  if (who) return [{ type: 'follow', name: quote(leader), who, seconds: lasting?.seconds }];
  const faced = after(lasting?.rest ?? words, 'face|look at|look towards|turn to face|turn to|turn towards');
  const to = faced?.length ? destination(faced, context) : undefined;
  if (to?.type === 'go') {
    const { name, at, place } = to;
    return [{ type: 'face', name, at, who: place ? { name, place } : to.who, seconds: lasting?.seconds }];
  }
  if (is(words[0], 'to')) return going(words.slice(1), context);
  if (isJust(words, 'out')) return leave();
  return is(words[0], 'evacuate') ? goalsOf([implied(words[0], 'exit'), ...words.slice(1)], context) : undefined;
}

/** "Leaves", "goes home", or "leaves by the east exit". `way` is what follows the verb. */
function leaving(words: Words, way: Words, context: Context, near?: Place): Goal[] | Doubt | undefined {
  const { glossary } = context;
  if (way.length === 0) {
    const use = near && useOf(glossary, words.slice(0, 1), context, near);
    return use && !isDoubt(use) && use.type === 'use' && use.place ? [use] : leave();
  }
  const goals = glossary.place(way) && going(way, context);
  return goals && !isDoubt(goals) && goals[0].type === 'go' && goals[0].leaves ? goals : undefined;
}

/** `near` is the place that the sentence has just gone to. A phrase that `mayBeFact` is never taken loosely. */
export function goalsOf(words: Words, context: Context, near?: Place, mayBeFact = false): Goal[] | Doubt {
  const { glossary } = context;
  const [verb] = words;
  const delay = is(verb, 'after')
    ? timeAt(words.slice(1))
    : timeEnding(words, numberOf(words.at(-1)) === undefined ? 'after|in' : 'after');
  if (delay?.rest.length) {
    const goals = goalsOf(delay.rest, context, near);
    return isDoubt(goals) ? goals : [{ type: 'wait', seconds: delay.seconds }, ...goals];
  }
  const manner =
    words.length > 1 && is(words.at(-1), 'quickly|slowly') && goalsOf(words.slice(0, -1), context, near, mayBeFact);
  if (manner && !isDoubt(manner)) return paced(manner, words.slice(-1));
  if (isJust(words, 'repeat|start over')) return [{ type: 'repeat' }];
  const pause = after(words, WAITING);
  const waited = pause && waiting(pause, context);
  if (waited) return waited;
  const gesture = after(timeEnding(words, 'for')?.rest ?? words, 'perform|play keyframe|play animation');
  if (gesture?.length)
    return [{ type: 'perform', name: quote(gesture), seconds: timeEnding(words, 'for')?.seconds ?? GESTURE }];

  const isService = glossary.services.some(({ name, leaves }) => !leaves && glossary.keyOf(name) === keyOf(words));
  const motion = isService ? undefined : after(words, GOING);
  const target = motion && skip(motion, TOWARDS);
  const gone = target ? going(target, context) : is(verb, 'use') ? going(words.slice(1), context, true) : undefined;
  if (gone) return isDoubt(gone) ? gone : paced(gone, words.slice(0, words.length - (target?.length ?? words.length)));
  if (target?.[0]?.lower === 'left') return unknownPlace(glossary, target, 'likely');
  if (isJust(words, 'run out|hurry out|rush out')) return paced(leave(), words);
  const way = after(words, 'leave|exit|go home|go away|go out|get out');
  const through = way && after(way, 'by|through|via|at|use');
  if (through?.length) return going(through, context) ?? unknownPlace(glossary, through, 'likely');
  const left = way && !isService && leaving(words, way, context, near);
  if (left) return left;
  if (target?.length) {
    const purpose = goalsOf(
      is(target[0], 'for') ? [{ ...verb, stem: 'get' }, ...target.slice(1)] : target,
      context,
      near,
    );
    const goals = isDoubt(purpose) && !is(verb, 'go') ? useOf(glossary, words, context, near) : purpose;
    const weight = is(motion![0], 'to|into|towards') ? 'likely' : undefined;
    return isDoubt(goals) ? unknownPlace(glossary, around(target, 'to|for', 1)?.[0] ?? target, weight) : [goals].flat();
  }

  const use = useOf(glossary, words, context, near, mayBeFact);
  if (!isDoubt(use)) return [use];
  const short = !mayBeFact && shorthand(words, context);
  if (short) return short;
  const isLeaving =
    way && !way[0].article?.match(/^(h|thei|a)/i) && !glossary.place(way) && !glossary.attribute('agent', way);
  if (!mayBeFact && use.weight !== 'slip' && (isLeaving || is(pause?.[0], 'for'))) {
    context.warn(verb, `"${quote(words)}" is taken as "${isLeaving ? 'leave' : 'wait'}"`);
    return isLeaving ? leave() : [{ type: 'wait' }];
  }
  // What no service gives directly may come of one that it sets off, which is for the planner to find.
  const object = after(words, 'get|fetch|obtain|buy') ?? [];
  const count = numberOf(object[0]);
  const attribute = glossary.attribute('agent', object.slice(count === undefined ? 0 : 1));
  const isServed = attribute && glossary.world.catalogue.changing(attribute).length > 0;
  return isServed && use.weight !== 'slip' ? [wish(attribute.name, count, attribute.types.includes('number'))] : use;
}

/**
 * Going to a place and then using it is one errand, so that whatever the service requires is fetched on the way.
 * Going to a way out, with nothing to follow, is leaving by it.
 */
export function streamlined(goals: Goal[], { world }: Glossary): Goal[] {
  return goals.flatMap((goal, i): Goal[] => {
    const next = goals[i + 1];
    if (goal.type !== 'go' || !goal.place) return [goal];
    if (next?.type === 'use' && next.place?.join() === goal.place.join()) return [];
    if (next || !goal.leaves) return [goal];
    const exits = entitiesAt(world, goal.place).flatMap(({ stations }) => stations.filter(isExit));
    return [
      {
        type: 'use',
        name: exits[0].service.name,
        services: exits.map(({ service }) => service.key),
        place: goal.place,
        times: 1,
        pace: goal.pace,
      },
    ];
  });
}
