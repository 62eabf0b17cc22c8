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
import { POSTURES, type ServiceSpec } from './schema.ts';

/** Seconds that a plan allows for a service that lasts until something happens. */
const OPEN_ENDED = 60;

/** Metres within which people look for someone who offers a service. */
const IN_VIEW = 50;

const readsSelf = ({ reads }: Expression): boolean => reads.some(({ of }) => of === 'self');
const readsAgent = ({ reads }: Expression): boolean => reads.some(({ of }) => of === 'agent');

/** A service, compiled once for all the entities that offer it on the same terms. */
export class Service {
  readonly name: string;
  readonly key: string;
  readonly requires: Condition[];
  /** The requirements that pick out entities, such as `self.cups > 0` or `self.household == household`. */
  readonly filters: Condition[];
  readonly effects: Effect[];
  readonly opens: Condition[];
  /** What the person who serves it has to meet, if it needs one. */
  readonly provider: Condition[] | undefined;
  readonly until: Condition[] | undefined;
  readonly takes: number | Distribution;
  readonly typicalSeconds: number;
  readonly slots: number;
  /** `key` is the name key of the service. */
  readonly reactions: { service: string; key: string; object?: string }[];
  readonly gives: NonNullable<ServiceSpec['gives']>;
  readonly offered: boolean;
  readonly leaves: boolean;
  /** Whether it is a vehicle's door, whose slots are given out as vehicles come. */
  readonly boards: boolean;
  readonly social: boolean;
  /** An index into `POSTURES`. */
  readonly posture: number;
  readonly within: number;
  readonly where: ServiceSpec['where'];
  readonly stands: readonly Point[] | undefined;
  /** Whether its `stands` are its thing's `slots`, which may lie on the thing. */
  readonly isFitted: boolean;
  readonly paths: ServiceDefinition['paths'];
  /** The entity's attributes that bear on the user, such as a price. Entities that differ in them are different offers. */
  readonly terms: Attribute[];
  /** Equal for services that do the same for their user. */
  readonly outcome: string;

  /** `own` is what the entity itself requires, besides. One that `isPersonal` is offered by people. */
  constructor(
    { name, spec, paths }: ServiceDefinition,
    own: { texts: string[]; path: Path },
    compiler: Compiler,
    readonly isPersonal = false,
  ) {
    const { takes = 0 } = spec;
    const usual = isPersonal ? SETTINGS.personal : SETTINGS.service;
    const requirement = isPersonal ? SETTINGS.personal : SETTINGS.requirement;
    const conditions = (texts: string[] = [], path: Path = [], setting: Setting = usual): Condition[] =>
      compiler.conditions(texts, setting, path);
    this.name = name;
    this.key = nameKey(name);
    this.paths = paths;
    this.requires = [
      ...conditions(spec.requires, paths.requires, requirement),
      ...conditions(own.texts, own.path, requirement),
    ];
    this.filters = this.requires.filter(
      (condition) => !readsAgent(condition) || condition.meansMatching || (isPersonal && readsSelf(condition)),
    );
    this.effects = compiler.effects(spec.effects ?? [], usual, paths.effects ?? []);
    this.provider = spec.provider && conditions(spec.provider, paths.provider);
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
    this.boards = spec.boards ?? false;
    this.social = spec.social ?? isPersonal;
    this.posture = POSTURES.indexOf(spec.posture ?? 'standing');
    this.within = spec.within ?? IN_VIEW;
    this.leaves = this.effects.some(({ target }) => target.of === 'agent' && target.attribute.name === 'gone');
    this.stands = spec.stands;
    this.isFitted = spec.isFitted ?? false;
    const personal = [
      ...this.requires.filter((condition) => !this.filters.includes(condition)),
      ...this.effects.filter(({ target }) => target.of === 'agent'),
    ];
    const terms = personal.flatMap(({ reads }) =>
      reads.filter(({ of }) => of === 'self').map(({ attribute }) => attribute),
    );
    this.terms = isPersonal ? [] : [...new Set(terms)];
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
