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
import { refuse } from '../../problems.ts';
import { decodeFrame, type Frame } from './frames.ts';
import { Link, type ConnectOptions, type Status } from './link.ts';
import { SERVER_LIMITS, type Requests, type Welcome } from './protocol.ts';

/** What a client can listen for. */
export interface ClientEvents {
  /** To what it has said and, while it watches events, to the scenario's own rules. */
  answer: Answer;
  frame: Frame;
  event: SimulationEvent;
  status: Status;
  /** The run has finished or been stopped. The client closes next. */
  end: Summary;
}

type Listeners = { [Type in keyof ClientEvents]: Set<(value: ClientEvents[Type]) => void> };

/** A connection to `throngway serve`. Make one with `connect`. Requests that are refused reject with an `InputError`. */
export class Client {
  readonly #link: Link;
  readonly #listeners: Listeners = {
    answer: new Set(),
    frame: new Set(),
    event: new Set(),
    status: new Set(),
    end: new Set(),
  };
  /** By statement, the last `done` or `failed`. After a break it may come before the receipt does. */
  readonly #outcomes = new Map<number, Answer>();
  /** By statement, those who wait for its outcome. They are told with none if the client closes first. */
  readonly #waiting = new Map<number, ((outcome?: Answer) => void)[]>();
  /** Answers that came with the welcome, before anyone could listen. */
  #early: Answer[] | undefined = [];
  #watching: Requests['watch'][0] | undefined;
  #origin: Frame['origin'] | undefined;

  private constructor(url: string, options: ConnectOptions) {
    this.#link = new Link(url, options, {
      answer: (answer) => this.#hear(answer),
      status: (status) => {
        if (status === 'connected' && this.#watching) this.watch(this.#watching).catch(() => {});
        if (status === 'closed') for (const statement of this.#waiting.keys()) this.#conclude(statement);
        this.#tell('status', status);
      },
      bytes: (bytes) => {
        const frame = decodeFrame(bytes, this.#origin);
        if (frame.count > 0) this.#origin = frame.origin;
        this.#tell('frame', frame);
      },
      message: (message) => {
        if (message.type === 'end') this.#tell('end', message.summary);
        if (message.type !== 'events') return;
        for (const event of message.events) this.#tell('event', event);
        for (const answer of message.answers) this.#tell('answer', answer);
      },
    });
  }

  /** @internal */
  static async connect(url: string, options: ConnectOptions): Promise<Client> {
    const client = new Client(url, options);
    await client.#link.open();
    setTimeout(() => client.#tellEarly());
    return client;
  }

  get welcome(): Welcome {
    return this.#link.welcome;
  }

  get status(): Status {
    return this.#link.status;
  }

  /** Listens for `answer`, `frame`, `event`, `status` or `end`. Returns a function that stops listening. */
  on<Type extends keyof ClientEvents>(type: Type, listener: (value: ClientEvents[Type]) => void): () => void {
    this.#listeners[type].add(listener);
    return () => void this.#listeners[type].delete(listener);
  }

  /**
   * Sends rules, events, orders and commands. What is said with an `id` is said once, however often it is sent under
   * this name.
   */
  async say(text: string, { id }: { id?: string } = {}): Promise<Receipt> {
    const { part, text: most } = SERVER_LIMITS;
    if (text.length > most) refuse([], `a text may have at most ${most} characters`);
    // All are queued at once, so that no other text comes between them.
    const parts: Promise<null>[] = [];
    let at = 0;
    for (; text.length - at > part; at += part)
      parts.push(this.#link.request('part', { text: text.slice(at, at + part), at }));
    const said = this.#link.request('say', { text: text.slice(at), at: at || undefined }, id);
    return (await Promise.all([said, ...parts]))[0];
  }

  /** Says some orders, and waits for them. Resolves with the first that failed, or else with the last `done`. */
  async order(text: string, options?: { id?: string }): Promise<Answer> {
    const orders = (await this.say(text, options)).statements.filter(({ type }) => type === 'order');
    if (orders.length === 0) refuse([], 'this was taken, but has no order to wait for');
    const outcomes = await Promise.all(orders.map(({ id }) => this.#outcomeOf(id)));
    return outcomes.find(({ type }) => type === 'failed') ?? outcomes.at(-1)!;
  }

  complete(text: string): Promise<ReturnType<Direction['complete']>> {
    return this.#link.request('complete', { text });
  }

  /** Starts frames, at most `fps` in a real second (10 unless said, and 0 for none), and with `events` the events. */
  async watch(what: { fps?: number; events?: boolean } = {}): Promise<void> {
    await this.#link.request('watch', what);
    this.#watching = what;
  }

  layout(): Promise<Layout> {
    return this.#link.request('layout', {});
  }

  describe(agent: number): Promise<AgentDescription> {
    return this.#link.request('describe', { agent });
  }

  explain(agent: number): Promise<Explanation> {
    return this.#link.request('explain', { agent });
  }

  /** The calls that drive people are as on a simulation. To hear how a command ends, watch the events. */
  addAgent(person: NewAgent): Promise<number> {
    return this.#link.request('addAgent', { person });
  }

  async moveAgent(agent: number, to: Whereabouts): Promise<void> {
    await this.#link.request('moveAgent', { agent, to });
  }

  async removeAgent(agent: number): Promise<void> {
    await this.#link.request('removeAgent', { agent });
  }

  async command(agent: number, command: Command | readonly Command[]): Promise<void> {
    await this.#link.request('command', { agent, command });
  }

  async placeBody(name: string, body: Body): Promise<number | undefined> {
    return (await this.#link.request('placeBody', { name, body })) ?? undefined;
  }

  async removeBody(name: string): Promise<void> {
    await this.#link.request('removeBody', { name });
  }

  finishLink(agent: number): Promise<boolean> {
    return this.#link.request('finishLink', { agent });
  }

  summary(): Promise<Summary> {
    return this.#link.request('summary', {});
  }

  /** Whether an alarm sounds. */
  alarm(): Promise<boolean> {
    return this.#link.request('alarm', {});
  }

  crowds(): Promise<Direction['crowds']> {
    return this.#link.request('crowds', {});
  }

  /** Withdraws its rules, removes its bodies and releases its crowds. Orders under way are finished. */
  async close(): Promise<void> {
    if (this.status === 'connected') await this.#link.leave();
    this.#link.close();
  }

  #tell<Type extends keyof ClientEvents>(type: Type, value: ClientEvents[Type]): void {
    if (type !== 'answer' && type !== 'status') this.#tellEarly();
    for (const listener of [...this.#listeners[type]]) listener(value);
  }

  #tellEarly(): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const answer of early) this.#tell('answer', answer);
  }

  #hear(answer: Answer): void {
    const outcomes = this.#outcomes;
    if (this.#early) this.#early.push(answer);
    else this.#tell('answer', answer);
    if (answer.type !== 'done' && answer.type !== 'failed') return;
    outcomes.set(answer.statement, answer);
    if (outcomes.size > SERVER_LIMITS.remembered) outcomes.delete(outcomes.keys().next().value!);
    this.#conclude(answer.statement, answer);
  }

  #conclude(statement: number, outcome?: Answer): void {
    for (const tell of this.#waiting.get(statement) ?? []) tell(outcome);
    this.#waiting.delete(statement);
  }

  #outcomeOf(statement: number): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const tell = (outcome?: Answer): void => (outcome ? resolve(outcome) : reject(this.#link.ending));
      if (this.#outcomes.has(statement) || this.status === 'closed') tell(this.#outcomes.get(statement));
      else this.#waiting.set(statement, [...(this.#waiting.get(statement) ?? []), tell]);
    });
  }
}

/**
 * Resolves to a `Client` of the server at `url`, such as `ws://127.0.0.1:7420`. It reconnects if the connection
 * breaks.
 */
export const connect = (url: string, options: ConnectOptions = {}): Promise<Client> => Client.connect(url, options);
