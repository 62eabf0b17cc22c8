// The clients that the server knows by name, present or lately vanished.
import type { Direction } from '../../index.ts';
import type { Driving } from './driving.ts';
import { SERVER_LIMITS } from './protocol.ts';
import { Session } from './session.ts';

const { absence, connections } = SERVER_LIMITS;

export class Sessions {
  private readonly byName = new Map<string, Session>();
  /** Those who have vanished, the earliest first, and when. */
  private readonly absent = new Map<Session, number>();

  constructor(
    private readonly direction: Direction,
    readonly driving: Driving,
  ) {
    direction.on('answer', (answer) => {
      const session = this.byName.get(answer.by!);
      session?.hear(answer);
      if (session?.isConnected === false) session.answersAfter(session.heard);
    });
  }

  get speakers(): number {
    return [...this.byName.values()].filter(({ hasSentText, name }) => hasSentText || this.driving.has(name)).length;
  }

  /** Characters. */
  get partsHeld(): number {
    return [...this.byName.values()].reduce((sum, { parts }) => sum + parts.length, 0);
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

  /** Its crowds are released at once. Its rules and its bodies wait for its return. */
  vanish(session: Session): void {
    session.isConnected = false;
    if (!session.hasSpoken && !this.driving.has(session.name)) return this.forget(session);
    if (session.hasSpoken) this.direction.say('sign off', { by: session.name });
    this.absent.set(session, performance.now());
  }

  forget(session: Session): void {
    this.byName.delete(session.name);
    this.driving.forget(session.name);
    this.absent.delete(session);
    if (session.hasSpoken) this.direction.say('withdraw all rules. sign off', { by: session.name });
  }

  /** Forgets those who have been away too long. */
  tidy(): void {
    for (const [session, since] of this.absent) {
      if (performance.now() - since > 1000 * absence || this.absent.size > connections) this.forget(session);
    }
  }
}
