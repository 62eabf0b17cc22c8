// The requests by which a client adds, moves and commands people, and places bodies of its own.
import { hash } from 'node:crypto';
import type { Simulation } from '../../index.ts';
import { refuse } from '../../problems.ts';
import { SERVER_LIMITS as MOST, type Request, type RequestId } from './protocol.ts';

type Types = 'addAgent' | 'moveAgent' | 'removeAgent' | 'command' | 'placeBody' | 'removeBody' | 'finishLink';

export type DrivingRequest = Extract<Request, { type: Types }>;

/** What the server keeps for one client. */
interface Driver {
  bodies: Set<string>;
  results: Map<RequestId, { digest: string; result: unknown }>;
}

export class Driving {
  private readonly drivers = new Map<string, Driver>();

  constructor(private readonly simulation: Simulation) {}

  has(client: string): boolean {
    return this.drivers.has(client);
  }

  /** A request that is sent again gets its first result. Placing a body again does no harm, so that is not remembered. */
  answer(client: string, request: DrivingRequest): unknown {
    const driver: Driver = this.drivers.get(client) ?? { bodies: new Set(), results: new Map() };
    this.drivers.set(client, driver);
    if (request.type === 'placeBody') return this.carryOut(client, driver, request);
    const { results } = driver;
    const [digest, earlier] = [hash('sha256', JSON.stringify(request)), results.get(request.id)];
    if (earlier)
      return earlier.digest === digest ? earlier.result : refuse(['id'], 'this id has been used for another request');
    const result = this.carryOut(client, driver, request);
    if (results.size >= MOST.remembered) results.delete(results.keys().next().value!);
    results.set(request.id, { digest, result });
    return result;
  }

  /** Its bodies go with it. The people whom it has added stay. */
  forget(client: string): void {
    for (const name of this.drivers.get(client)?.bodies ?? []) this.simulation.removeBody(name);
    this.drivers.delete(client);
  }

  /** The people that a request is about may have been taken over by another client. */
  private controllerFor(request: DrivingRequest): string | undefined {
    const { direction } = this.simulation;
    if ('agent' in request) return direction.controllerOf(request.agent);
    const crowd = 'person' in request ? request.person.crowd : 'body' in request ? request.body.crowd : undefined;
    return direction.crowds.find(({ name }) => name.toLowerCase() === String(crowd).trim().toLowerCase())?.controller;
  }

  private carryOut(client: string, { bodies }: Driver, request: DrivingRequest): unknown {
    const { simulation } = this;
    const controller = this.controllerFor(request) ?? client;
    if (controller !== client) refuse([], `${controller} has taken them over`);
    if (
      'name' in request &&
      !bodies.has(request.name) &&
      [...this.drivers.values()].some((other) => other.bodies.has(request.name))
    )
      refuse(['name'], `another client has placed "${request.name}"`);
    switch (request.type) {
      case 'addAgent':
        return simulation.addAgent(request.person);
      case 'moveAgent':
        return simulation.moveAgent(request.agent, request.to);
      case 'command':
        return simulation.command(request.agent, request.command);
      case 'removeAgent':
      case 'finishLink':
        return simulation[request.type](request.agent);
      case 'placeBody': {
        if (!bodies.has(request.name) && bodies.size >= MOST.bodies)
          refuse([], `a client may place at most ${MOST.bodies} bodies`);
        const person = simulation.placeBody(request.name, request.body);
        bodies.add(request.name);
        return person;
      }
      case 'removeBody':
        bodies.delete(request.name);
        return simulation.removeBody(request.name);
    }
  }
}
