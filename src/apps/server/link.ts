// A client's line to the server. It mends itself when it breaks, and sends again whatever has had no reply.
import type { Answer } from '../../index.ts';
import { InputError } from '../../problems.ts';
import { Outbox, type Pending } from './outbox.ts';
import {
  jsonIn,
  PROTOCOL,
  SERVER_LIMITS,
  type Request,
  type RequestId,
  type Requests,
  type ServerMessage,
  type Welcome,
} from './protocol.ts';

export interface ConnectOptions {
  /** What the server was started with, or printed. It may also be in the URL, as `?token=`. */
  token?: string;
  /** A client that comes back under its name takes up its rules and its answers again. A random one unless said. */
  name?: string;
  /** A crowd to take over, for as long as the connection lasts. */
  crowd?: string;
  /** Seconds for which to try again once the connection is lost: 60 unless said. */
  retryFor?: number;
}

export type Status = 'connected' | 'reconnecting' | 'closed';

export interface Hearer {
  status(status: Status): void;
  answer(answer: Answer): void;
  message(message: ServerMessage): void;
  bytes(bytes: ArrayBuffer): void;
}

const HELLO = 'hello';
/** Milliseconds: for a server to answer, and between attempts. */
const PATIENCE = 10_000;
const RETRY = { first: 100, last: 2000 };

const REFUSALS: Record<string, string> = {
  401: 'the server needs its token',
  403: 'the server does not admit this origin or host name',
  503: 'the server is full',
};

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

const uniqueName = (): string =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('');

function addressOf(url: string, token: string | undefined): URL {
  const address = new URL(/^\w+:\/\//.test(url) ? url.replace(/^http/i, 'ws') : `ws://${url}`);
  if (token !== undefined) address.searchParams.set('token', token);
  return address;
}

export class Link {
  status: Status = 'reconnecting';
  welcome!: Welcome;
  /** Why it has closed. */
  ending = new Error('the connection has been closed');
  private readonly address: URL;
  private readonly name: string;
  private readonly outbox = new Outbox();
  private readonly prefix = uniqueName();
  private socket: WebSocket | undefined;
  private sent = 0;
  private heard = 0;
  /** Whether the server has taken anything that it said. */
  private hasSpoken = false;

  constructor(
    url: string,
    private readonly options: ConnectOptions,
    private readonly hearer: Hearer,
  ) {
    this.address = addressOf(url, options.token);
    this.name = options.name ?? `client ${this.prefix}`;
  }

  /** Resolves once the server has said hello. */
  async open(): Promise<void> {
    // Node's own WebSocket hides the status with which a server refuses it.
    const isNode = typeof process !== 'undefined' && !!process.versions?.node;
    const Socket = isNode ? ((await import('ws')).default as unknown as typeof WebSocket) : WebSocket;
    const socket = Object.assign(new Socket(this.address), { binaryType: 'arraybuffer' });
    const { name, heard, options } = this;
    const hello: Request = { type: HELLO, id: HELLO, protocol: PROTOCOL, name, crowd: options.crowd, heard };
    await new Promise<void>((resolve, reject) => {
      const fail = (error: Error): void => {
        clearTimeout(timer);
        reject(error);
        // Closing a socket that has not opened is an error too, which some runtimes report from within `close`.
        socket.onerror = socket.onclose = socket.onmessage = () => {};
        socket.close();
      };
      const unreachable = (cause = ''): void =>
        fail(new Error(REFUSALS[/\b[45]0\d$/.exec(cause)?.[0] ?? ''] ?? `no server answers at ${this.address.host}`));
      const timer = setTimeout(unreachable, PATIENCE);
      socket.onerror = (event) => unreachable((event as ErrorEvent).message);
      socket.onclose = () => unreachable();
      socket.onopen = () => socket.send(JSON.stringify(hello));
      socket.onmessage = ({ data }) => {
        const message = jsonIn(data) as ServerMessage | undefined;
        if (message?.type === 'refused')
          return fail(Object.assign(new InputError(message.problems), { cause: message.cause }));
        if (message?.type !== 'reply' || this.status === 'closed') return unreachable();
        clearTimeout(timer);
        this.adopt(socket, message.result as Welcome);
        resolve();
      };
    });
  }

  request<Type extends keyof Requests>(
    type: Type,
    body: Requests[Type][0],
    id: RequestId = `${this.prefix}-${++this.sent}`,
  ): Promise<Requests[Type][1]> {
    const text = JSON.stringify({ ...body, type, id });
    return new Promise((resolve, reject) => {
      if (this.status === 'closed') throw this.ending;
      if (new TextEncoder().encode(text).length > SERVER_LIMITS.messageBytes)
        throw new InputError([{ path: [], message: `a message may have at most ${SERVER_LIMITS.messageBytes} bytes` }]);
      const settle: Pending['settle'] = (message) => {
        if (message instanceof Error) reject(message);
        else if (message.type === 'refused') reject(new InputError(message.problems));
        else if (message.type === 'reply') {
          this.hasSpoken ||= type === 'say';
          resolve(message.result as Requests[Type][1]);
        }
      };
      this.outbox.add(id, { text, settle, isChange: type === 'part' || type === 'say' || type === 'bye' });
    });
  }

  /** Says goodbye, and does not wait long for a server that is gone. */
  async leave(): Promise<void> {
    const timer = setTimeout(() => this.close(), RETRY.last);
    this.socket!.onclose = () => this.close();
    await this.request('bye', {}).catch(() => {});
    clearTimeout(timer);
  }

  close(ending = this.ending): void {
    if (this.status === 'closed') return;
    this.ending = ending;
    this.socket?.close();
    this.outbox.fail(ending);
    this.become('closed');
  }

  private become(status: Status): void {
    this.hearer.status((this.status = status));
  }

  private adopt(socket: WebSocket, welcome: Welcome): void {
    const isForgotten = (this.hasSpoken || this.heard > 0) && !welcome.resumed;
    [this.socket, this.welcome] = [socket, welcome];
    socket.onmessage = ({ data }) =>
      typeof data === 'string' ? this.receive(JSON.parse(data)) : this.hearer.bytes(data);
    socket.onerror = () => {};
    socket.onclose = () => void (this.status === 'connected' && this.mend());
    // Its rules are gone, and it cannot be known which orders were carried out, so none is sent again.
    if (isForgotten) return this.close(new Error('the server no longer knows this client, or has been started afresh'));
    this.outbox.sendBy((text) => socket.send(text));
    this.become('connected');
  }

  private receive(message: ServerMessage): void {
    if (message.type === 'answers') {
      this.heard = message.heard;
      for (const answer of message.answers) this.hearer.answer(answer);
    } else if (message.type === 'reply' || message.type === 'refused') this.outbox.answer(message.id!, message);
    else this.hearer.message(message);
    if (message.type === 'end') this.close(new Error('the run has ended'));
  }

  private async mend(): Promise<void> {
    this.outbox.sendBy(undefined);
    this.become('reconnecting');
    const deadline = performance.now() + 1000 * (this.options.retryFor ?? 60);
    for (let delay = RETRY.first; this.status === 'reconnecting'; delay = Math.min(2 * delay, RETRY.last)) {
      if (performance.now() >= deadline)
        return this.close(new Error(`the connection to ${this.address.host} was lost`));
      await pause(delay);
      // The server may not yet have noticed that the old connection is dead, and so hold the name for taken.
      await this.open().catch(
        (error: Error) => error instanceof InputError && error.cause !== 'taken' && this.close(error),
      );
    }
  }
}
