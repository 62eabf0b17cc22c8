import type { Agent, Population } from './population.ts';

/** A column of records: one for each agent or none, kept in step with the population's rows. */
export class PerAgent<T> {
  readonly bySlot: (T | undefined)[];

  constructor(private readonly population: Population) {
    this.bySlot = population.addList();
  }

  of({ slot }: Agent): T | undefined {
    return this.bySlot[slot];
  }

  ofId(id: number): T | undefined {
    return this.bySlot[this.population.byId.get(id)?.slot ?? -1];
  }

  set({ slot }: Agent, record: T | undefined): void {
    this.bySlot[slot] = record;
  }

  entries(): [Agent, T][] {
    return this.population.agents.flatMap((agent) => {
      const record = this.of(agent);
      return record === undefined ? [] : [[agent, record] as [Agent, T]];
    });
  }

  save(): (T | null)[] {
    return this.bySlot.map((record) => record ?? null);
  }

  restore(saved: readonly (T | null)[]): void {
    saved.forEach((record, slot) => (this.bySlot[slot] = record ?? undefined));
  }
}
