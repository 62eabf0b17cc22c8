// Minds as plain data, in which a task that many share stands once.
import { remembering } from '../core/numeric/maps.ts';
import type { Task } from './goal.ts';
import { mindWith, type Intention, type Mind } from './mind.ts';

export interface SavedMind extends Omit<Mind, 'stack'> {
  /** Each `task` is an index into `tasks`. */
  stack: (Omit<Intention, 'task'> & { task: number })[];
}

export interface PackedMinds {
  tasks: Task[];
  /** By row. */
  rows: SavedMind[];
}

export function packMinds(minds: readonly Mind[]): PackedMinds {
  const tasks: Task[] = [];
  // Tasks that are alike get one number, so that it makes no difference which of them were one object.
  const numberOfText = remembering((text: string) => tasks.push(JSON.parse(text) as Task) - 1);
  const numberOf = remembering((task: Task) => numberOfText(JSON.stringify(task)));
  const rows = minds.map((mind) => ({
    ...mind,
    stack: mind.stack.map((each) => ({ ...each, task: numberOf(each.task) })),
  }));
  return { tasks, rows };
}

export const unpackMinds = ({ tasks, rows }: PackedMinds): Mind[] =>
  rows.map((row) => ({
    ...mindWith([]),
    ...row,
    stack: row.stack.map(({ task, step, progress }) => ({ task: tasks[task], step, progress })),
  }));
