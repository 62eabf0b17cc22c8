// Reads a value by a schema, and puts the schema's complaints in the user's terms.
import { en } from 'zod/locales';
import type * as z from 'zod/mini';
import type { Cause, Reason } from './causes.ts';
import { InputError, problemAt, type Path, type Problem } from './input-error.ts';

const TYPE_NAMES: Record<string, string> = {
  object: 'keys and values',
  record: 'keys and values',
  array: 'a list',
  tuple: 'a list',
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
};

type Issue = z.core.$ZodIssue;

/** The complaint of a form that the user plainly did not mean, which is never shown. */
export const OTHER_FORM: Cause = { code: 'invalid', data: { text: 'not this form' } };

/** Our own checks put their cause in an issue's `params`. Zod's have only a sentence. */
export const causeIn = (issue: Issue): Reason =>
  (issue.code === 'custom' && (issue.params as Cause | undefined)) || issue.message;

const formsOf = (issue: z.core.$ZodIssueInvalidUnion): Issue[][] =>
  issue.errors.filter(([first]) => causeIn(first) !== OTHER_FORM);

/** The types that an issue asks for, if its only complaint is that the value has none of them. */
function wantedTypes(issue: Issue): string[] | undefined {
  if (issue.path.length > 0) return undefined;
  if (issue.code === 'invalid_type') return [TYPE_NAMES[issue.expected] ?? issue.expected];
  if (issue.code !== 'invalid_union') return undefined;
  const options = formsOf(issue).map(([first]) => wantedTypes(first));
  return options.every((types) => types !== undefined) ? [...new Set(options.flat())] : undefined;
}

function problemsOf(issue: Issue, base: Path): Problem[] {
  const path = [...base, ...(issue.path as Path)];
  const types = wantedTypes({ ...issue, path: [] });
  if (types) {
    const key = path.at(-1);
    if (issue.input === undefined && typeof key === 'string')
      return [problemAt(path, { code: 'missing-key', data: { key } })];
    return [problemAt(path, { code: 'wrong-type', data: { expected: types } })];
  }
  if (issue.code !== 'invalid_union') return [problemAt(path, causeIn(issue))];
  // The user meant the form that has the right type and the fewest faults.
  const forms = formsOf(issue).filter(([first]) => !wantedTypes(first));
  const meant = forms.reduce((best, form) => (form.length < best.length ? form : best));
  return meant.flatMap((inner) => problemsOf(inner, path));
}

const inEnglish = en().localeError;

/** Validates and normalises a value, or throws an `InputError` with the path of each fault. */
export function parse<S extends z.ZodMiniType>(schema: S, value: unknown, path: Path = []): z.output<S> {
  const result = schema.safeParse(value, { reportInput: true, error: inEnglish });
  if (result.success) return result.data;
  throw new InputError(result.error.issues.slice(0, 20).flatMap((issue) => problemsOf(issue, path)));
}
