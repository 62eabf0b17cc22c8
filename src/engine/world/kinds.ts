// What a thing is: its kind's ancestors, then its modules, then its own words, each overriding the last.
import type { Value } from '../core/expression/vocabulary.ts';
import { refuse, type Path } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import { NEVER } from '../core/numeric/portable-math.ts';
import type { KindSpec, ServiceSpec, SiteSpec, WorldSpec } from './schema.ts';

/** What every agent has unless its crowd or its entity kind says otherwise. */
export const HUMAN = {
  age: 'adult',
  speed: 1.34,
  radius: 0.15,
  personalSpace: 0.25,
  neighbourDistance: 3,
  neighbourCount: 10,
  timeHorizon: 2,
  /** Shares of `speed`, after Fruin's 0.50 and 0.65 m/s. */
  upstairs: 0.37,
  downstairs: 0.49,
  determination: 0.1,
  distractibility: 0,
  patience: 1e9,
  /** Seconds of detour taken to leave where others leave, and to leave by the exit that `familiarExit` names. */
  conformity: 3,
  familiarity: 10,
  familiarExit: 'none',
  gone: false,
};

/** What a door or an exit must be for anyone to pass. */
export const UNSHUT = ['self.open', 'not self.locked'];

export const FRESH_AIR = { extinction: 0, co: 0, co2: 0.04, o2: 20.9 };

const BUILT_IN: Record<string, KindSpec> = {
  exit: {
    solid: false,
    attributes: { open: true, locked: false },
    services: { leave: { requires: UNSHUT, effects: ['gone = true'], takes: 0, slots: NEVER, where: 'inside' } },
  },
  door: { solid: false, attributes: { open: true, locked: false } },
  hazard: { solid: false, opaque: false, attributes: { active: true, stressor: 1 } },
  smoke: { solid: false, opaque: false, attributes: FRESH_AIR },
  refuge: { solid: false },
  human: { attributes: HUMAN },
};

/** A service after inheritance, with the place where each of its fields was written. */
export interface ServiceDefinition {
  name: string;
  spec: ServiceSpec;
  paths: Partial<Record<keyof ServiceSpec, Path>>;
}

export interface Nature extends Pick<KindSpec, 'solid' | 'pace' | 'flow' | 'look' | 'pointsTo' | 'opaque'> {
  /** The name keys of its kinds and modules. */
  lineage: ReadonlySet<string>;
  /** These and the rest are by name key too. */
  properties: ReadonlySet<string>;
  actions: ReadonlySet<string>;
  sites: ReadonlyMap<string, { name: string; spec: SiteSpec; path: Path }>;
  attributes: ReadonlyMap<string, { name: string; value: Value }>;
  services: ReadonlyMap<string, ServiceDefinition>;
  admits?: { texts: string[]; path: Path };
}

export const NOTHING: Nature = {
  lineage: new Set(),
  properties: new Set(),
  actions: new Set(),
  sites: new Map(),
  attributes: new Map(),
  services: new Map(),
};

/** What makes a thing more than its kind and its modules. */
const OWN_FEATURES = [
  'slots',
  'material',
  'properties',
  'actions',
  'attributes',
  'services',
  'sites',
  'solid',
  'admits',
  'pace',
  'flow',
  'look',
  'pointsTo',
  'opaque',
] as const;

const joined = (known: ReadonlySet<string>, more?: string[]): ReadonlySet<string> =>
  more ? new Set([...known, ...more.map(nameKey)]) : known;

/** A nature, with what a built-in kind has besides. */
const over = (builtIn: Nature, nature: Nature): Nature => ({
  ...nature,
  solid: nature.solid ?? builtIn.solid,
  opaque: nature.opaque ?? builtIn.opaque,
  attributes: new Map([...builtIn.attributes, ...nature.attributes]),
  services: new Map([...builtIn.services, ...nature.services]),
});

/** A service that is written again keeps the fields that are not. */
export function servicesAfter(
  inherited: Nature['services'],
  spec: { services?: Record<string, ServiceSpec | false> },
  path: Path,
): Nature['services'] {
  const services = new Map(inherited);
  for (const [name, written] of Object.entries(spec.services ?? {})) {
    const key = nameKey(name);
    const before = services.get(key);
    const paths = Object.fromEntries(Object.keys(written).map((field) => [field, [...path, 'services', name, field]]));
    if (written)
      services.set(key, { name, spec: { ...before?.spec, ...written }, paths: { ...before?.paths, ...paths } });
    else services.delete(key);
  }
  return services;
}

/** Gives a thing's `slots` to the services that its customers come for. */
function withSlots(services: Nature['services'], stands: KindSpec['slots']): Nature['services'] {
  if (!stands) return services;
  const fitted = ({ spec, ...rest }: ServiceDefinition): ServiceDefinition => ({
    ...rest,
    spec: spec.where === 'behind' ? spec : { ...spec, stands, slots: stands.length, isFitted: true },
  });
  return new Map(Array.from(services, ([key, service]) => [key, fitted(service)]));
}

interface Entry<T> {
  name: string;
  spec: T;
}

type Entries<T> = Map<string, Entry<T>>;

const entriesOf = <T>(record: Record<string, T>): Entries<T> =>
  new Map(Object.entries(record).map(([name, spec]) => [nameKey(name), { name, spec }]));

function lookUp<T>(entries: Entries<T>, what: string, name: string, path: Path, others: string[] = []): Entry<T> {
  return (
    entries.get(nameKey(name)) ??
    refuse(path, unknownName(what, name, [...[...entries.values()].map((entry) => entry.name), ...others]))
  );
}

export class Kinds {
  private readonly kinds: Entries<KindSpec>;
  private readonly modules: Entries<KindSpec>;
  private readonly materials: Entries<Record<string, Value>>;
  private readonly natures = new Map<string, Nature>();
  /** The kinds and modules being resolved, outermost first. */
  private readonly resolving: string[] = [];

  constructor({ kinds, modules, materials }: WorldSpec) {
    this.kinds = entriesOf(kinds);
    this.modules = entriesOf(modules);
    this.materials = entriesOf(materials);
  }

  /** Those that the world itself defines. */
  get names(): string[] {
    return [...this.kinds.values()].map(({ name }) => name);
  }

  has(name: string): boolean {
    const key = nameKey(name);
    return this.kinds.has(key) || this.modules.has(key) || Object.hasOwn(BUILT_IN, key);
  }

  /** A kind with the name of a built-in one adds to it. `without` holds the keys of modules to leave out. */
  kind(name: string, path: Path, without: readonly string[] = []): Nature {
    const key = nameKey(name);
    return this.shared(['kind', key, ...without], () => {
      const builtIn = Object.hasOwn(BUILT_IN, key) ? this.add(NOTHING, BUILT_IN[key], path, []) : undefined;
      const entry = builtIn ? this.kinds.get(key) : lookUp(this.kinds, 'kind', name, path, Object.keys(BUILT_IN));
      const nature = entry
        ? this.within(`kind "${entry.name}"`, path, () => this.written(entry, builtIn ?? NOTHING, without))
        : builtIn!;
      return { ...nature, lineage: joined(nature.lineage, [key]) };
    });
  }

  module(name: string, path: Path): Nature {
    return this.shared(['module', nameKey(name)], () => this.mixIn(NOTHING, name, path, []));
  }

  /** Things that differ in nothing but their place share one nature. */
  natureOf(spec: KindSpec & { kind?: string }, path: Path): Nature {
    const resolve = (): Nature => {
      const without = this.leftOut(spec, path, []);
      return this.add(
        spec.kind === undefined ? NOTHING : this.kind(spec.kind, [...path, 'kind'], without),
        spec,
        path,
        without,
      );
    };
    if (OWN_FEATURES.some((feature) => spec[feature] !== undefined)) return resolve();
    const { kind = '', modules = [], without = [] } = spec;
    return this.shared(
      modules.length + without.length > 0 ? ['thing', kind, ...modules, '', ...without] : [kind],
      resolve,
    );
  }

  private shared(parts: readonly string[], resolve: () => Nature): Nature {
    const key = parts.join('\n');
    let nature = this.natures.get(key);
    if (!nature) this.natures.set(key, (nature = resolve()));
    return nature;
  }

  private written({ name, spec }: Entry<KindSpec>, builtIn: Nature, without: readonly string[]): Nature {
    const home = ['world', 'kinds', name];
    const left = this.leftOut(spec, home, without);
    const parent = spec.extends === undefined ? NOTHING : this.kind(spec.extends, [...home, 'extends'], left);
    return this.add(over(builtIn, parent), spec, home, left);
  }

  private leftOut({ without = [] }: KindSpec, path: Path, already: readonly string[]): string[] {
    return [
      ...already,
      ...without.map((name, i) => nameKey(lookUp(this.modules, 'module', name, [...path, 'without', i]).name)),
    ];
  }

  private within(what: string, path: Path, resolve: () => Nature): Nature {
    if (this.resolving.includes(what))
      refuse(path, `the ${what} includes itself: ${[...this.resolving, what].join(' > ')}`);
    if (this.resolving.length >= LIMITS.nesting)
      refuse(path, `kinds and modules may nest at most ${LIMITS.nesting} deep`);
    this.resolving.push(what);
    try {
      return resolve();
    } finally {
      this.resolving.pop();
    }
  }

  private mixIn(base: Nature, name: string, path: Path, without: readonly string[]): Nature {
    const entry = lookUp(this.modules, 'module', name, path);
    if (base.lineage.has(nameKey(name)) || without.includes(nameKey(name))) return base;
    const home = ['world', 'modules', entry.name];
    const mixed = this.within(`module "${entry.name}"`, path, () =>
      this.add(base, entry.spec, home, this.leftOut(entry.spec, home, without)),
    );
    return { ...mixed, lineage: joined(mixed.lineage, [name]) };
  }

  private add(inherited: Nature, spec: KindSpec, path: Path, without: readonly string[]): Nature {
    const base = (spec.modules ?? []).reduce(
      (nature, name, i) => this.mixIn(nature, name, [...path, 'modules', i], without),
      inherited,
    );
    const attributes = new Map(base.attributes);
    const { material } = spec;
    // A material needs no definition unless the world defines some, and then an unknown one is a slip.
    const ofMaterial =
      material && this.materials.size > 0
        ? lookUp(this.materials, 'material', material, [...path, 'material']).spec
        : {};
    for (const [name, value] of Object.entries({ ...ofMaterial, ...(material && { material }), ...spec.attributes })) {
      attributes.set(nameKey(name), { name, value });
    }
    const sites = new Map(base.sites);
    for (const [name, site] of Object.entries(spec.sites ?? {})) {
      if (site) sites.set(nameKey(name), { name, spec: site, path: [...path, 'sites', name] });
      else sites.delete(nameKey(name));
    }
    return {
      lineage: base.lineage,
      properties: joined(base.properties, spec.properties),
      actions: joined(base.actions, spec.actions),
      sites,
      attributes,
      services: withSlots(servicesAfter(base.services, spec, path), spec.slots),
      solid: spec.solid ?? base.solid,
      pace: spec.pace ?? base.pace,
      flow: spec.flow ?? base.flow,
      look: spec.look ?? base.look,
      pointsTo: spec.pointsTo ?? base.pointsTo,
      opaque: spec.opaque ?? base.opaque,
      admits: spec.admits ? { texts: spec.admits, path: [...path, 'admits'] } : base.admits,
    };
  }
}
