// What an import has to say, as lines of text.
import type { PlanNote } from '../import/plans/brief.ts';
import { printable } from '../report/wording.ts';

const HEADINGS = { assumed: 'Assumed', ignored: 'Ignored', 'cut off': 'Cut off', warning: 'Warning' };

export const describePlanNotes = (notes: readonly PlanNote[]): string[] =>
  Object.entries(HEADINGS).flatMap(([type, heading]) =>
    notes.filter((note) => note.type === type).map(({ message }) => `${heading}: ${printable(message)}`),
  );
