// WordNet's files are sorted by their first field, so a search needs no parsing beforehand.

/** Where the first line that is not before `prefix` starts. */
function firstFrom(text: string, prefix: string): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const start = middle === 0 ? 0 : text.lastIndexOf('\n', middle - 1) + 1;
    if (text.slice(start, start + prefix.length) < prefix) low = text.indexOf('\n', start) + 1 || text.length;
    else high = start;
  }
  return low;
}

/** Every line of the text ends in a line feed. */
export function linesStarting(text: string, prefix: string): string[] {
  const lines: string[] = [];
  for (let start = firstFrom(text, prefix); start < text.length && text.startsWith(prefix, start);) {
    const end = text.indexOf('\n', start);
    lines.push(text.slice(start, end));
    start = end + 1;
  }
  return lines;
}
