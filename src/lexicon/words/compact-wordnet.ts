// The physical things of WordNet, packed at build time by scripts/build-lexicon.js. It needs no file system.
import { fromBase64 } from '../../engine/core/numeric/base64.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import { wordNetOf } from './wordnet-files.ts';
import type { WordNet } from './wordnet.ts';

const unpack = remembering(async (packed: string): Promise<WordNet> => {
  const unpacked = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream('gzip'));
  const files: Record<string, string> = await new Response(unpacked).json();
  return wordNetOf((name) => files[name]);
});

/** The data is a module of its own, which a browser fetches on the first call. */
export const loadCompactWordNet = async (): Promise<WordNet> =>
  unpack((await import('./compact-lexicon.generated.ts')).packed);
