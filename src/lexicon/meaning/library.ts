// The shape of the data in the package's `library` folder, whose files explain their keys.
import type { WorldInput } from '../../engine/world/schema.ts';

export interface ClassRule {
  classes?: string[];
  except?: string[];
  glosses?: { within: string[]; says: string }[];
  unless?: string;
}

export interface ActionRule extends ClassRule {
  with?: string[];
  yields?: boolean;
  evidence?: string[];
  property?: string;
}

export interface Case {
  kind?: string;
  is?: string[];
  within?: string[];
  in?: string;
  wider?: number;
  smaller?: number;
  near?: string[];
  reach?: number;
  apart?: string[];
}

export interface Attachment extends ClassRule {
  cases?: Case[];
  action?: string;
  sells?: string[];
  names?: string;
}

export type WorldModule = Omit<NonNullable<WorldInput['modules']>[string], 'modules' | 'actions'> & {
  modules?: string[];
  actions?: string[];
};

export interface Library {
  general: string[];
  severed: Record<string, string>;
  restrictions: Record<string, string[]>;
  actions: Record<string, ActionRule>;
  outlets: string[];
  idle: (Case & { names?: string })[];
  attachments: Record<string, Attachment>;
  services: Record<string, WorldModule>;
}
