// What the lexicon made of a world's names, for a terminal.
import type { Inferences } from '../loading/inference.ts';

function describeOne({
  name,
  count,
  kind,
  synset,
  gloss,
  confidence,
  alternatives,
  modules,
}: Inferences['inferred'][number]): string[] {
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

export function describeInferences({ inferred }: Inferences): string[] {
  const known = inferred.filter(({ kind }) => kind !== null);
  return known.length > 0 ? ['Inferred from names:', ...known.flatMap(describeOne), ''] : [];
}
