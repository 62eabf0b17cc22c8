// From an order in English to tasks. Going, waiting and getting belong to the language, and all else to the world.
import type { Attribute } from '../engine/core/expression/vocabulary.ts';
import { isExit } from '../engine/world/entity.ts';
import { entitiesAt } from '../engine/decision/place.ts';
import type { Glossary } from './glossary.ts';
import type { Place, Task, Test, Who } from '../engine/direction/meaning.ts';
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
  condition(words: Words): Test;
  /** The people that the words name, if they name nothing else. */
  people(words: Words): Who | undefined;
  /** Seconds from the start. */
  moment(time: Time, words: Words): number;
}

export const GOING =
  'go|walk|run|move|head|come|return|proceed|hurry|rush|visit|enter|approach|gather|meet|join|get to';
const TOWARDS = 'back|over|straight|quickly|slowly|up to|to|into|towards|inside|in|at|near|next to|nearest|closest';
export const WAITING = 'wait|stay|pause|stand|remain';

/** Seconds that a gesture lasts unless said. */
const GESTURE = 2;

export const isDoubt = (result: Task[] | Task | Doubt): result is Doubt => 'message' in result;

export const wish = ({ name, index }: Attribute, amount = 1, isMore = false): Task => ({
  type: 'want',
  name,
  attribute: index,
  amount,
  isMore,
});

const leave = ({ glossary }: Context): Task[] => [wish(glossary.world.vocabulary.attribute('agent', 'gone'))];

function destination(words: Words, context: Context): Task | undefined {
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
  const who = context.people(words);
  return who && { type: 'go', name, who };
}

/** "The counter", or "the counter to buy a ticket". */
function going(words: Words, context: Context, isUse = false): Task[] | Doubt | undefined {
  for (let end = words.length; end > 0; end--) {
    const tail = words.slice(end);
    const purpose = after(tail, 'in order to|to|for');
    const go = (purpose?.length || (end === words.length && !isUse)) && destination(words.slice(0, end), context);
    if (!go) continue;
    if (!purpose) return [go];
    const time = is(tail[0], 'for') && timeAt(purpose);
    if (time && time.rest.length === 0) return [go, { type: 'wait', seconds: time.seconds }];
    const phrase = is(tail[0], 'for') ? [implied(tail[0], 'get'), ...purpose] : purpose;
    const tasks = tasksOf(phrase, context, go.type === 'go' ? go.place : undefined);
    return isDoubt(tasks) ? { ...tasks, weight: tasks.weight === 'slip' ? 'slip' : 'likely' } : [go, ...tasks];
  }
  return undefined;
}

function waiting(words: Words, context: Context): Task[] | Doubt | undefined {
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
    const tasks = waiting(place, context);
    return tasks && (isDoubt(tasks) ? tasks : [...tasks.slice(0, -1), { type: 'wait', seconds: longer.seconds }]);
  }
  if (end?.length && before.length === 0) return [{ type: 'wait', until: context.condition(end) }];
  return rest.length === 0 || isJust(rest, 'for someone|for order') ? [{ type: 'wait' }] : undefined;
}

/** What is an order only where no rule tests it as a fact: "follows Bob", "to the platform", "out" and "evacuates". */
function shorthand(words: Words, context: Context): Task[] | Doubt | undefined {
  const lasting = timeEnding(words, 'for');
  const leader = after(lasting?.rest ?? words, 'follow') ?? [];
  const who = context.people(leader);
  if (who) return [{ type: 'follow', name: quote(leader), who, seconds: lasting?.seconds }];
  if (is(words[0], 'to')) return going(words.slice(1), context);
  if (isJust(words, 'out')) return leave(context);
  return is(words[0], 'evacuate') ? tasksOf([implied(words[0], 'exit'), ...words.slice(1)], context) : undefined;
}

/** "Leaves", "goes home", or "leaves by the east exit". `way` is what follows the verb. */
function leaving(words: Words, way: Words, context: Context, near?: Place): Task[] | Doubt | undefined {
  const { glossary } = context;
  if (way.length === 0) {
    const use = near && useOf(glossary, words.slice(0, 1), context, near);
    return use && !isDoubt(use) && use.type === 'use' && use.place ? [use] : leave(context);
  }
  const tasks = glossary.place(way) && going(way, context);
  return tasks && !isDoubt(tasks) && tasks[0].type === 'go' && tasks[0].leaves ? tasks : undefined;
}

/** `near` is the place that the sentence has just gone to. A phrase that `mayBeFact` is never taken loosely. */
export function tasksOf(words: Words, context: Context, near?: Place, mayBeFact = false): Task[] | Doubt {
  const { glossary } = context;
  const [verb] = words;
  const delay = is(verb, 'after')
    ? timeAt(words.slice(1))
    : timeEnding(words, numberOf(words.at(-1)) === undefined ? 'after|in' : 'after');
  if (delay?.rest.length) {
    const tasks = tasksOf(delay.rest, context, near);
    return isDoubt(tasks) ? tasks : [{ type: 'wait', seconds: delay.seconds }, ...tasks];
  }
  if (isJust(words, 'repeat|start over')) return [{ type: 'repeat' }];
  const pause = after(words, WAITING);
  const waited = pause && waiting(pause, context);
  if (waited) return waited;
  const gesture = after(timeEnding(words, 'for')?.rest ?? words, 'perform|play keyframe|play animation');
  if (gesture?.length)
    return [{ type: 'play', name: quote(gesture), seconds: timeEnding(words, 'for')?.seconds ?? GESTURE }];

  const isService = glossary.services.some(({ name, leaves }) => !leaves && glossary.keyOf(name) === keyOf(words));
  const motion = isService ? undefined : after(words, GOING);
  const target = motion && skip(motion, TOWARDS);
  const gone = target ? going(target, context) : is(verb, 'use') ? going(words.slice(1), context, true) : undefined;
  if (gone && words.some((word) => is(word, 'run|hurry|rush|quickly|slowly')))
    context.warn(verb, `"${quote(words)}" is taken as "go": people keep their own speed`);
  if (gone) return gone;
  if (target?.[0]?.lower === 'left') return unknownPlace(glossary, target, 'likely');
  const way = after(words, 'leave|exit|go home|go away|go out|get out');
  const through = way && after(way, 'by|through|via|at|use');
  if (through?.length) return going(through, context) ?? unknownPlace(glossary, through, 'likely');
  const left = way && !isService && leaving(words, way, context, near);
  if (left) return left;
  if (target?.length) {
    const purpose = tasksOf(
      is(target[0], 'for') ? [{ ...verb, stem: 'get' }, ...target.slice(1)] : target,
      context,
      near,
    );
    const tasks = isDoubt(purpose) && !is(verb, 'go') ? useOf(glossary, words, context, near) : purpose;
    const weight = is(motion![0], 'to|into|towards') ? 'likely' : undefined;
    return isDoubt(tasks) ? unknownPlace(glossary, around(target, 'to|for', 1)?.[0] ?? target, weight) : [tasks].flat();
  }

  const use = useOf(glossary, words, context, near, mayBeFact);
  if (!isDoubt(use)) return [use];
  const short = !mayBeFact && shorthand(words, context);
  if (short) return short;
  const isLeaving =
    way && !way[0].article?.match(/^(h|thei|a)/i) && !glossary.place(way) && !glossary.attribute('agent', way);
  if (!mayBeFact && use.weight !== 'slip' && (isLeaving || is(pause?.[0], 'for'))) {
    context.warn(verb, `"${quote(words)}" is taken as "${isLeaving ? 'leave' : 'wait'}"`);
    return isLeaving ? leave(context) : [{ type: 'wait' }];
  }
  // What no service gives directly may come of one that it sets off, which is for the planner to find.
  const object = after(words, 'get|fetch|obtain|buy') ?? [];
  const count = numberOf(object[0]);
  const attribute = glossary.attribute('agent', object.slice(count === undefined ? 0 : 1));
  const isServed = attribute && glossary.world.catalogue.changing(attribute).length > 0;
  return isServed && use.weight !== 'slip' ? [wish(attribute, count, attribute.types.includes('number'))] : use;
}

/**
 * Going to a place and then using it is one errand, so that whatever the service requires is fetched on the way.
 * Going to a way out, with nothing to follow, is leaving by it.
 */
export function streamlined(tasks: Task[], { world }: Glossary): Task[] {
  return tasks.flatMap((task, i): Task[] => {
    const next = tasks[i + 1];
    if (task.type !== 'go' || !task.place) return [task];
    if (next?.type === 'use' && next.place?.join() === task.place.join()) return [];
    if (next || !task.leaves) return [task];
    const exits = entitiesAt(world, task.place).flatMap(({ stations }) => stations.filter(isExit));
    return [
      {
        type: 'use',
        name: exits[0].service.name,
        services: exits.map(({ service }) => service.key),
        place: task.place,
        times: 1,
      },
    ];
  });
}
