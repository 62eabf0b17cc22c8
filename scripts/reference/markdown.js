export const code = (text) => `\`${text}\``;

/** A list of `{term, meaning}`. The terms that have no meaning share its first line. */
export function definitions(entries) {
  const bare = entries.filter(({ meaning }) => !meaning).map(({ term }) => term);
  const lines = entries.filter(({ meaning }) => meaning).map(({ term, meaning }) => `${term}: ${meaning}`);
  return [...(bare.length > 0 ? [bare.join(', ')] : []), ...lines].map((line) => `- ${line}`).join('\n');
}
