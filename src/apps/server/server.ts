// Runs a simulation against the clock, for the clients that connect to it.
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { STEP, type Answer, type Simulation, type SimulationEvent } from '../../index.ts';
import { Connection, eventsMessage } from './connection.ts';
import { Driving } from './driving.ts';
import { encodeFrame } from './frames.ts';
import { refusalOf, type Admission } from './guard.ts';
import { PROTOCOL, SERVER_LIMITS } from './protocol.ts';
import { Sessions } from './sessions.ts';

export interface ServerOptions extends Admission {
  port: number;
  title: string;
  /** Simulated seconds for each real one, which may be infinite. */
  speed: number;
  /** The run starts once so many clients have said something. */
  wait: number;
}

export interface Server {
  port: number;
  /** Resolves when the run has finished or been stopped, and the clients have been told. */
  run(stop: AbortSignal, beforeStep: () => void): Promise<void>;
  /** For a server that is not going to run. */
  close(): Promise<void>;
}

/** Milliseconds: between pings, that a slow machine may try to make up for, and that clients get to take their leave. */
const HEARTBEAT = 5000;
const MOST_BEHIND = 1000;
const FAREWELL = 1000;

export async function listen(simulation: Simulation, options: ServerOptions): Promise<Server> {
  const { port, host, title, speed, wait } = options;
  const runId = crypto.randomUUID();
  const sessions = new Sessions(simulation.direction, new Driving(simulation));
  const connections = new Set<Connection>();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: SERVER_LIMITS.messageBytes });
  const refusal = (request: IncomingMessage): { status: number; reason: string } | undefined =>
    refusalOf(request, options) ??
    (connections.size < SERVER_LIMITS.connections ? undefined : { status: 503, reason: 'this server is full' });

  const http = createServer((request, response) => {
    const { status, reason } = refusal(request) ?? {
      status: 426,
      reason: `this is Throngway's WebSocket, protocol ${PROTOCOL}`,
    };
    response.writeHead(status, { 'content-type': 'text/plain' }).end(`${reason}\n`);
  });
  http.on('upgrade', (request, socket, head) => {
    const refused = refusal(request);
    socket.on('error', () => socket.destroy());
    if (refused)
      return void socket.end(
        `HTTP/1.1 ${refused.status} ${STATUS_CODES[refused.status]}\r\nConnection: close\r\n\r\n${refused.reason}\n`,
        () => socket.destroy(),
      );
    sockets.handleUpgrade(request, socket, head, (client) => {
      const connection = new Connection(client, { simulation, sessions, title, run: runId, speed });
      connections.add(connection);
      client.on('close', () => connections.delete(connection));
    });
  });
  await once(http.listen(port, host), 'listening');

  let events: SimulationEvent[] = [];
  let answers: Answer[] = [];
  simulation.on('*', (event) => events.push(event));
  simulation.direction.on('answer', (answer) => answer.by === undefined && answers.push(answer));

  // The people of a crowd that has no spawns come when a client adds them.
  const awaitsPeople = simulation.direction.crowds.some(({ spawns }) => spawns === 0);
  const isOver = (): boolean => simulation.finished && !(awaitsPeople && simulation.time < simulation.duration - 1e-6);

  function step(): void {
    simulation.step();
    let frame: ArrayBuffer | undefined;
    let text: Buffer | undefined;
    const news = {
      frame: () => (frame ??= encodeFrame(simulation.time, simulation.view)),
      events: () => (text ??= eventsMessage(events, answers)),
    };
    for (const connection of connections) connection.afterStep(news);
    [events, answers] = [[], []];
  }

  async function close(): Promise<void> {
    const summary = simulation.summary();
    for (const connection of connections) connection.end({ type: 'end', summary });
    http.close();
    for (const deadline = performance.now() + FAREWELL; connections.size > 0 && performance.now() < deadline;)
      await setTimeout(10);
    for (const client of sockets.clients) client.terminate();
    http.closeAllConnections();
  }

  async function run(stop: AbortSignal, beforeStep: () => void): Promise<void> {
    const heart = setInterval(() => {
      for (const connection of connections) connection.ping();
      sessions.tidy();
    }, HEARTBEAT);
    try {
      while (sessions.speakers < wait && !stop.aborted) await setTimeout(20);
      for (let due = performance.now(); !isOver() && !stop.aborted;) {
        beforeStep();
        step();
        due = Math.max(due + (1000 * STEP) / speed, performance.now() - MOST_BEHIND);
        // Even when it is behind, the clients are heard between any two steps.
        await setImmediate();
        while (due - performance.now() >= 1 && !stop.aborted) await setTimeout(Math.min(due - performance.now(), 100));
      }
    } finally {
      clearInterval(heart);
      await close();
    }
  }

  return { port: (http.address() as AddressInfo).port, run, close };
}
