// Fits the lexicon's weights, starting from 0, and writes src/lexicon/words/weights.ts.
//   node scripts/fit-lexicon.js lvis_v1_categories.py [--folds 5]
// With --folds it writes nothing, and prints the accuracy and calibration on names that were left out of the fit.
//
// A sense's score is a weighted sum of its features, as in a multinomial logit. Its confidence is its share of the
// odds, times a fitted chance that the right sense is among the candidates at all. The data are:
// - the LVIS categories, with the synsets that its authors gave them. Take the file from detectron2/data/datasets in
//   facebookresearch/detectron2, at commit 02b5c4e;
// - lexicon/names.tsv, which is model-written and model-labelled;
// - each word of the vocabulary, alone;
// - seeded draws from WordNet, with keywords from their definitions. They fit only the weights of keywords.
// Fit again after changing the features, the vocabulary or the classes that the library's rules name.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import writeFileAtomic from 'write-file-atomic';
import { importSource } from './import-source.js';
import { fitWeights, softmax } from './lexicon/descent.js';
import { asAssets, lvisList, ownLists, randomLists, vocabularyLists } from './lexicon/lists.js';

const TARGET = fileURLToPath(new URL('../src/lexicon/words/weights.ts', import.meta.url));
/** How a name's words are read depends on the weights, so the fit is repeated. */
const ROUNDS = 4;
/** The priors' standard deviations, in log odds. */
const SPREAD = { sense: 3, keyword: 10, trust: 1.5 };

/** Only these lists are like a user's, so only they bear on the confidence. */
const NATURAL = ['names.tsv', 'LVIS'];

const { values, positionals } = parseArgs({ options: { folds: { type: 'string' } }, allowPositionals: true });
if (positionals.length !== 1) {
  console.error('usage: node scripts/fit-lexicon.js lvis_v1_categories.py [--folds N]');
  process.exit(2);
}

const sources = ['installed-wordnet', 'senses', 'evidence', 'vocabulary'].map((name) => `lexicon/words/${name}.ts`);
const { installedWordNet, rankSenses, doubtsOf, logOdds, VOCABULARY } = await importSource('fit-lexicon', sources);
const wordnet = installedWordNet();
const lvis = lvisList(readFileSync(positionals[0], 'utf8'), wordnet);
const lists = [...ownLists(), lvis, asAssets(lvis), ...vocabularyLists(VOCABULARY), ...randomLists(wordnet)];

/** Every entry with its candidates, of which the one at `right` has its label. */
const ranked = (weights) =>
  lists.flatMap(({ source, share, entries }) =>
    rankSenses(entries, wordnet, weights).map(({ candidates }, i) => {
      const right = candidates.findIndex(({ synset }) => synset.name === entries[i].label);
      return { ...entries[i], source, share, candidates, right };
    }),
  );

/** Fits the features that are `isFree`, and holds the others at their `known` weights. */
function fitChoices(names, isFree, known, spread) {
  const examples = names
    .filter(({ candidates, right }) => candidates.length > 1 && right >= 0)
    .map(({ share, candidates, right }) => {
      const held = candidates.map(({ evidence }) => logOdds(evidence, known));
      return {
        share,
        rows: candidates.map(({ evidence }) =>
          Object.fromEntries(Object.entries(evidence).filter(([key]) => isFree(key))),
        ),
        slopes: (scores) => softmax(scores.map((score, i) => score + held[i])).map((p, i) => p - Number(i === right)),
      };
    });
  return { ...known, ...fitWeights(examples, spread) };
}

/** Names with keywords are often in a rare sense, so they teach only what keywords are worth. */
function fitSenses(names) {
  const isKeyword = (feature) => feature.startsWith('keyword');
  const [keyed, plain] = [true, false].map((has) => names.filter(({ keywords }) => Boolean(keywords) === has));
  return fitChoices(
    keyed,
    isKeyword,
    fitChoices(plain, () => true, {}, SPREAD.sense),
    SPREAD.keyword,
  );
}

function bestOf(name, sense) {
  const shares = softmax(name.candidates.map(({ evidence }) => logOdds(evidence, sense)));
  const best = shares.indexOf(Math.max(...shares));
  return { part: shares[best], isRight: best === name.right, doubts: doubtsOf(name.candidates[best], name, wordnet) };
}

const logistic = (score) => 1 / (1 + Math.exp(-score));

/** The confidence is the best sense's part of the odds, times the trust. */
function fitTrust(names, sense) {
  const examples = names
    .filter(({ candidates, source }) => candidates.length > 0 && NATURAL.includes(source))
    .map((name) => {
      const { part, isRight, doubts } = bestOf(name, sense);
      const slopeAt = (trust) => (isRight ? trust - 1 : (part * trust * (1 - trust)) / (1 - part * trust));
      return { share: name.share, rows: [doubts], slopes: ([score]) => [slopeAt(logistic(score))] };
    });
  return fitWeights(examples, SPREAD.trust);
}

function fit(isUsed) {
  let weights = { sense: {}, trust: {} };
  for (let round = 0; round < ROUNDS; round++)
    weights = { ...weights, sense: fitSenses(ranked(weights).filter(isUsed)) };
  const names = ranked(weights);
  return { names, weights: { ...weights, trust: fitTrust(names.filter(isUsed), weights.sense) } };
}

const judged = (names, { sense, trust }) =>
  names.map((name) => {
    if (name.candidates.length === 0) return { ...name, confidence: 0, isRight: name.label === '-' };
    const { part, isRight, doubts } = bestOf(name, sense);
    return { ...name, isRight, confidence: part * logistic(logOdds(doubts, trust)) };
  });

function report(results) {
  const total = (some, valueOf) => some.reduce((sum, each) => sum + each.share * valueOf(each), 0);
  const row = (title, some) => {
    const count = total(some, () => 1);
    const [right, sure] = ['isRight', 'confidence'].map((key) =>
      ((100 * total(some, (each) => each[key])) / count).toFixed(1),
    );
    console.log(`${title}: ${count} names, ${right}% right, ${sure}% sure`);
  };
  for (const source of new Set(results.map((each) => each.source)))
    row(
      source,
      results.filter((each) => each.source === source),
    );
  const known = results.filter(({ source, candidates }) => NATURAL.includes(source) && candidates.length > 0);
  for (const [from, to] of [
    [0, 40],
    [40, 60],
    [60, 80],
    [80, 95],
    [95, 101],
  ]) {
    row(
      `confidence from ${from}%`,
      known.filter(({ confidence }) => 100 * confidence >= from && 100 * confidence < to),
    );
  }
}

if (values.folds) {
  // By label, so that no sense is both fitted and tested.
  const labels = new Map([...new Set(lists.flatMap(({ entries }) => entries.map(keyOf)))].map((key, i) => [key, i]));
  const folds = Array.from({ length: Number(values.folds) }, (_, fold) => {
    const isLeftOut = (name) => labels.get(keyOf(name)) % values.folds === fold;
    const { names, weights } = fit((name) => !isLeftOut(name));
    return judged(names.filter(isLeftOut), weights);
  });
  report(folds.flat());
} else {
  const { names, weights } = fit(() => true);
  const source = `// Written by scripts/fit-lexicon.js, from the lists that it names.
    import type { Weights } from './evidence.ts';\n
    export const WEIGHTS: Weights = ${JSON.stringify(weights, null, 2)};`;
  writeFileAtomic.sync(TARGET, await format(source, { ...(await resolveConfig(TARGET)), filepath: TARGET }));
  report(judged(names, weights));
}

function keyOf({ name, label }) {
  return label === '-' ? name : label;
}
