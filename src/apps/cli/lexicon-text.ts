// What `lexicon` prints for people.
import type { SemanticModule } from '../../lexicon/meaning/module.ts';
import type { HierarchyNode } from '../../lexicon/words/hierarchy.ts';
import type { PickedSense } from '../../lexicon/words/senses.ts';
import type { Synset } from '../../lexicon/words/wordnet.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { listed } from '../../import/plans/brief.ts';
import { counted, figure } from '../../report/wording.ts';
import { describeWarning, printable } from './terminal.ts';
import { problemAt } from '../../engine/core/input/input-error.ts';

export interface Finding extends PickedSense {
  line: number;
  /** An unknown name has none. */
  module?: SemanticModule;
}

const MOST_NAMES_AT_A_NODE = 3;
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

/** The objects' names under each synset's name. */
export function labelsOf(findings: Finding[]): Map<string, string> {
  const names = new Map<string, string[]>();
  for (const { name, synset, doubtful } of findings) {
    if (synset) addTo(names, synset.name, printable(doubtful ? `${name} (?)` : name));
  }
  return new Map([...names].map(([synset, all]) => [synset, listed(all, MOST_NAMES_AT_A_NODE)]));
}

function treeLines(nodes: HierarchyNode[], labels: Map<string, string>): string[] {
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

function tableLines(findings: Finding[]): string[] {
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

function warningLines(file: string, finding: Finding): string[] {
  const { name, synset, hint, line } = finding;
  const said = synset ? `"${name}" is doubtful` : `unknown name "${name}"${hint}`;
  return [
    describeWarning(problemAt({ file, line }, said)),
    ...sensesOf(finding)
      .slice(0, 3)
      .map((sense) => `  ${describeSense(sense)}`),
  ];
}

export function describeLexicon(file: string, nodes: HierarchyNode[], findings: Finding[]): string[] {
  const doubts = findings.filter(({ doubtful }) => doubtful);
  const unknown = doubts.filter(({ synset }) => !synset).length;
  const advice =
    'Settle a name with keywords ("bar : drinks"), with a sense ("bar : barroom.n.01"), or by answering in a terminal.';
  const blocks = [
    tableLines(findings),
    treeLines(nodes, labelsOf(findings)),
    [...doubts.flatMap((finding) => warningLines(file, finding)), ...(doubts.length > 0 ? [advice] : [])],
  ];
  return [
    ...blocks.flatMap((block) => (block.length > 0 ? [...block, ''] : [])),
    `${counted(findings.length, 'name')}: ${figure(doubts.length - unknown)} doubtful, ${figure(unknown)} unknown`,
  ];
}
