// Commands are saved as they were given, and read again in the world as it now is.
import { InputError } from '../../core/input/input-error.ts';
import type { Command } from '../api.ts';
import { taskOf } from '../commands.ts';
import type { Uses } from '../resources.ts';
import { tidied } from './as-written.ts';
import { goOnWith } from './orders.ts';
import { attempt, type Losses, type Returned } from './reopening.ts';
import type { SavedPerson } from './schema.ts';

/** `people` are by row. */
export function saveCommands({ minds }: Uses<'minds'>, people: SavedPerson[]): void {
  minds.all.bySlot.forEach((mind, slot) => {
    const intention = mind!.stack.find(({ task }) => task.command);
    if (!intention) return;
    const { task, step, progress } = intention;
    people[slot].command = {
      ...{ given: structuredClone(task.command) as Command, text: task.text!, step, uses: progress?.uses ?? 0 },
      ...tidied({ endsAt: progress?.endsAt, isDespiteAlarm: task.isDespiteAlarm }),
    };
  });
}

/** Call it once the bodies have been placed. */
export function openCommands(
  deps: Uses<'world' | 'population' | 'placed' | 'crowds' | 'now' | 'minds'>,
  returned: Returned,
  losses: Losses,
): void {
  for (const [agent, person] of returned) {
    if (!person.command) continue;
    const { given, text, isDespiteAlarm, ...progress } = person.command;
    const task = attempt(() => taskOf(deps, agent, given));
    const isKept =
      !(task instanceof InputError) && goOnWith(deps.minds.all.of(agent)!, { ...task, isDespiteAlarm }, progress);
    if (isKept) continue;
    const reason = task instanceof InputError ? task.problems[0].message : 'it now means something else';
    losses.add({ code: 'statement-dropped', data: { text, reason } }, agent.id);
    // What they were doing was for the command.
    person.errand = person.plan = undefined;
  }
}
