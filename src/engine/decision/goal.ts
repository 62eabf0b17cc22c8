// What people can be asked for, or ask of themselves. All of it is plain data that goes by names.
import type { Syntax } from '../core/expression/syntax.ts';
import type { Level } from '../world/site.ts';
import type { Place } from './place.ts';

/** Some of a number of people, in the order of entering: so many, or such a share, from the first or from the last. */
export interface Portion {
  count?: number;
  share?: number;
  isLast?: boolean;
}

export interface Who {
  /** As it was typed. */
  name: string;
  /** With neither of these, everyone. */
  crowds?: string[];
  id?: number;
  only?: Syntax;
  portion?: Portion;
  /** To go to, follow or face, it may also be a placed body, or the nearest thing of a place. */
  body?: string;
  place?: Place;
}

/** Somewhere to go: a place, a point, or wherever someone is. */
export interface Target {
  name: string;
  place?: Place;
  at?: [x: number, y: number];
  /** Of the point. Without one, it is on the person's own. */
  level?: Level;
  who?: Who;
}

/** A `name` is what messages call it, and a `pace` is a multiple of the person's own speed. */
export type Goal = { pace?: number } &
  /** One of the person's own ambitions, by its index among their pursuits. */
  (
    | { type: 'pursue'; pursuit: number }
    /** A condition or a change, as an ambition's `want` is written. */
    | { type: 'want'; name: string; want: string }
    /** `thing` is the one entity to use: a handle, or minus the id of a person. */
    | { type: 'use'; name: string; services: string[]; place?: Place; thing?: number; times: number; seconds?: number }
    | ({ type: 'go'; leaves?: boolean } & Target)
    | { type: 'follow'; name: string; who: Who; within?: number; seconds?: number }
    /** It is reached on having turned or, with `seconds`, once they are over. */
    | ({ type: 'face'; seconds?: number } & Omit<Target, 'place'>)
    /** With no end, it leaves the person standing until their next order. */
    | { type: 'wait'; seconds?: number; time?: number; until?: Syntax }
    | { type: 'perform'; name: string; seconds: number }
    /** It never ends. */
    | { type: 'stand' }
    /** Goes back to the first goal of its task. */
    | { type: 'repeat' }
  );

export type GoalOf<Type extends Goal['type']> = Extract<Goal, { type: Type }>;

/**
 * Goals to reach one after another. It is never changed, so all who are given it share it.
 *
 * `standby` keeps a guided person waiting, and `takeover` one who has been taken over. Above an `alarm`, or an empty
 * stack, people decide for themselves: by their `ambition`s, or by an agent `engine`.
 */
export interface Task {
  source: 'standby' | 'script' | 'takeover' | 'alarm' | 'order' | 'ambition' | 'engine';
  goals: readonly Goal[];
  /** How events and explanations word it. */
  text?: string;
  priority?: number;
  /** How many have been given it, and so will crowd the same spot. */
  party?: number;
  /** The id of the order that it is part of, and the controller who gave it. */
  order?: number;
  by?: string;
  /** What a program has commanded, as it was given. Such an order is part of no other. */
  command?: object;
  /** Which of that order's actions it is, or which of the crowd's paths. */
  index?: number;
  /** An order given during an alarm outlasts the decision to flee. */
  isDespiteAlarm?: boolean;
  /** Of a takeover that lasts only until the next order. */
  isParked?: boolean;
}

/** Metres from a thing or a person within which someone is at it. */
export const AT_HAND = 2.5;
