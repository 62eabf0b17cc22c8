import type { Compiler } from '../core/expression/compiler.ts';
import type { Path } from '../core/input/input-error.ts';
import type { Nature, ServiceDefinition } from './kinds.ts';
import { Service } from './service.ts';

export interface WrittenEffects {
  texts: readonly string[];
  path: Path;
}

/** Compiles each service once, however many kinds, modules and objects have it. */
export class Services {
  private readonly compiled = new Map<string, Service>();
  private readonly keys = new WeakMap<ServiceDefinition, string>();
  private readonly declared = new WeakSet<Nature | ServiceDefinition>();
  private readonly undeclared: WrittenEffects[] = [];

  constructor(private readonly compiler: Compiler) {}

  /** Whether or not anything offers them now. */
  get all(): Service[] {
    return [...this.compiled.values()];
  }

  /** Declares a nature's attributes now, and what its effects set at the next `declareEffects`. */
  declare(nature: Nature): void {
    if (this.declared.has(nature)) return;
    this.declared.add(nature);
    for (const { name, value } of nature.attributes.values()) this.compiler.vocabulary.declare('entity', name, value);
    for (const definition of nature.services.values()) {
      if (!this.declared.has(definition))
        this.undeclared.push({ texts: definition.spec.effects ?? [], path: definition.paths.effects ?? [] });
      this.declared.add(definition);
    }
  }

  declareEffects(others: readonly WrittenEffects[] = []): void {
    this.compiler.words.declareEffects([...this.undeclared.splice(0), ...others]);
  }

  /** `requires` is what the entity at `path` adds. */
  of(definition: ServiceDefinition, requires: string[] = [], path: Path = [], isPersonal = false): Service {
    if (!this.keys.has(definition))
      this.keys.set(definition, JSON.stringify([definition.name, definition.spec, isPersonal]));
    const key = this.keys.get(definition)! + requires.join('\n');
    if (!this.compiled.has(key)) {
      const own = { texts: requires, path: [...path, 'requires'] };
      this.compiled.set(key, new Service(definition, own, this.compiler, isPersonal));
    }
    return this.compiled.get(key)!;
  }
}
