// What everyone has spent their time on, as far as the run has been.
import type { SimulationEvent } from '../../../index.ts';
import { noteSpells, OUT, type Spell } from '../../../report.ts';

const [MOST_PEOPLE, MOST_SPELLS] = [100_000, 1000];

export class Diaries {
  private readonly all = new Map<number, Spell[]>();

  note(event: SimulationEvent): void {
    const { all } = this;
    const { type, agent, time } = event;
    if (type === 'enter' && !event.returning) all.set(agent, time > 1 ? [{ from: 0, what: OUT }] : []);
    noteSpells(event, (id) => all.get(id), MOST_SPELLS);
    if (type === 'leave' && all.size > MOST_PEOPLE) all.delete(agent);
  }

  of(id: number): Spell[] | undefined {
    return this.all.get(id);
  }

  forgetAfter(time: number): void {
    for (const [id, spells] of this.all) {
      const begun = spells.filter(({ from }) => from <= time);
      for (const spell of begun) if (spell.to! > time) delete spell.to;
      this.all.set(id, begun);
    }
  }
}
