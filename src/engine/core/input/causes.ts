// Why input is refused or doubted: a code with its data, and the sentence that says so to a person.
// Programs branch on the code and the data. Only `sentence` knows the wording. docs/reference lists the codes.

interface UnknownName {
  /** What sort of thing was looked for: `key`, `floor`, `service`. */
  what: string;
  name: string;
  /** The known name that was probably meant. */
  nearest?: string;
  /** All the known names, if they are few and none is near. */
  choices?: string[];
}

/** Of something that a save holds and its scenario no longer allows: the ids of the people whom that concerns. */
interface Concerning {
  people: number[];
}

const replanning = ({ length }: number[]): string => (length > 0 ? `, so ${length} who were to use it plan again` : '');

export const hint = (nearest: string | undefined): string =>
  nearest === undefined ? '' : `; did you mean "${nearest}"?`;

const unknown = ({ what, name, nearest, choices }: UnknownName): string =>
  `unknown ${what} "${name}"${choices ? `; expected one of: ${choices.join(', ')}` : hint(nearest)}`;

const SENTENCES = {
  /** A cause that no program needs to tell from others has its sentence as its data. */
  invalid: ({ text }: { text: string }) => text,

  'unknown-key': unknown,
  'unknown-name': unknown,
  'repeated-key': ({ key }: { key: string }) => `"${key}" is given twice`,
  'unusable-key': ({ key }: { key: string }) => `"${key}" cannot be a name`,
  'missing-key': ({ key }: { key: string }) => `"${key}" is missing`,
  'wrong-type': ({ expected }: { expected: string[] }) => `expected ${expected.join(' or ')}`,
  'too-small': ({ value, least }: { value: number | string; least: number }) =>
    `${value} is too small: the least is ${least}`,
  'too-large': ({ value, most }: { value: number | string; most: number }) =>
    `${value} is too large: the most is ${most}`,
  'later-format': ({ known }: { known: number }) =>
    `this version of Throngway reads format ${known}; update it to read this`,
  'damaged-snapshot': ({ how }: { how: string }) => `this snapshot is damaged: ${how}`,
  'bad-stairs': ({ name, fault }: { name: string; fault: string }) => `"${name}" ${fault}`,
  'off-the-ground': ({ name }: { name: string }) => `"${name}" lies on no ground`,
  'changed-scenario': () => 'this is not the scenario that the snapshot was saved with',

  'crowd-gone': ({ name, people }: Concerning & { name: string }) =>
    `the crowd "${name}" is gone, and ${people.length} of its people with it`,
  'object-gone': ({ name, people }: Concerning & { name: string; handle: number }) =>
    `"${name}" is gone${replanning(people)}`,
  'service-gone': ({ name, service, people }: Concerning & { name: string; handle: number; service: string }) =>
    `"${name}" no longer offers "${service}"${replanning(people)}`,
  'statement-dropped': ({ text, reason }: Concerning & { text: string; reason: string }) =>
    `"${text}" is dropped: ${reason}`,
  'people-moved': ({ people }: Concerning) => `${people.length} stood where there is now no floor, and have been moved`,
  'measure-restarted': ({ name }: Concerning & { name: string }) =>
    `"${name}" has another shape, and measures from now`,

  'unserved-ambition': ({ ambition, want, needsExit }: { ambition: string; want: string; needsExit: boolean }) =>
    `nothing in the world can serve the ambition "${ambition}": ${needsExit ? 'it has no exit' : `no service brings about ${want}`}`,
  'unset-attribute': ({ name, nearest }: { name: string; nearest?: string }) =>
    `the attribute "${name}" is read and never set, so it is always 0 or false${hint(nearest)}`,
  'unused-label': ({ name, nearest }: { name: string; nearest?: string }) =>
    `nothing ever has the label "${name}"${hint(nearest)}`,
  'unreachable-object': ({ name }: { name: string }) => `nobody can reach "${name}"`,
  'raised-floor': ({ name, over, elevation }: { name: string; over: string; elevation: number }) =>
    `the floor "${name}" leaves no headroom over "${over}", so it was raised to ${elevation} m; give it its elevation`,
  'narrowed-stairs': ({ name, other, width }: { name: string; other: string; width: number }) =>
    `"${name}" runs into "${other}", so they were set side by side and it is ${width} m wide`,
  'crossed-stairs': ({ name, other }: { name: string; other: string }) =>
    `"${name}" crosses "${other}", so people go along it in files and pass through those on the other`,
  'blocked-stairs': ({ name, floor }: { name: string; floor: string }) =>
    `"${name}" has no room to step off onto the floor "${floor}", so it is left out`,
  'inert-object': ({ name }: { name: string }) => `"${name}" has no kind and offers nothing`,
  'unknown-engine': (data: UnknownName) => `${unknown(data)} (a program can supply its own)`,
  'profile-names-object': ({ name }: { name: string }) =>
    `a profile should name nothing in any world, and this names "${name}"`,
  'sign-to-nothing': (data: UnknownName & { sign: string }) => `"${data.sign}" points to an ${unknown(data)}`,
  'nothing-has-a-look': ({ crowd }: { crowd: string }) =>
    `"${crowd}" know by shapes, and nothing in the world has a look`,
};

type Sentences = typeof SENTENCES;

type DataOf<Sentence> = Sentence extends (data: infer Data) => string ? Data & object : never;

export type Code = keyof Sentences;

export type Cause<Of extends Code = Code> = { [Each in Of]: { code: Each; data: DataOf<Sentences[Each]> } }[Of];

/** What the functions that refuse take. A bare sentence has the code `invalid`. */
export type Reason = Cause | string;

export const causeOf = (reason: Reason): Cause =>
  typeof reason === 'string' ? { code: 'invalid', data: { text: reason } } : reason;

export const sentence = (reason: Reason): string =>
  typeof reason === 'string' ? reason : SENTENCES[reason.code](reason.data as never);

/** For what a later release has stored. */
export const laterFormat = (known: number): Cause => ({ code: 'later-format', data: { known } });
