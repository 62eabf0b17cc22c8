import { writeFileSync } from 'node:fs';
import writeAtomically from 'write-file-atomic';

type Content = string | Uint8Array;

/**
 * Replaces files whole, and none until all have been written aside. The library writes only once, and would put in
 * place as much as a full disk had room for. So its temporary file is filled here, by a call that writes everything or
 * throws.
 */
export function writeTogether([first, ...others]: [file: string, content: Content][], fsync = true): void {
  const [file, content] = first;
  const tmpfileCreated = (aside: string): void => {
    writeFileSync(aside, content);
    if (others.length > 0) writeTogether(others, fsync);
  };
  try {
    writeAtomically.sync(file, '', { fsync, tmpfileCreated });
  } catch (error) {
    // The temporary name would mean nothing to the user.
    const fault = error as NodeJS.ErrnoException;
    if (!others.some(([other]) => other === fault.path)) fault.path = file;
    throw fault;
  }
}

export const writeWhole = (file: string, content: Content, { fsync = true } = {}): void =>
  writeTogether([[file, content]], fsync);
