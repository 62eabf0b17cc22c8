// Seeded damage to a sound text.
import { Random } from '../../src/engine/core/random/random.ts';

const JUNK = [
  '',
  ' ',
  '\n',
  ...`0 -1 1e9 1e999 1,5 null constructor __proto__ " ' ( ) [ ] { } : ; , # % é 😀 and not if then`.split(' '),
];

/** Copies in which one or two words or marks are replaced, repeated or dropped, or the end is cut off. */
export function damaged(text, count) {
  const random = new Random(1, 0);
  const below = (limit) => Math.floor(random.next() * limit);
  return Array.from({ length: count }, () => {
    const pieces = text.match(/\w+|\W/g);
    for (let left = 1 + below(2); left > 0; left--)
      pieces[below(pieces.length)] = below(3) > 0 ? JUNK[below(JUNK.length)] : pieces[below(pieces.length)];
    return pieces.slice(0, below(10) === 0 ? below(pieces.length) : undefined).join('');
  });
}

/** Copies of bytes, given as Latin-1 text, in which one that is not zero is changed. */
export function flipped(text, count) {
  const random = new Random(1, 0);
  const used = [...text].flatMap((character, i) => (character === '\0' ? [] : i));
  return Array.from({ length: count }, () => {
    const at = used[Math.floor(random.next() * used.length)];
    return text.slice(0, at) + String.fromCharCode(256 * random.next()) + text.slice(at + 1);
  });
}
