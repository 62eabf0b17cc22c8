// Finds rules that set one another off by facts alone.
import { factsIn, overlap, type Part, type Statement } from './meaning.ts';
import type { Rulebook } from './rulebook.ts';

const MOST = 20;

export const describeLoop = (loop: readonly Statement[]): string =>
  `a loop: ${[...loop, loop[0]].map(({ name }) => name).join(' sets off ')}. It is cut after one round`;

/** A statement leads to the facts that it states at once, and a fact to the rules that want it so. */
type Link = Statement | Part;

/** Those that some statements lead into, each once. */
export function loopsFrom(roots: readonly Statement[], rulebook: Rulebook): Statement[][] {
  // One part stands for all that state the same of the same crowds.
  const facts = new Map<string, Part>();
  const statedBy = ({ parts }: Statement): Part[] => {
    const firstOrder = parts.findIndex(({ tasks }) => tasks);
    return (firstOrder < 0 ? parts : parts.slice(0, firstOrder)).flatMap((part) => {
      if (!part.fact) return [];
      const key = `${part.fact.value} ${part.who ? part.who.crowds : 'world'} ${part.fact.key}`;
      if (!facts.has(key)) facts.set(key, part);
      return facts.get(key)!;
    });
  };
  const setOffBy = ({ fact: stated, who }: Part): Statement[] =>
    [...rulebook.testersOf(stated!.key)].flatMap(({ rule: { statement }, fact, isWanted }) => {
      const { kind, test, each } = statement;
      const isSame = isWanted === stated!.value && !fact.of === !who && (!who || !each || overlap(who, each));
      return isSame && kind === 'rule' && factsIn(test).some(([asked]) => asked === fact) ? statement : [];
    });

  const loops: Statement[][] = [];
  const seen = new Set<Link>();
  // A search in depth, with a stack of its own, since a chain of rules may be long.
  const stack: Link[] = [];
  const ahead = new Map<Link, Link[]>();
  const visit = (link: Link): void => {
    if (ahead.has(link)) loops.push(stack.slice(stack.indexOf(link)).filter((each) => 'parts' in each));
    if (seen.has(link)) return;
    seen.add(link);
    ahead.set(link, 'parts' in link ? statedBy(link) : setOffBy(link));
    stack.push(link);
  };
  for (const root of roots) {
    for (visit(root); stack.length > 0;) {
      if (loops.length >= MOST) return loops;
      const next = ahead.get(stack.at(-1)!)!.pop();
      if (next) visit(next);
      else ahead.delete(stack.pop()!);
    }
  }
  return loops;
}
