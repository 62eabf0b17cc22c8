import { InputError, type Problem } from '../../../index.ts';

export const refusal = (message: string): Problem[] => [...new InputError([{ path: [], message }]).problems];

export const problemsOf = (error: unknown): Problem[] =>
  error instanceof InputError ? [...error.problems] : refusal((error as Error).message);
