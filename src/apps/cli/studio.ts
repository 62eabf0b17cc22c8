import { once } from 'node:events';
import { mkdirSync, statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LOOPBACK } from '../server/guard.ts';
import { Folder } from '../server/studio/folder.ts';
import { createStudioServer } from '../server/studio/server.ts';
import { UsageError } from '../../commands.ts';
import { describeError } from './system-errors.ts';

export async function studio(dir: string, { port }: { port: number }): Promise<void> {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory() === false)
    throw new UsageError(`"${dir}" is a file: give the folder that holds it`);
  mkdirSync(dir, { recursive: true });
  const server = createStudioServer(new Folder(dir), fileURLToPath(new URL('studio', import.meta.url)), describeError);
  await once(server.listen(port, LOOPBACK), 'listening');
  console.log(`The studio is open at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  console.log(`It keeps its files in ${resolve(dir)}. Ctrl-C stops it.`);
}
