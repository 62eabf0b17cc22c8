// What the system's refusals mean, in plain words.
const IN_THE_WAY = 'a file is in the way of a folder';
const NOT_ALLOWED = 'permission was denied';
const NO_ROOM = 'there is no room left on the disk';

/** The path that the user gave cannot serve, so it is bad input. */
const BAD_PATHS = new Map([
  ['ENOTDIR', IN_THE_WAY],
  ['EEXIST', IN_THE_WAY],
  ['EISDIR', 'a folder is in the way of a file'],
  ['ENAMETOOLONG', 'the name is too long'],
  ['ELOOP', 'its links lead round in a circle'],
]);

/** The same command could succeed another time. */
const CIRCUMSTANCES = new Map([
  ['ENOSPC', NO_ROOM],
  ['SQLITE_FULL', NO_ROOM],
  ['SQLITE_IOERR_WRITE', 'the disk has refused it, and may be full'],
  ['EDQUOT', 'your share of the disk is used up'],
  ['EFBIG', 'a file has grown larger than this disk or system allows'],
  ['EROFS', 'the disk is read-only'],
  ['EACCES', NOT_ALLOWED],
  ['EPERM', NOT_ALLOWED],
  ['EADDRINUSE', 'it is in use; choose another --port, or 0 for any'],
]);

export const isBadPath = (error: unknown): boolean => BAD_PATHS.has((error as NodeJS.ErrnoException)?.code ?? '');

export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = '', syscall = 'write', path, port } = error as NodeJS.ErrnoException & { port?: number };
  // Node gives this for a read-only disk too, when it makes folders recursively.
  if (code === 'ENOENT' && syscall === 'mkdir') return `"${path}" cannot be used: no folder can be made there`;
  const cause = BAD_PATHS.get(code) ?? CIRCUMSTANCES.get(code);
  if (!cause) return error.message;
  if (syscall === 'listen') return `port ${port} cannot be used: ${cause}`;
  const what = path === undefined ? 'the output' : `"${path}"`;
  if (syscall === 'write' || syscall === 'fsync') return `${what} cannot be written: ${cause}`;
  return path === undefined ? error.message : `${what} cannot be used: ${cause}`;
}
