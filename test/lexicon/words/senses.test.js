import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hierarchyOf } from '../../../src/lexicon/words/hierarchy.ts';
import { installedWordNet } from '../../../src/lexicon/words/installed-wordnet.ts';
import { pickSenses } from '../../../src/lexicon/words/senses.ts';
import { randomNouns } from '../../../scripts/lexicon/random-nouns.js';

const wordnet = installedWordNet();
const pick = (name, keywords) => pickSenses([{ name, keywords }], wordnet)[0];
const together = (...names) =>
  pickSenses(
    names.map((name) => ({ name })),
    wordnet,
  ).map(({ synset }) => synset?.name);

describe('a name on its own', () => {
  test.each([
    ['SM_VendingMachine_02_LOD1', 'vending_machine.n.01'],
    ['PRE_FUR_Sofa_01a', 'sofa.n.01'],
    ['armchair.003', 'armchair.n.01'],
    ['Bench (1)', 'bench.n.01'],
    ['BENCHES', 'bench.n.01'],
    ['Shelves', 'shelf.n.01'],
    ['Café', 'cafe.n.01'],
    ['WC', 'water_closet.n.01'],
    ['Restrooms', 'public_toilet.n.01'],
    ['Ladies', "ladies'_room.n.01"],
    ['mens room', "men's_room.n.01"],
    ['SM_ATM_01', 'cash_machine.n.01'],
    ['lobby ATMs', 'cash_machine.n.01'],
    ['bank', 'bank.n.09'],
    ['bar', 'bar.n.02'],
    ['lift', 'elevator.n.01'],
    ['poster', 'poster.n.01'],
    ['butcher', 'butcher_shop.n.01'],
    ['park bench', 'park_bench.n.01'],
    ['lamp post', 'lamppost.n.01'],
    ['Lamp_Floor', 'floor_lamp.n.01'],
    ['Chair_Office_Black', 'chair.n.01'],
    ['Bench_Wood_Large', 'bench.n.01'],
    ['toilets north', 'public_toilet.n.01'],
    ['Toilets', 'public_toilet.n.01'],
    ['cooktop', 'stove.n.01'],
    ['information desk', 'reception_desk.n.01'],
    ['bag of chips', 'bag.n.01'],
    ['burger stand', 'stall.n.03'],
    ['T_Shirt', 'jersey.n.03'],
  ])('%s is %s', (name, synset) => expect(pick(name).synset.name).toBe(synset));

  test.each([
    ['an everyday sense goes first', { hamper: 'hamper.n.02', grill: 'grill.n.02', hammer: 'hammer.n.02' }],
    ['a word may be newer than WordNet', { tablet: 'portable_computer.n.01', reception: 'reception_desk.n.01' }],
    ['a place is no head', { Chair_Restaurant: 'chair.n.01', Bin_Street: 'bin.n.01', Bed_Shop: 'shop.n.01' }],
    ['nor is a finish', { Bench_Pine: 'bench.n.01', Bin_Orange: 'bin.n.01', Kitchen_Towel: 'towel.n.01' }],
    ['nor what is held or shown', { Crate_Apples: 'crate.n.01', SM_Sign_ATM_01: 'sign.n.02' }],
    ['nor an amount', { 'pair of boots': 'boot.n.01', 'drum kit': 'drum.n.01', Sofa_Corner: 'sofa.n.01' }],
    ['a particle starts no aside', { 'walk-in wardrobe': 'wardrobe.n.01', 'lamp on table': 'lamp.n.02' }],
    ["another word's class counts", { 'canal bank': 'bank.n.01', 'steel bar': 'bar.n.03' }],
    ['but not against a compound', { 'river bed': 'riverbed.n.01', 'stone tablet': 'tablet.n.01' }],
    ['an acronym is no prefix', { ATM_Wall: 'cash_machine.n.01' }],
  ])('%s', (_, senses) => {
    expect(Object.keys(senses).map((name) => pick(name).synset.name)).toEqual(Object.values(senses));
  });

  test('a sense that is no thing is doubtful, unless it has keywords', () => {
    expect([pick('recycling').doubtful, pick('recycling', 'processing').doubtful]).toEqual([true, false]);
  });

  test.each([
    ['SM_Bnch_01', 'bench.n.01'],
    ['Vending_Mach', 'vending_machine.n.01'],
    ['wallshelf', 'shelf.n.01'],
    ['kitchen zorblax', 'kitchen.n.01'],
  ])('%s is guessed to be %s, and marked as doubtful', (name, synset) => {
    expect(pick(name)).toMatchObject({ synset: { name: synset }, doubtful: true });
  });

  test.each(['SM_Zorblax_01', 'red flurble', 'Zorblax_Large', '0042', '椅子', ''])('"%s" is unknown', (name) => {
    expect(pick(name)).toMatchObject({ synset: null, confidence: 0, doubtful: true });
  });

  test('a misspelling gets a hint, and no sense', () => {
    expect(pick('bnech')).toMatchObject({ synset: null, hint: '; did you mean "bench"?' });
  });

  test('the words that the sense leaves over are given', () => {
    expect(pick('SM_TicketMachine_02')).toMatchObject({ words: ['ticket', 'machine'], otherWords: ['ticket'] });
  });

  test('any text gives shares that fall in order and come to at most 1', () => {
    const piece = fc.constantFrom(
      'SM',
      'bar',
      'Table',
      'of',
      '02',
      'LOD0',
      's',
      'é',
      '(',
      "'",
      '__proto__',
      'W.C.',
      'red',
      ' ',
      '_',
    );
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.array(piece).map((pieces) => pieces.join('')),
    );
    const holds = (entries) => {
      for (const { confidence, alternatives } of pickSenses(entries, wordnet)) {
        const shares = [confidence, ...alternatives.map((other) => other.confidence)];
        expect(shares).toEqual(shares.toSorted((a, b) => b - a));
        expect(shares.reduce((a, b) => a + b)).toBeLessThan(1.03);
      }
    };
    fc.assert(fc.property(fc.array(fc.record({ name: text, keywords: text })), holds), { seed: 1, numRuns: 60 });
  });
});

describe('context', () => {
  test('keywords choose the sense', () => {
    const senses = ['river slope', 'money building'].map((keywords) => pick('bank', keywords).synset.name);
    expect(senses).toEqual(['bank.n.01', 'bank.n.09']);
  });

  test('so does the rest of the list', () => {
    expect(together('mouse', 'keyboard', 'monitor', 'printer', 'desk', 'laptop', 'scanner')[0]).toBe('mouse.n.04');
    expect(together('mouse', 'cat', 'owl')[0]).toBe('mouse.n.01');
    expect(together('cat', 'dog', 'sofa', 'table', 'lamp', 'rug', 'bed').slice(0, 2)).toEqual(['cat.n.01', 'dog.n.01']);
  });

  test("the paper's test: 50 to 500 random synsets are found again from a word and three keywords", () => {
    let [right, all] = [0, 0];
    for (let count = 50; count <= 500; count += 50) {
      const nouns = randomNouns(count, count);
      right += pickSenses(nouns, wordnet).filter(({ synset }, i) => synset?.id === nouns[i].id).length;
      all += count;
    }
    expect(right / all).toBeGreaterThanOrEqual(0.99);
  });
});

describe('the hierarchy', () => {
  const treeOf = (...names) => hierarchyOf(names.map(wordnet.synset), wordnet);

  test('keeps the things, the root and the forks', () => {
    expect(treeOf('rabbit.n.01', 'cat.n.01', 'dog.n.01').map(({ synset, parent }) => `${parent} > ${synset}`)).toEqual([
      'null > entity.n.01',
      'entity.n.01 > placental.n.01',
      'placental.n.01 > carnivore.n.01',
      'carnivore.n.01 > cat.n.01',
      'carnivore.n.01 > dog.n.01',
      'placental.n.01 > rabbit.n.01',
    ]);
  });

  test('of two hypernyms, keeps the one that is listed', () => {
    expect(treeOf('dog.n.01', 'domestic_animal.n.01', 'cat.n.01')).toContainEqual({
      synset: 'dog.n.01',
      parent: 'domestic_animal.n.01',
    });
  });

  test('is a tree of true ancestors with no idle link, for random synsets', () => {
    const given = randomNouns(400, 7).map(({ id }) => wordnet.synset(id).name);
    const nodes = treeOf(...given);
    const seen = new Set([null]);
    for (const { synset, parent } of nodes) {
      expect([seen.has(parent), seen.has(synset)]).toEqual([true, false]);
      seen.add(synset);
      if (parent === null) continue;
      expect(wordnet.ancestry(wordnet.synset(synset)).map(({ name }) => name)).toContain(parent);
      if (!given.includes(synset)) expect(nodes.filter((node) => node.parent === synset).length).toBeGreaterThan(1);
    }
    expect(given.filter((name) => !seen.has(name))).toEqual([]);
  });
});

test('a synset is found again by its name, its lemmas and its sense keys', () => {
  for (const { id } of randomNouns(300, 3)) {
    const synset = wordnet.synset(id);
    expect(wordnet.synset(synset.name)).toBe(synset);
    for (const { lemma, number, key } of synset.senses) {
      expect(wordnet.synsets(lemma)[number - 1]).toBe(synset);
      expect(wordnet.bySenseKey(key)).toBe(synset);
    }
  }
});
