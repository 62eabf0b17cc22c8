// Finds rules that set one another off by facts alone.
import { factsIn, overlap } from './condition.ts';
import type { Rulebook } from './rulebook.ts';
import type { Action, Statement } from './statement.ts';

const MOST = 20;

export const describeLoop = (loop: readonly Statement[]): string =>
  `a loop: ${[...loop, loop[0]].map(({ name }) => name).join(' sets off ')}. It is cut after one round`;

/** A statement leads to the facts that it states at once, and a fact to the rules that want it so. */
type Link = Statement | Action;

/** Those that some statements lead into, each once. */
export function loopsFrom(roots: readonly Statement[], rulebook: Rulebook): Statement[][] {
  // One action stands for all that state the same of the same crowds.
  const facts = new Map<string, Action>();
  const statedBy = ({ actions }: Statement): Action[] => {
    const firstOrder = actions.findIndex(({ goals }) => goals);
    return (firstOrder < 0 ? actions : actions.slice(0, firstOrder)).flatMap((action) => {
      if (!action.fact) return [];
      const key = `${action.fact.value} ${action.who ? action.who.crowds : 'world'} ${action.fact.key}`;
      if (!facts.has(key)) facts.set(key, action);
      return facts.get(key)!;
    });
  };
  const setOffBy = ({ fact: stated, who }: Action): Statement[] =>
    [...rulebook.testersOf(stated!.key)].flatMap(({ rule: { statement }, key, of, isWanted }) => {
      const { kind, test, each } = statement;
      const isSame = isWanted === stated!.value && !of === !who && (!who || !each || overlap(who, each));
      const isAsked = (): boolean => factsIn(test).some((asked) => asked.key === key && asked.isWanted === isWanted);
      return isSame && kind === 'rule' && isAsked() ? statement : [];
    });

  const loops: Statement[][] = [];
  const seen = new Set<Link>();
  // A search in depth, with a stack of its own, since a chain of rules may be long.
  const stack: Link[] = [];
  const ahead = new Map<Link, Link[]>();
  const visit = (link: Link): void => {
    if (ahead.has(link)) loops.push(stack.slice(stack.indexOf(link)).filter((each) => 'actions' in each));
    if (seen.has(link)) return;
    seen.add(link);
    ahead.set(link, 'actions' in link ? statedBy(link) : setOffBy(link));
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
