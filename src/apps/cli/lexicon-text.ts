// What `lexicon` prints for people.
import { listed, type ListedSense, type PickedSense, type ReadNames, type Synset } from '../../commands.ts';
import { problemAt } from '../../problems.ts';
import { counted, figure, printable } from '../../report.ts';
import { describeWarning } from './terminal.ts';

const MOST_ACTIONS = 6;
const GLOSS_LENGTH = 64;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

const shortGloss = ({ gloss }: Synset): string =>
  gloss.length <= GLOSS_LENGTH ? gloss : `${gloss.slice(0, GLOSS_LENGTH - 1).replace(/\W+\w*$/, '')}…`;

type Sense = PickedSense['alternatives'][number];

/** The likeliest first. */
export const sensesOf = ({ synset, confidence, alternatives }: PickedSense): Sense[] =>
  synset ? [{ synset, confidence }, ...alternatives] : [];

export const describeSense = ({ synset, confidence }: Sense): string =>
  `${percent(confidence).padStart(4)} ${synset.name}: ${shortGloss(synset)}`;

function treeLines({ nodes, labels }: ReadNames): string[] {
  const lastChild = new Map(nodes.map(({ synset, parent }) => [parent, synset]));
  const indents = new Map<string | null, string>();
  return nodes.map(({ synset, parent }) => {
    const [twig, trunk] =
      parent === null ? ['', ''] : lastChild.get(parent) === synset ? ['└─ ', '   '] : ['├─ ', '│  '];
    const indent = indents.get(parent) ?? '';
    indents.set(synset, indent + trunk);
    return `${indent}${twig}${synset}${labels.has(synset) ? `  ← ${labels.get(synset)}` : ''}`;
  });
}

function tableLines(findings: ListedSense[]): string[] {
  const rows = findings.map(({ name, synset, confidence, module }) => {
    return [
      printable(name),
      synset?.name ?? 'unknown',
      synset ? percent(confidence) : '',
      listed(module?.actions ?? [], MOST_ACTIONS),
    ];
  });
  rows.unshift(['Name', 'Sense', 'Sure', 'Actions']);
  const [names, senses] = [0, 1].map((column) =>
    rows.reduce((most, row) => Math.max(most, Math.min(row[column].length, 40)), 0),
  );
  return rows.map(([name, sense, sure, actions]) =>
    `${name.padEnd(names)}  ${sense.padEnd(senses)}  ${sure.padStart(4)}  ${actions}`.trimEnd(),
  );
}

function warningLines(file: string, finding: ListedSense): string[] {
  const { name, synset, hint, line } = finding;
  const said = synset ? `"${name}" is doubtful` : `unknown name "${name}"${hint}`;
  return [
    describeWarning(problemAt({ file, line }, said)),
    ...sensesOf(finding)
      .slice(0, 3)
      .map((sense) => `  ${describeSense(sense)}`),
  ];
}

export function describeLexicon(file: string, read: ReadNames): string[] {
  const { findings } = read;
  const doubts = findings.filter(({ doubtful }) => doubtful);
  const unknown = doubts.filter(({ synset }) => !synset).length;
  const advice =
    'Settle a name with keywords ("bar : drinks"), with a sense ("bar : barroom.n.01"), or by answering in a terminal.';
  const blocks = [
    tableLines(findings),
    treeLines(read),
    [...doubts.flatMap((finding) => warningLines(file, finding)), ...(doubts.length > 0 ? [advice] : [])],
  ];
  return [
    ...blocks.flatMap((block) => (block.length > 0 ? [...block, ''] : [])),
    `${counted(findings.length, 'name')}: ${figure(doubts.length - unknown)} doubtful, ${figure(unknown)} unknown`,
  ];
}
