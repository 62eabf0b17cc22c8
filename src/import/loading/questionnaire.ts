// Answers to the Self-Consciousness Scale of Fenigstein, Scheier and Buss (1975), a row for each respondent.
import { HIGHEST_SCORES, isCsvPath } from '../../engine/agents/scores.ts';
import { numberIn, readSheet, refuseLine } from './csv.ts';
import type { Files } from './files.ts';
import type { Place } from './source.ts';
import { entryOf, type Tree } from './tree.ts';

const TOTALS = ['private', 'public', 'anxiety'];
const HEADINGS = [/^private(sc|selfconsciousness)?$/, /^public(sc|selfconsciousness)?$/, /^((social)?anxiety|sa)$/];

/** The items of each scale, and those that are scored in reverse. */
const ITEMS = [
  [1, 3, 5, 7, 9, 13, 15, 18, 20, 22],
  [2, 6, 11, 14, 17, 19, 21],
  [4, 8, 10, 12, 16, 23],
];
const REVERSED = [3, 9, 12];
const ALL_ITEMS = Array.from(ITEMS.flat(), (_, i) => `item ${i + 1}`);

const EXPECTED = 'the totals private, public and anxiety, or the items Q1 to Q23';

function columnOf(key: string): string | undefined {
  const item = /^(?:q|question|item|scs)(\d+)$/.exec(key);
  const scale = key.replace(/(score|total)$/, '');
  return item ? ALL_ITEMS[Number(item[1]) - 1] : TOTALS[HEADINGS.findIndex((heading) => heading.test(scale))];
}

/** Each respondent's private, public and anxiety totals. */
function readQuestionnaire(files: Files, file: string, namedAt: Place): number[][] {
  const sheet = readSheet(files, file, columnOf, EXPECTED, namedAt);
  const [lacksTotals, lacksItems] = [TOTALS, ALL_ITEMS].map((all) => all.filter((one) => !sheet.columns.includes(one)));
  if (lacksTotals.length === 0)
    return sheet.rows.map((row) => TOTALS.map((scale, i) => numberIn(sheet, row, scale, 0, HIGHEST_SCORES[i])));
  const lacking = lacksTotals.length < TOTALS.length ? lacksTotals : lacksItems;
  if (lacksItems.length > 0) refuseLine(file, sheet.line, `there is no column for ${lacking[0]}; expected ${EXPECTED}`);
  return sheet.rows.map((row) =>
    ITEMS.map((items) =>
      items.reduce((total, item) => {
        const answer = numberIn(sheet, row, ALL_ITEMS[item - 1], 0, 4);
        return total + (REVERSED.includes(item) ? 4 - answer : answer);
      }, 0),
    ),
  );
}

const entriesOf = (tree: Tree | undefined): Tree[] => (tree?.content instanceof Map ? [...tree.content.values()] : []);

/** Puts its rows in place of each file that a profile or one of its demographics names as `scores`. */
export function includeScores(files: Files, profile: Tree | undefined, fileNamedBy: (tree: Tree) => string): void {
  const demographics = entriesOf(entryOf(profile, 'slices')).flatMap((slice) =>
    entriesOf(entryOf(slice, 'demographics')),
  );
  for (const character of [profile, entryOf(profile, 'default'), ...demographics]) {
    const scores = entryOf(character, 'scores');
    if (!scores || !isCsvPath(scores.content)) continue;
    const placed = (content: Tree['content']): Tree => ({ source: scores.source, offset: scores.offset, content });
    scores.content = readQuestionnaire(files, fileNamedBy(scores), scores).map((row) => placed(row.map(placed)));
  }
}
