// Stands in for `node:module`, and reads the data of installed packages from the studio's server.
export const INSTALLED = '/installed/';

/** The page names the worker for where it came from. */
export const isServed = self.name === 'served';

export const createRequire = (): { resolve(name: string): string } => ({ resolve: (name) => INSTALLED + name });

/** A static site has no such data. The loader asks without waiting, which a worker may do. */
export function readInstalled(path: string): Uint8Array {
  if (!isServed) return new Uint8Array();
  const request = new XMLHttpRequest();
  request.open('GET', path, false);
  request.responseType = 'arraybuffer';
  request.send();
  if (request.status !== 200) throw new Error(`The studio’s server did not give ${path}.`);
  return new Uint8Array(request.response);
}
