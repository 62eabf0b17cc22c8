// What the server remembers of a named client, so that one which is cut off can carry on where it was.
import { hash } from 'node:crypto';
import type { Answer, Direction, Receipt, Speaker } from '../../index.ts';
import { refuse } from '../../problems.ts';
import { Allowance } from './allowance.ts';
import { SERVER_LIMITS as MOST, type RequestId } from './protocol.ts';

/** Milliseconds. By the clock, a busy machine would refuse texts that are short enough. */
const processorTime = (): number => process.cpuUsage().user / 1000;

export class Session {
  isConnected = true;
  /** Milliseconds of the server's time. */
  readonly work = new Allowance(MOST.work, 1000 * MOST.share);
  /** Whether it has said anything, and so has something to release. */
  hasSpoken = false;
  /** How many answers it has had. The last of them are kept. */
  heard = 0;
  /** The start of a long text, which is read only once it is whole. */
  parts = '';
  private readonly characters = new Allowance(MOST.characterBurst, MOST.characterRate);
  private answers: Answer[] = [];
  /** How many answers have come since they were last fetched. */
  private unsent = 0;
  /** The ids of its orders that have yet to end. */
  private readonly awaited = new Set<number>();
  private readonly receipts = new Map<RequestId, { digest: string; receipt: Receipt; size: number }>();
  private receiptsSize = 0;
  private standing = 0;

  constructor(
    readonly name: string,
    private readonly direction: Direction,
  ) {}

  /** Taking over a crowd in its hello does not count. */
  get hasSentText(): boolean {
    return this.receipts.size > 0;
  }

  get isBusy(): boolean {
    return this.work.isSpent || this.characters.isSpent;
  }

  /** `at` is where the part begins in its text, so one that is sent again does no harm. */
  hold(text: string, at: number): void {
    this.parts = this.joined(text, at);
  }

  /** With `at`, the text is the last part of one. A request that is sent again gets its first receipt. */
  say(text: string, id?: RequestId, at = 0): Receipt {
    const { direction, name } = this;
    const digest = hash('sha256', `${at} ${text}`);
    const earlier = id === undefined ? undefined : this.receipts.get(id);
    const whole = earlier ? '' : this.joined(text, at);
    if (at > 0) this.parts = '';
    if (earlier)
      return earlier.digest === digest ? earlier.receipt : refuse(['id'], 'this id has been used for another text');
    if (this.standing >= MOST.rules) this.standing = direction.rules.filter(({ by }) => by === name).length;
    if (this.standing >= MOST.rules && !/^\s*withdraw\b.*$/i.test(whole))
      refuse([], `a client may have at most ${MOST.rules} rules and events: withdraw some`);
    const deadline = processorTime() + MOST.reading * (1 + Math.floor(at / MOST.part));
    const speaker: Speaker = { by: name, hasTime: () => processorTime() < deadline };
    const receipt = direction.say(whole, speaker);
    this.characters.spend(whole.length);
    this.hasSpoken = true;
    this.standing += receipt.statements.length;
    for (const statement of receipt.statements) if (statement.type === 'order') this.awaited.add(statement.id);
    if (id !== undefined) this.remember(id, digest, receipt);
    return receipt;
  }

  hear(answer: Answer): void {
    const isAwaited = (answer.type === 'done' || answer.type === 'failed') && this.awaited.delete(answer.statement);
    if (!isAwaited && ++this.unsent > MOST.answers) return;
    const message = `this step has more than ${MOST.answers} answers: of the rest, only the ends of orders are sent`;
    const isLast = !isAwaited && this.unsent === MOST.answers;
    this.heard++;
    this.answers.push(isLast ? { type: 'warning', time: answer.time, message, statement: 0, by: this.name } : answer);
  }

  /** Those that came after the first so many. Older ones may then be forgotten. */
  answersAfter(count: number): Answer[] {
    const fresh = this.answers.slice(Math.max(this.answers.length - (this.heard - count), 0));
    if (this.answers.length > 2 * MOST.remembered) this.answers = this.answers.slice(-MOST.remembered);
    this.unsent = 0;
    return fresh;
  }

  private joined(text: string, at: number): string {
    if (at > this.parts.length) refuse(['at'], `only ${this.parts.length} characters of this text have come`);
    if (at + text.length > MOST.text) refuse([], `a text may have at most ${MOST.text} characters`);
    return this.parts.slice(0, at) + text;
  }

  private remember(id: RequestId, digest: string, receipt: Receipt): void {
    const { receipts } = this;
    for (const [oldest, { size }] of receipts) {
      if (receipts.size < MOST.remembered && this.receiptsSize <= MOST.rememberedSize) break;
      receipts.delete(oldest);
      this.receiptsSize -= size;
    }
    const size = JSON.stringify(receipt).length;
    receipts.set(id, { digest, receipt, size });
    this.receiptsSize += size;
  }
}
