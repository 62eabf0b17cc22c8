// What the lexicon made of a world's names, for a terminal.
import type { CheckedFile } from '../../commands.ts';
import { printable } from '../../report.ts';

function describeOne(inference: CheckedFile['inferred'][number]): string[] {
  const { name, count, kind, synset, gloss, confidence, alternatives, modules } = inference;
  const sure = confidence === undefined ? '' : `, ${Math.round(100 * confidence)}% sure`;
  const head = `  ${name}${count > 1 ? ` (and ${count - 1} like it)` : ''} is ${kind}`;
  return [
    synset ? `${head}${sure}: ${gloss}` : head,
    ...(alternatives.length > 0
      ? [`      or perhaps ${alternatives.join(' or ')}: give one as its kind to settle it`]
      : []),
    ...modules.map(({ module, because }) => `      ${module}: ${because}`),
  ];
}

export function describeInferences(inferred: CheckedFile['inferred']): string[] {
  const known = inferred.filter(({ kind }) => kind !== null);
  return known.length > 0 ? ['Inferred from names:', ...known.flatMap(describeOne).map(printable), ''] : [];
}
