import { countTyping } from '../files/drafts.ts';
import { save } from '../files/keeping.ts';
import { ask } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { reporting, setView } from './view.ts';

/** Saves the open file and those that it names. */
export function saveOpen(): void {
  countTyping();
  setView(({ notice }) => (notice?.stays ? { notice: undefined } : {}));
  const { files, isLoading } = useRun.getState();
  void reporting(save(files));
  // The last edit may name a file that is not yet known to belong.
  const newcomers = (): string[] => useRun.getState().files.filter((path) => !files.includes(path));
  if (isLoading) void reporting(ask(async () => newcomers()).then(save));
}
