import { causeOf, sentence, type Cause, type Reason } from './causes.ts';

/** The keys that lead from the top of a document to one value. */
export type Path = readonly (string | number)[];

/** A place in the input. It has a file, line and column if it was read from a file, and a line and column alone if it
 * is in a text of rules. */
export interface Location {
  path: Path;
  file?: string;
  line?: number;
  column?: number;
}

/** Something wrong or doubtful in the input. `message` is for people, and `code` and `data` are for programs. */
export type Problem = Location & Cause & { message: string };

export function problemAt(location: Path | Partial<Location>, reason: Reason): Problem {
  const { code, data } = causeOf(reason);
  const place = Array.isArray(location) ? { path: location } : { path: [], ...location };
  return { ...place, code, data, message: sentence(reason) } as Problem;
}

export function describeProblem({ message, path, file, line, column = 1 }: Location & { message: string }): string {
  if (file !== undefined) return `${file}:${line ?? 1}:${column}: ${message}`;
  if (line !== undefined)
    return `${[...(path.length > 0 ? [path.join('.')] : []), line, column].join(':')}: ${message}`;
  return path.length > 0 ? `${path.join('.')}: ${message}` : message;
}

/** The input is at fault, and `problems` says where. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problems: readonly Problem[];

  /** A problem that is given with a message alone gets the code `invalid`. */
  constructor(problems: readonly (Problem | (Location & { message: string }))[]) {
    super(problems.map(describeProblem).join('\n'));
    this.problems = problems.map((problem) => ('code' in problem ? problem : problemAt(problem, problem.message)));
  }
}

export function refuse(location: Path | Partial<Location>, reason: Reason): never {
  throw new InputError([problemAt(location, reason)]);
}
