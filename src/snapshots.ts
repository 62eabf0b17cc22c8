// `throngway/snapshots`: the snapshot file, for Node and browsers.
import { pack, unpack } from './import/loading/snapshot-bytes.ts';
import { asSnapshot, type Snapshot } from './engine/simulation/snapshot.ts';

/** The bytes of a snapshot file, from what `Simulation.save` gave. */
export const packSnapshot = (snapshot: Snapshot): Promise<Uint8Array<ArrayBuffer>> => pack(asSnapshot(snapshot));

/** What `restoreSimulation` takes, from the bytes of a snapshot file. Throws an `InputError` if they are damaged. */
export const unpackSnapshot = async (bytes: Uint8Array | ArrayBuffer): Promise<Snapshot> =>
  asSnapshot(await unpack(bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes));
