// One client's socket: its requests, and what it is sent after each step.
import type { RawData, WebSocket } from 'ws';
import type { Answer, Simulation, SimulationEvent } from '../../index.ts';
import { InputError, problemAt, refuse } from '../../problems.ts';
import { Allowance } from './allowance.ts';
import {
  jsonIn,
  PROTOCOL,
  SERVER_LIMITS,
  type Cause,
  type Request,
  type ServerMessage,
  type Welcome,
} from './protocol.ts';
import { idIn, requestIn } from './requests.ts';
import type { Session } from './session.ts';
import type { Sessions } from './sessions.ts';

export interface Venue {
  simulation: Simulation;
  sessions: Sessions;
  title: string;
  run: string;
  speed: number;
}

/** What has happened in a step. The frame and the events are encoded once, and only if someone takes them. */
export interface News {
  frame(): ArrayBuffer;
  events(): Buffer | undefined;
}

export const eventsMessage = (events: SimulationEvent[], answers: Answer[]): Buffer | undefined =>
  events.length + answers.length > 0
    ? Buffer.from(JSON.stringify({ type: 'events', events, answers } satisfies ServerMessage))
    : undefined;

/** WebSocket's code for a client that has broken the rules. */
const POLICY = 1008;
/** A client is cut off after so many refusals for flooding or for nonsense, of which so many a second are forgiven. */
const STRIKES = { most: 1000, forgiven: 50 };
/** It is taken for dead after so many pings with no sign of life. */
const MOST_SILENCE = 3;

class Refusal extends InputError {
  constructor(
    override readonly cause: Cause,
    message: string,
  ) {
    super([{ path: [], message }]);
  }
}

export class Connection {
  private wantsEvents = false;
  private session: Session | undefined;
  private readonly messages = new Allowance(SERVER_LIMITS.burst, SERVER_LIMITS.rate);
  private readonly strikes = new Allowance(STRIKES.most, STRIKES.forgiven);
  private silence = 0;
  private heard = 0;
  /** Milliseconds between frames, and when the next is due. */
  private period = Infinity;
  private nextFrame: number | undefined;

  constructor(
    private readonly socket: WebSocket,
    private readonly venue: Venue,
  ) {
    socket.on('message', (data, isBinary) => this.receive(data, isBinary));
    socket.on('pong', () => this.session && (this.silence = 0));
    // An oversized or broken frame closes the socket by itself.
    socket.on('error', () => this.drop());
    socket.on('close', () => this.drop());
  }

  afterStep(news: News): void {
    const { socket } = this;
    const now = performance.now();
    // A step that comes a little early still counts, or a watcher who asks for every step would get every other.
    if (this.nextFrame !== undefined && now + this.period / 4 >= this.nextFrame && socket.bufferedAmount === 0) {
      this.nextFrame = Math.max(this.nextFrame + this.period, now + this.period / 2);
      socket.send(news.frame());
    }
    this.sendAnswers();
    const events = this.wantsEvents && news.events();
    if (events) this.send(events);
  }

  ping(): void {
    if (++this.silence > MOST_SILENCE) this.socket.terminate();
    else this.socket.ping();
  }

  /** The run is over, so nothing more is said in the client's name. */
  end(message: ServerMessage): void {
    this.send(message);
    this.session = undefined;
    this.socket.close(1000);
  }

  private drop(): void {
    if (this.session) this.venue.sessions.vanish(this.session);
    this.session = undefined;
  }

  private cutOff(reason: string): void {
    this.drop();
    this.socket.close(POLICY, reason);
    // Whatever else it sends is not even read.
    this.socket.pause();
  }

  private send(message: ServerMessage | Buffer): void {
    if (this.socket.bufferedAmount > SERVER_LIMITS.backlog) this.socket.terminate();
    else this.socket.send(Buffer.isBuffer(message) ? message : JSON.stringify(message), { binary: false });
  }

  private sendAnswers(): void {
    const { session } = this;
    if (!session || session.heard === this.heard) return;
    this.send({ type: 'answers', answers: session.answersAfter(this.heard), heard: session.heard });
    this.heard = session.heard;
  }

  private receive(raw: RawData, isBinary: boolean): void {
    if (this.socket.readyState !== this.socket.OPEN) return;
    const began = performance.now();
    const data = isBinary ? undefined : jsonIn(raw.toString());
    let cause: Cause = 'malformed';
    try {
      if (this.messages.isSpent || this.session?.isBusy) throw new Refusal('busy', 'too many requests: slow down');
      this.messages.spend(1);
      const request = requestIn(data);
      cause = 'input';
      this.send({ type: 'reply', id: request.id, result: this.answer(request) ?? null });
      if (request.type === 'hello') this.sendAnswers();
      if (request.type === 'bye') this.socket.close(1000);
    } catch (error) {
      // A fault of our own in one request is no reason to end the run for everyone.
      const problems = error instanceof InputError ? error.problems : [problemAt([], `the server failed: ${error}`)];
      if (error instanceof Refusal) cause = error.cause;
      else if (!(error instanceof InputError)) cause = 'server';
      this.send({ type: 'refused', id: idIn(data), cause, problems });
      if (cause !== 'input') this.strikes.spend(1);
      if (!this.session) this.socket.close(POLICY, 'refused');
      else if (this.strikes.isSpent) this.cutOff('too many messages were refused');
    }
    this.session?.work.spend(performance.now() - began);
  }

  private answer(request: Request): unknown {
    const { simulation, sessions } = this.venue;
    const { session } = this;
    if (request.type === 'hello') return session ? refuse([], 'hello has been said already') : this.greet(request);
    if (!session) throw new Refusal('protocol', 'the first message must be hello');
    switch (request.type) {
      case 'part':
        if (sessions.partsHeld > SERVER_LIMITS.parts) refuse([], 'the server holds too many unfinished texts');
        return session.hold(request.text, request.at);
      case 'say':
        return session.say(request.text, request.id, request.at);
      case 'complete':
        return simulation.direction.complete(request.text);
      case 'describe':
      case 'explain':
        return simulation[request.type](request.agent);
      case 'layout':
      case 'summary':
        return simulation[request.type]();
      case 'alarm':
        return simulation.alarm;
      case 'crowds':
        return simulation.direction.crowds;
      case 'watch':
        [this.period, this.wantsEvents] = [1000 / (request.fps ?? 10), request.events ?? false];
        this.nextFrame = request.fps === 0 ? undefined : 0;
        return null;
      case 'bye':
        this.session = undefined;
        return sessions.forget(session);
      default:
        return sessions.driving.answer(session.name, request);
    }
  }

  private greet({ protocol, name, crowd, heard = 0 }: Extract<Request, { type: 'hello' }>): Welcome {
    const { simulation, sessions, title, run, speed } = this.venue;
    if (protocol !== PROTOCOL)
      throw new Refusal('protocol', `this server speaks protocol ${PROTOCOL}, not ${protocol}`);
    const earlier = sessions.named(name);
    if (earlier?.isConnected) throw new Refusal('taken', `a client called "${name}" is connected already`);
    const session = sessions.join(name);
    try {
      if (crowd !== undefined) session.say(`take over ${crowd}`);
    } catch (error) {
      sessions.vanish(session);
      throw error instanceof InputError ? new Refusal('input', error.problems[0].message) : error;
    }
    this.session = session;
    this.heard = earlier ? Math.min(heard, session.heard) : 0;
    const { time, duration, clock = null, day, direction } = simulation;
    return {
      protocol,
      title,
      run,
      time,
      duration,
      clock,
      day,
      speed: Number.isFinite(speed) ? speed : null,
      crowds: direction.crowds,
      resumed: !!earlier,
    };
  }
}
