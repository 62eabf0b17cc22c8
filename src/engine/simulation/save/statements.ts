// Rules, events and orders are saved as the sentences that they were, and read again in the world as it now is.
import { InputError } from '../../core/input/input-error.ts';
import { addTo } from '../../core/numeric/maps.ts';
import { NEVER } from '../../core/numeric/portable-math.ts';
import { overlap } from '../../direction/condition.ts';
import type { Background, Reader, Reading } from '../../direction/language.ts';
import { factsTestedBy, statedKey, type Statement } from '../../direction/statement.ts';
import { tidied } from './as-written.ts';
import { attempt } from './reopening.ts';
import type { SavedDirection, SavedStatement } from './schema.ts';

const subjectOf = ({ actions }: Reading): string | undefined => actions.find(({ who }) => who)?.who!.name;

export function savedStatement(statement: Statement): SavedStatement {
  const { id, kind, name, text, by, priority, at, until } = statement;
  return tidied({ id, kind, name, text, subject: subjectOf(statement), by, priority, at, until });
}

/** A sentence whose label said whom it was for needs that label again. */
function readAgain({ text, subject }: SavedStatement, reader: Reader, background: Background): Reading[] | InputError {
  const [plain, labelled] = [text, `${subject}: ${text}`].map(
    (sentence) => () =>
      attempt(() =>
        reader
          .read(sentence, background)
          .sentences.flatMap(({ meanings }) => meanings.filter((each) => 'actions' in each)),
      ),
  );
  const fits = (read: Reading[] | InputError): boolean =>
    !(read instanceof InputError) && read.some((reading) => subjectOf(reading) === subject);
  const first = plain();
  const second = fits(first) || subject === undefined ? first : labelled();
  return fits(second) ? second : first;
}

/** Whether a phrase is a fact depends on what other sentences test, so all are read twice. */
function readAll(
  said: SavedStatement[],
  fresh: Statement[],
  stated: string[],
  reader: Reader,
  now: number,
): Map<number, Reading[] | InputError> {
  const tested = new Map<string, ReturnType<typeof factsTestedBy>>();
  const known = new Set(stated);
  const background: Background = {
    now,
    isChecking: false,
    isTested: (key, of) => !!tested.get(key)?.some((fact) => overlap(fact.of, of)),
    isStated: (key, isPersonal) => known.has(statedKey(key, isPersonal)),
    hasLabel: () => false,
  };
  const drafts = said.flatMap<Reading | InputError>((statement) => readAgain(statement, reader, background));
  for (const reading of [...fresh, ...drafts])
    for (const fact of reading instanceof InputError ? [] : factsTestedBy(reading)) addTo(tested, fact.key, fact);
  return new Map(said.map((statement) => [statement.id, readAgain(statement, reader, background)]));
}

export interface ReadStatements {
  /** By the saved id. A string says why one has been dropped. */
  kept: Map<number, Statement | string>;
  /** Those that an edit has added to the scenario, with new ids. */
  added: Statement[];
}

/** `fresh` are the scenario's own statements, as they stand at its start. */
export function openStatements(saved: SavedDirection, fresh: Statement[], reader: Reader, now: number): ReadStatements {
  const written = new Map(saved.written ?? fresh.map(({ id, text }) => [id, text]));
  const isWritten = ({ id, text }: SavedStatement): boolean => written.get(id) === text;
  const freshByText = new Map<string, Statement[]>();
  for (const statement of fresh) addTo(freshByText, statement.text, statement);
  const read = readAll(
    saved.statements.filter((each) => !isWritten(each)),
    fresh,
    saved.stated,
    reader,
    now,
  );
  const orderTexts = new Map(saved.orders.map(({ statement, text }) => [statement, text]));

  // One sentence may be several statements, as with "otherwise". They are taken in turn.
  const turns = new Map<string, number>();
  const kept = saved.statements
    .toSorted((a, b) => a.id - b.id)
    .map((statement): [number, Statement | string] => {
      const { id, name, text, by, at, until, priority, isSpent } = statement;
      const readings = read.get(id) ?? freshByText.get(text);
      if (!readings) return [id, 'the scenario no longer has it'];
      if (readings instanceof InputError) return [id, readings.problems[0].message];
      const key = JSON.stringify([read.has(id) && name, text, by]);
      const turn = turns.get(key) ?? 0;
      turns.set(key, turn + 1);
      const hasGiven = ({ actions }: Reading): boolean =>
        !!orderTexts.get(id)?.endsWith(actions.flatMap((action) => action.text || []).join('; '));
      const same = saved.written ? undefined : readings.find((reading) => 'id' in reading && reading.id === id);
      const reading = same ?? (isSpent ? readings.find(hasGiven) : undefined) ?? readings[turn % readings.length];
      if (!reading || (reading.kind === 'rule') !== (statement.kind === 'rule'))
        return [id, 'it now means something else'];
      // Without its crowd, an order would be taken for a fact about the world.
      if (statement.subject !== undefined && subjectOf(reading) === undefined)
        return [id, `"${statement.subject}" is gone`];
      return [id, { ...reading, id, name, by, at, until, ...(read.has(id) && { priority }) }];
    });

  const earlier = new Set(written.values());
  const added = fresh
    .filter(({ text }) => !earlier.has(text))
    .flatMap((statement, i) => {
      const { kind, name, every = NEVER, until = NEVER } = statement;
      const id = saved.nextStatement + i;
      const missed = kind === 'event' ? Math.max(Math.ceil((now - statement.at!) / every - 1e-9 / every), 0) : 0;
      const at = missed > 0 ? statement.at! + missed * every : statement.at;
      if (at! >= Math.min(until + 1e-6, NEVER)) return [];
      return { ...statement, id, at, name: /^(rule|event|order) \d+$/.test(name) ? `${kind} ${id}` : name };
    });
  return { kept: new Map(kept), added };
}
