import type { Agent } from '../agents/population.ts';
import type { Congestion } from '../locomotion/congestion.ts';
import type { Resources as Below } from '../locomotion/deps.ts';
import type { Permissions } from '../locomotion/permissions.ts';
import type { Station } from '../world/entity.ts';
import type { Service } from '../world/service.ts';

/** The people who offer services. */
export interface Offering {
  /** The stations of the few nearest whom someone sees, and who are free to give them a service. */
  near(agent: Agent, service: Service): Station[];
}

export interface Resources extends Below {
  readonly offering: Offering;
  readonly permissions: Permissions;
  readonly congestion: Congestion;
}

export type Deps<Name extends keyof Resources = keyof Resources> = Pick<Resources, Name>;
