// What the server remembers of each named client, so that one which is cut off can carry on where it was.
import type { Answer, Direction, Receipt, Speaker } from '../../engine/direction/api.ts';
import { refuse } from '../../engine/core/input/input-error.ts';
import { Allowance } from './allowance.ts';
import { SERVER_LIMITS, type RequestId } from './protocol.ts';

const { remembered, rules, absence, connections, work, share, reading } = SERVER_LIMITS;

/** Milliseconds. By the clock, a busy machine would refuse texts that are short enough. */
const processorTime = (): number => process.cpuUsage().user / 1000;

export class Session {
  isConnected = true;
  /** Milliseconds of the server's time. */
  readonly work = new Allowance(work, 1000 * share);
  /** Whether it has said anything, and so has something to release. */
  hasSpoken = false;
  /** How many answers it has had. The last of them are kept. */
  heard = 0;
  private answers: Answer[] = [];
  private readonly receipts = new Map<RequestId, { text: string; receipt: Receipt }>();
  private standing = 0;

  constructor(
    readonly name: string,
    private readonly direction: Direction,
  ) {}

  /** Taking over a crowd in its hello does not count. */
  get hasSentText(): boolean {
    return this.receipts.size > 0;
  }

  /** A request that is sent again gets its first receipt, and is not said again. */
  say(text: string, id?: RequestId): Receipt {
    const { direction, receipts, name } = this;
    const earlier = id === undefined ? undefined : receipts.get(id);
    if (earlier)
      return earlier.text === text ? earlier.receipt : refuse(['id'], 'this id has been used for another text');
    if (this.standing >= rules) this.standing = direction.rules.filter(({ by }) => by === name).length;
    if (this.standing >= rules && !/^\s*withdraw\b.*$/i.test(text))
      refuse([], `a client may have at most ${rules} rules and events: withdraw some`);
    const deadline = processorTime() + reading;
    const speaker: Speaker = { by: name, hasTime: () => processorTime() < deadline };
    const receipt = direction.say(text, speaker);
    this.hasSpoken = true;
    this.standing += receipt.statements.length;
    if (id !== undefined) receipts.set(id, { text, receipt });
    if (receipts.size > remembered) receipts.delete(receipts.keys().next().value!);
    return receipt;
  }

  hear(answer: Answer): void {
    this.heard++;
    this.answers.push(answer);
  }

  /** Those that came after the first so many. Older ones may then be forgotten. */
  answersAfter(count: number): Answer[] {
    const fresh = this.answers.slice(Math.max(this.answers.length - (this.heard - count), 0));
    if (this.answers.length > 2 * remembered) this.answers = this.answers.slice(-remembered);
    return fresh;
  }
}

export class Sessions {
  private readonly byName = new Map<string, Session>();
  /** Those who have vanished, the earliest first, and when. */
  private readonly absent = new Map<Session, number>();

  constructor(private readonly direction: Direction) {
    direction.on('answer', (answer) => this.byName.get(answer.by!)?.hear(answer));
  }

  get speakers(): number {
    return [...this.byName.values()].filter(({ hasSentText }) => hasSentText).length;
  }

  named(name: string): Session | undefined {
    return this.byName.get(name);
  }

  join(name: string): Session {
    const session = this.byName.get(name) ?? new Session(name, this.direction);
    this.byName.set(name, session);
    this.absent.delete(session);
    session.isConnected = true;
    if (session.hasSpoken) this.direction.say('sign on', { by: name });
    return session;
  }

  /** Its crowds are released at once. Its rules wait for its return. */
  vanish(session: Session): void {
    session.isConnected = false;
    if (!session.hasSpoken) return this.forget(session);
    this.direction.say('sign off', { by: session.name });
    this.absent.set(session, performance.now());
  }

  forget(session: Session): void {
    this.byName.delete(session.name);
    this.absent.delete(session);
    if (session.hasSpoken) this.direction.say('withdraw all rules. sign off', { by: session.name });
  }

  /** Forgets those who have been away too long, and keeps the others' answers within bounds. */
  tidy(): void {
    for (const [session, since] of this.absent) {
      session.answersAfter(session.heard);
      if (performance.now() - since > 1000 * absence || this.absent.size > connections) this.forget(session);
    }
  }
}
