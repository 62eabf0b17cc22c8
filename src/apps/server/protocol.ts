// What clients and the server say to each other. docs/protocol.md describes it for those who write their own.
import type {
  AgentDescription,
  Answer,
  Body,
  Command,
  Direction,
  Explanation,
  Layout,
  NewAgent,
  Receipt,
  SimulationEvent,
  Summary,
  Whereabouts,
} from '../../index.ts';
import type { Problem } from '../../problems.ts';

export const PROTOCOL = 1;
export const USUAL_PORT = 7420;

export const SERVER_LIMITS = {
  messageBytes: 262_144,
  connections: 1000,
  /** From one client: messages a second, and so many at once. */
  rate: 200,
  burst: 500,
  /** The share of the time that one client's requests may take, and so many milliseconds at once. */
  share: 0.1,
  work: 2000,
  /** Milliseconds of processor time that reading one text may take, and as many again for each full part of it. */
  reading: 1000,
  /** Characters: of a part, of a text in parts, and of all the parts that wait for the rest of their texts. */
  part: 20_000,
  text: 2_000_000,
  parts: 32_000_000,
  /** Characters that one client may say in a second, and so many at once. All of them are logged. */
  characterRate: 100_000,
  characterBurst: 4_000_000,
  /** Rules and events of one client. */
  rules: 5000,
  /** Placed bodies of one client. */
  bodies: 100,
  /** Of one client: the requests and the answers that are kept for its return. */
  remembered: 2000,
  /** Characters of JSON in the receipts that are kept for one client, besides the last. */
  rememberedSize: 2_000_000,
  /** That one step sends to one client, besides those that end its orders. */
  answers: 50_000,
  /** Seconds for which a client that has vanished can return. */
  absence: 600,
  /** Bytes that may wait for a client before it is cut off. */
  backlog: 32_000_000,
} as const;

export interface Welcome {
  protocol: number;
  title: string;
  /** Differs each time that a server is started. */
  run: string;
  /** Seconds. */
  time: number;
  duration: number;
  /** Seconds since midnight at `time`, or null if the scenario does not say when it starts. */
  clock: number | null;
  /** The seconds in which the clock goes round. */
  day: number;
  /** Simulated seconds for each real one. Null for as fast as it can. */
  speed: number | null;
  crowds: Direction['crowds'];
  /** Whether the server still knew the client's name, with its rules and its orders. */
  resumed: boolean;
}

/** For each type of request, what goes with it and what comes back. */
export interface Requests {
  hello: [{ protocol: number; name: string; crowd?: string; heard?: number }, Welcome];
  part: [{ text: string; at: number }, null];
  say: [{ text: string; at?: number }, Receipt];
  complete: [{ text: string }, ReturnType<Direction['complete']>];
  watch: [{ fps?: number; events?: boolean }, null];
  describe: [{ agent: number }, AgentDescription];
  explain: [{ agent: number }, Explanation];
  addAgent: [{ person: NewAgent }, number];
  moveAgent: [{ agent: number; to: Whereabouts }, null];
  removeAgent: [{ agent: number }, null];
  command: [{ agent: number; command: Command | readonly Command[] }, null];
  placeBody: [{ name: string; body: Body }, number | null];
  removeBody: [{ name: string }, null];
  finishLink: [{ agent: number }, boolean];
  layout: [object, Layout];
  summary: [object, Summary];
  alarm: [object, boolean];
  crowds: [object, Direction['crowds']];
  bye: [object, null];
}

export type RequestId = string | number;

export type Request = { [Type in keyof Requests]: { type: Type; id: RequestId } & Requests[Type][0] }[keyof Requests];

/** `busy` and `taken` may pass, and the others will not. */
export type Cause = 'malformed' | 'input' | 'protocol' | 'busy' | 'taken' | 'server';

export type ServerMessage =
  | { type: 'reply'; id: RequestId; result: unknown }
  | { type: 'refused'; id: RequestId | null; cause: Cause; problems: readonly Problem[] }
  /** `heard` counts the client's own answers so far. */
  | { type: 'answers'; answers: Answer[]; heard: number }
  | { type: 'events'; events: SimulationEvent[]; answers: Answer[] }
  | { type: 'end'; summary: Summary };

/** Nothing, if the text is not JSON. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
