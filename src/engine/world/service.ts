import {
  SETTINGS,
  type Compiler,
  type Condition,
  type Effect,
  type Expression,
  type Setting,
} from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import type { Point } from '../core/geometry/region.ts';
import type { Path } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import { typical, type Distribution } from '../core/random/distribution.ts';
import type { ServiceDefinition } from './kinds.ts';
import type { ServiceSpec } from './schema.ts';

/** Seconds that a plan allows for a service that lasts until something happens. */
const OPEN_ENDED = 60;

const readsAgent = ({ reads }: Expression): boolean => reads.some(({ of }) => of === 'agent');

/** A service, compiled once for all the entities that offer it on the same terms. */
export class Service {
  readonly name: string;
  readonly key: string;
  readonly requires: Condition[];
  /** The requirements that read nothing of the user's, and so pick out entities, such as `self.cups > 0`. */
  readonly filters: Condition[];
  readonly effects: Effect[];
  readonly opens: Condition[];
  readonly until: Condition[] | undefined;
  readonly takes: number | Distribution;
  readonly typicalSeconds: number;
  readonly slots: number;
  /** `key` is the name key of the service. */
  readonly reactions: { service: string; key: string; object?: string }[];
  readonly gives: NonNullable<ServiceSpec['gives']>;
  readonly offered: boolean;
  readonly leaves: boolean;
  readonly where: ServiceSpec['where'];
  readonly stands: readonly Point[] | undefined;
  readonly paths: ServiceDefinition['paths'];
  /** The entity's attributes that bear on the user, such as a price. Entities that differ in them are different offers. */
  readonly terms: Attribute[];
  /** Equal for services that do the same for their user. */
  readonly outcome: string;

  /** `own` is what the entity itself requires, besides. */
  constructor({ name, spec, paths }: ServiceDefinition, own: { texts: string[]; path: Path }, compiler: Compiler) {
    const { takes = 0 } = spec;
    const conditions = (texts: string[] = [], path: Path = [], setting: Setting = SETTINGS.service): Condition[] =>
      compiler.conditions(texts, setting, path);
    this.name = name;
    this.key = nameKey(name);
    this.paths = paths;
    this.requires = [
      ...conditions(spec.requires, paths.requires, SETTINGS.requirement),
      ...conditions(own.texts, own.path, SETTINGS.requirement),
    ];
    this.filters = this.requires.filter((condition) => !readsAgent(condition));
    this.effects = compiler.effects(spec.effects ?? [], SETTINGS.service, paths.effects ?? []);
    this.opens = conditions(spec.opens, paths.opens);
    const waits = typeof takes === 'object' && 'until' in takes;
    this.until = waits ? conditions(takes.until, [...paths.takes!, 'until']) : undefined;
    this.takes = waits ? NEVER : takes;
    this.typicalSeconds = waits ? OPEN_ENDED : typical(takes);
    this.slots = spec.slots ?? spec.stands?.length ?? 1;
    this.reactions = (spec.reactions ?? []).map((reaction) => ({
      ...reaction,
      key: nameKey(reaction.service),
    }));
    this.gives = spec.gives ?? {};
    this.offered = spec.offered ?? true;
    this.where = spec.where;
    this.leaves = this.effects.some(({ target }) => target.of === 'agent' && target.attribute.name === 'gone');
    this.stands = spec.stands;
    const personal = [
      ...this.requires.filter(readsAgent),
      ...this.effects.filter(({ target }) => target.of === 'agent'),
    ];
    const terms = personal.flatMap(({ reads }) =>
      reads.filter(({ of }) => of === 'self').map(({ attribute }) => attribute),
    );
    this.terms = [...new Set(terms)];
    this.outcome = JSON.stringify([spec.effects, this.reactions, spec.gives]);
  }
}

/** Whether conditions hold, and still would if the services now under way took their stock or filled their places. */
export function holdDespitePending(conditions: readonly Condition[], scope: Scope): boolean {
  for (const condition of conditions) {
    if (condition.gap(scope) !== 0) return false;
    if (!condition.reads.some((variable) => variable.subject(scope)?.pending.length)) continue;
    for (const sign of [-1, 1]) {
      scope.counting = sign;
      const gap = condition.gap(scope);
      scope.counting = 0;
      if (gap !== 0) return false;
    }
  }
  return true;
}
