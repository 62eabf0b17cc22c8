// What a program sees of direction.
import type { Problem } from '../core/input/input-error.ts';

/** How a text was understood. */
export interface Receipt {
  /** An `order` happens at once, an `event` at its times, and a `rule` whenever its condition becomes true. */
  statements: {
    id: number;
    type: 'rule' | 'event' | 'order' | 'command';
    /** Its label, or else one such as `rule 3`. */
    name: string;
    text: string;
    /** What a command such as `why` has to say. */
    reply?: string;
  }[];
  warnings: Problem[];
}

/** What has come of a rule, an event or an order. */
export interface Answer {
  /** `fired` is the trace of a rule. Each order ends with `done` or `failed`. */
  type: 'fired' | 'accepted' | 'done' | 'failed' | 'warning';
  /** Seconds since the start. */
  time: number;
  /** A whole sentence. */
  message: string;
  /** The id of the rule, event or order that it comes of, or 0 for a step of a crowd's path. */
  statement: number;
  /** The same for the answers to one firing or happening. */
  order?: number;
  /** Who said the statement. */
  by?: string;
  /** With `failed`. */
  reason?: string;
}

/** A text that a running simulation has taken. A list of all of them, as a scenario's `replay`, repeats the run exactly. */
export interface LogEntry {
  /** Seconds since the start. */
  time: number;
  text: string;
  by?: string;
}

export interface Direction {
  /**
   * Takes rules, events, orders and commands, which have their effect in the next step. It takes all of the text or,
   * with an `InputError` that gives lines and columns, none. `by` names a controller: a crowd has one at a time.
   */
  say(text: string, options?: { by?: string }): Receipt;
  /**
   * Listens for each `answer`, after the step, or for each text that is `said`. Returns a function that stops
   * listening.
   */
  on(type: 'answer', listener: (answer: Answer) => void): () => void;
  /** Hears each text that is taken. The simulation keeps no log of its own. */
  on(type: 'said', listener: (entry: LogEntry) => void): () => void;
  /** The words that may come next. Each may stand in place of `text.slice(from)`. */
  complete(text: string): { from: number; options: string[] };
  /** The controller who has taken over a person, or their crowd. */
  controllerOf(agent: number): string | undefined;
  /** The rules, and the events that are still to come. */
  readonly rules: { id: number; name: string; text: string; by?: string }[];
  /**
   * The crowds, and who controls each. `present` is how many of its people are in, and `spawns` how many its socket
   * writes.
   */
  readonly crowds: { name: string; control: string; present: number; spawns: number; controller?: string }[];
}

/** The options of `say`, as the server gives them. It is no part of the API. */
export interface Speaker {
  by?: string;
  /** Asked before each sentence is read, so that a text which takes too long is refused. */
  hasTime?: () => boolean;
}

export interface DirectionSummary {
  /** Numbers of orders. */
  done: number;
  failed: number;
  /** The first twenty different warnings and failures. */
  notes: string[];
}
