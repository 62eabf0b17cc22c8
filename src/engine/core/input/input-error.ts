/** The keys that lead from the top of a document to one value. */
export type Path = readonly (string | number)[];

/** Something wrong or doubtful in the input. It has a file, line and column if it was read from a file,
 * and a line and column alone if it is in a text of rules. */
export interface Problem {
  message: string;
  path: Path;
  file?: string;
  line?: number;
  column?: number;
}

export function describeProblem({ message, path, file, line, column = 1 }: Problem): string {
  if (file !== undefined) return `${file}:${line ?? 1}:${column}: ${message}`;
  if (line !== undefined)
    return `${[...(path.length > 0 ? [path.join('.')] : []), line, column].join(':')}: ${message}`;
  return path.length > 0 ? `${path.join('.')}: ${message}` : message;
}

/** The input is at fault, and `problems` says where. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  constructor(problems: readonly Problem[]) {
    super(problems.map(describeProblem).join('\n'));
    this.problems = problems;
  }
}

export function refuse(path: Path, message: string): never {
  throw new InputError([{ path, message }]);
}

/** The complaint about what a later release has stored. */
export const laterFormat = (known: number): string =>
  `this version of Throngway reads format ${known}; update it to read this`;
