// The client of `throngway serve`, for Node and browsers.
export { connect, type Client, type ClientEvents } from './apps/server/client.ts';
export { USUAL_PORT } from './apps/server/protocol.ts';
export { InputError, type Problem } from './engine/core/input/input-error.ts';

export type { Answer, Receipt } from './engine/direction/api.ts';
export type { Frame } from './apps/server/frames.ts';
export type { ConnectOptions, Status } from './apps/server/link.ts';
export type { Welcome } from './apps/server/protocol.ts';
