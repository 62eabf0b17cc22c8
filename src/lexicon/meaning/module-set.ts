// Modules as their author left them. An edit to one holds for those below it, and mixed-in modules add their words.
import { LIMITS } from '../../engine/core/input/limits.ts';
import { nameKey, unknownName } from '../../engine/core/input/names.ts';
import { LIBRARY } from './library.generated.ts';
import type { WrittenModule } from './mod-form.ts';
import { distinct, type SemanticModule } from './module.ts';
import { refuseAt } from '../../text/xml.ts';

type Words = Pick<SemanticModule, 'properties' | 'actions' | 'modules'>;

export interface KeptModule extends WrittenModule {
  /** What it said when it was generated. All the words of a module that was not generated are the author's. */
  generated?: Words;
}

const LISTS = ['properties', 'actions', 'modules'] as const;

function withEdits(words: Words, { module, generated }: KeptModule): Words {
  const [properties, actions, modules] = LISTS.map((list) => {
    const [before, after] = [new Set(generated?.[list]), new Set(module[list])];
    const kept = words[list].filter((word) => after.has(word) || !before.has(word));
    return distinct([...kept, ...module[list].filter((word) => !before.has(word))]);
  });
  return { properties, actions, modules };
}

export class ModuleSet {
  private readonly entries = new Map<string, KeptModule>();
  private readonly checked = new Set<KeptModule>();

  constructor(kept: readonly KeptModule[]) {
    for (const entry of kept) {
      const earlier = this.entries.get(nameKey(entry.module.name));
      if (earlier) refuseAt(entry.position, `the module "${entry.module.name}" is also in ${earlier.position.file}`);
      this.entries.set(nameKey(entry.module.name), entry);
    }
    for (const entry of kept) this.check(entry, []);
  }

  private check(entry: KeptModule, within: KeptModule[]): void {
    if (this.checked.has(entry)) return;
    const chain = [...within, entry];
    for (const [name, position] of entry.mentions) {
      const other = this.entries.get(nameKey(name));
      if (other && chain.includes(other))
        refuseAt(
          position,
          `the module "${name}" includes itself: ${[...chain, other].map(({ module }) => module.name).join(' > ')}`,
        );
      if (chain.length > LIMITS.nesting) refuseAt(position, `modules may nest at most ${LIMITS.nesting} deep`);
      if (other) this.check(other, chain);
      else if (!Object.hasOwn(LIBRARY.services, nameKey(name)))
        refuseAt(position, unknownName('module', name, [...this.names, ...Object.keys(LIBRARY.services)]));
    }
    this.checked.add(entry);
  }

  get names(): string[] {
    return [...this.entries.values()].map(({ module }) => module.name);
  }

  has(name: string): boolean {
    return this.entries.has(nameKey(name));
  }

  /** `above` names its ancestors, the nearest first; without it, the modules' own parents are followed. */
  get(name: string, above?: readonly string[]): SemanticModule | undefined {
    const entry = this.entries.get(nameKey(name));
    return entry && this.apply(entry.module, above);
  }

  /** Any module, with the edits made at and above it, and the words of what it mixes in. */
  apply(module: SemanticModule, above: readonly string[] = this.parentsOf(module)): SemanticModule {
    const line = [module.name, ...above].flatMap((name) => this.entries.get(nameKey(name)) ?? []);
    const edited = line.reduceRight<Words>(withEdits, module);
    const mixed = new Set<Words>([edited]);
    for (const { modules } of mixed)
      for (const name of modules) if (this.has(name)) mixed.add(this.entries.get(nameKey(name))!.module);
    const all = (list: keyof Words): string[] => distinct([...mixed].flatMap((words) => words[list]));
    return { ...module, properties: all('properties'), actions: all('actions'), modules: edited.modules };
  }

  /** The actions that the author wrote into these modules. */
  addedActions(names: readonly string[]): string[] {
    const entries = names.flatMap((name) => this.entries.get(nameKey(name)) ?? []);
    return entries.flatMap(({ module, generated }) =>
      module.actions.filter((verb) => !generated?.actions.includes(verb)),
    );
  }

  private parentsOf({ parent }: SemanticModule): string[] {
    const names = new Set(parent === undefined ? [] : [parent]);
    for (const name of names) {
      const next = this.entries.get(nameKey(name))?.module.parent;
      if (next !== undefined) names.add(next);
    }
    return [...names];
  }
}
