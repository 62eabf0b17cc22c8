import type { Congestion } from '../locomotion/congestion.ts';
import type { Resources as Below } from '../locomotion/deps.ts';
import type { Permissions } from '../locomotion/permissions.ts';

export interface Resources extends Below {
  readonly permissions: Permissions;
  readonly congestion: Congestion;
}

export type Deps<Name extends keyof Resources = keyof Resources> = Pick<Resources, Name>;
