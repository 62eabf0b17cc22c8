// Who controls whom. A crowd, or a person picked out of one, has one controller at a time.
import type { Agent } from '../agents/population.ts';
import type { Whom } from './condition.ts';
import { holderOfCrowd, type Holder, type WorkingMemory } from './working-memory.ts';

export interface SavedControllers {
  claims: [Holder, controller: string][];
  away: string[];
}

export class Controllers {
  private claims = new Map<Holder, string>();
  /** Those who have signed off. Their rules wait for them. */
  private away = new Set<string>();

  constructor(private readonly memory: WorkingMemory) {}

  ofCrowd(crowd: number): string | undefined {
    return this.claims.get(holderOfCrowd(crowd));
  }

  ofPerson(id: number): string | undefined {
    const agent = this.memory.agent(id);
    return agent && (this.claims.get(id) ?? this.ofCrowd(agent.crowd));
  }

  isAway(by: string | undefined): boolean {
    return by !== undefined && this.away.has(by);
  }

  /** The scenario and the program that runs it have no name, and may order anyone. */
  mayOrder(by: string | undefined, { id, crowd }: Agent): boolean {
    return by === undefined || (this.claims.get(id) ?? this.ofCrowd(crowd) ?? by) === by;
  }

  /** The other controller who has these people, if there is one. */
  rivalFor(by: string | undefined, who: Whom): string | undefined {
    const crowd = this.memory.agent(who.id ?? 0)?.crowd;
    const holders = [...this.holdersOf(who), ...(crowd === undefined ? [] : [holderOfCrowd(crowd)])];
    return by === undefined
      ? undefined
      : holders.map((holder) => this.claims.get(holder)).find((other) => other !== undefined && other !== by);
  }

  claim(by: string | undefined, who: Whom): void {
    if (by !== undefined && !this.rivalFor(by, who))
      for (const holder of this.holdersOf(who)) this.claims.set(holder, by);
  }

  yield(by: string | undefined, who: Whom): void {
    for (const holder of this.holdersOf(who))
      if (by === undefined || this.claims.get(holder) === by) this.claims.delete(holder);
  }

  /** With `isGone`, nothing is kept for its return. */
  signOff(by: string, isGone: boolean): void {
    for (const [holder, other] of this.claims) if (other === by) this.claims.delete(holder);
    this.away[isGone ? 'delete' : 'add'](by);
  }

  /** Returns whether it had been away. */
  signOn(by: string): boolean {
    return this.away.delete(by);
  }

  save(): SavedControllers {
    return { claims: [...this.claims], away: [...this.away] };
  }

  restore({ claims, away }: SavedControllers): void {
    [this.claims, this.away] = [new Map(claims), new Set(away)];
  }

  private holdersOf({ crowds = [], id }: Whom): Holder[] {
    return id === undefined ? this.memory.crowdsOf({ crowds }).map(holderOfCrowd) : [id];
  }
}
