// It says "Saved" only when nothing is left that the files lack.
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { counted } from '../../../report.ts';
import { shelf } from '../files/keeping.ts';
import { useWorkspace } from '../files/workspace.ts';
import { isAttached, useRun } from '../run/state.ts';
import { keepChanges, unkeptChanges } from '../watch/keeping-changes.ts';
import { saveElsewhere, saveOpen, unsavedElsewhere, unsavedHere } from './saving.ts';
import { reporting } from './view.ts';

/** The next thing to do. */
function offer(): { label: string; title: string; act(): void } | undefined {
  const [changes, others] = [unkeptChanges(), unsavedElsewhere()];
  if (unsavedHere().length > 0) return { label: 'Save', title: `Save in ${shelf.name} (Ctrl+S)`, act: saveOpen };
  if (changes.length > 0) {
    const title = `Write the changes to the run into the scenario, and save it: ${changes.map(({ act }) => act.label).join(', ')}`;
    return {
      label: `Keep ${counted(changes.length, 'change')}`,
      title,
      act: () => void reporting(keepChanges(changes).then(saveOpen)),
    };
  }
  if (others.length === 0) return undefined;
  return {
    label: `Save ${counted(others.length, 'other file')}`,
    title: `Save ${others.join(', ')}`,
    act: saveElsewhere,
  };
}

export function SaveButton(): ReactNode {
  useWorkspace();
  useRun(
    useShallow(({ files, frame, dropped, attachment }) => [
      files,
      frame?.acts.length,
      frame?.acts.at(-1)?.time,
      dropped,
      attachment,
    ]),
  );
  const next = offer();
  return (
    <button
      className={`save ${next ? 'primary' : ''}`}
      title={next?.title}
      disabled={isAttached()}
      onClick={next?.act ?? saveOpen}
    >
      {!next && <Check />} {next?.label ?? 'Saved'}
    </button>
  );
}
