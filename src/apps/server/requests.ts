// Reads a client's message, and trusts nothing in it.
import * as z from 'zod/mini';
import type { Body, Command, NewAgent, Whereabouts } from '../../index.ts';
import { parse, refuse, unknownName } from '../../problems.ts';
import type { Request, RequestId, Requests } from './protocol.ts';

const short = z.string().check(z.maxLength(100));
const id = z.union([short, z.number()]);
const name = z.string().check(z.regex(/^[^\p{Cc}]{1,100}$/u, 'expected a name of at most 100 characters'));
const count = z.int().check(z.gte(0));
/** The simulation reads it, and says what is wrong with it. */
const passed = <T>(): z.ZodMiniType<T> =>
  z.custom<T>((value) => typeof value === 'object' && value !== null, 'expected an object');
const agent = z.int();
const head = z.object({ type: short, id });

/** Keys that a later version adds are passed over. */
const SHAPES: { [Type in keyof Requests]: z.ZodMiniType<Requests[Type][0]> } = {
  hello: z.object({ protocol: z.number(), name, crowd: z.optional(name), heard: z.optional(count) }),
  part: z.object({ text: z.string(), at: count }),
  say: z.object({ text: z.string(), at: z.optional(count) }),
  complete: z.object({ text: z.string() }),
  watch: z.object({ fps: z.optional(z.number().check(z.gte(0), z.lte(60))), events: z.optional(z.boolean()) }),
  describe: z.object({ agent }),
  explain: z.object({ agent }),
  addAgent: z.object({ person: passed<NewAgent>() }),
  moveAgent: z.object({ agent, to: passed<Whereabouts>() }),
  removeAgent: z.object({ agent }),
  command: z.object({ agent, command: passed<Command>() }),
  placeBody: z.object({ name, body: passed<Body>() }),
  removeBody: z.object({ name }),
  finishLink: z.object({ agent }),
  layout: z.object({}),
  summary: z.object({}),
  alarm: z.object({}),
  crowds: z.object({}),
  bye: z.object({}),
};

export const idIn = (data: unknown): RequestId | null => id.safeParse((data as Request | undefined)?.id).data ?? null;

export function requestIn(data: unknown): Request {
  if (data === undefined) refuse([], 'expected a message in JSON');
  const { type, id } = parse(head, data);
  if (!Object.hasOwn(SHAPES, type)) refuse(['type'], unknownName('request', type, Object.keys(SHAPES)));
  return { ...parse(SHAPES[type as keyof Requests], data), type, id } as Request;
}
