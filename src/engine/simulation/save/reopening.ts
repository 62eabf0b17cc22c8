// What the parts of a save share while they are opened.
import type { Agent } from '../../agents/population.ts';
import type { Cause } from '../../core/input/causes.ts';
import { InputError, problemAt, type Problem } from '../../core/input/input-error.ts';
import type { SavedPerson } from './schema.ts';

/** Each of those who are back in the world, with what was saved of them, in the order of their ids. */
export type Returned = [Agent, SavedPerson][];

type LossCode =
  'crowd-gone' | 'object-gone' | 'service-gone' | 'statement-dropped' | 'people-moved' | 'measure-restarted';

type Loss = { [Code in LossCode]: { code: Code; data: Omit<Cause<Code>['data'], 'people'> } }[LossCode];

/** What could not be carried over, each once, with the people whom it concerns. */
export class Losses {
  private readonly all = new Map<string, Loss & { people: Set<number> }>();

  add(loss: Loss, person?: number): void {
    const key = JSON.stringify(loss);
    if (!this.all.has(key)) this.all.set(key, { ...loss, people: new Set() });
    if (person !== undefined) this.all.get(key)!.people.add(person);
  }

  get problems(): Problem[] {
    return Array.from(this.all.values(), ({ code, data, people }) =>
      problemAt([], { code, data: { ...data, people: [...people].sort((a, b) => a - b) } } as Cause),
    );
  }
}

/** The result, or the error if the scenario as it now is refuses the attempt. */
export function attempt<T>(action: () => T): T | InputError {
  try {
    return action();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
