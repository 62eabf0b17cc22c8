// A MySQL URL, with the parameters that MySQL's own clients take. One that would have no effect is refused.
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import type { Pool, PoolOptions } from 'mysql2';
import { requirePackagesFor } from '../../disk/optional-packages.ts';
import type { Reason } from '../../engine/core/input/causes.ts';
import { unknownName } from '../../engine/core/input/names.ts';

const MODES = ['DISABLED', 'PREFERRED', 'REQUIRED', 'VERIFY_CA', 'VERIFY_IDENTITY'];
const PARAMETERS = ['ssl-mode', 'ssl-ca', 'ssl-cert', 'ssl-key', 'socket'];

type Refuse = (reason: Reason) => never;

function parametersOf({ searchParams }: URL, refuse: Refuse): Map<string, string> {
  const parameters = new Map<string, string>();
  for (const [written, value] of searchParams) {
    const name = PARAMETERS.find((each) => each.replace('-', '') === written.toLowerCase().replace(/[-_]/, ''));
    if (!name) refuse(`the parameter "${written}" would have no effect; expected one of: ${PARAMETERS.join(', ')}`);
    if (parameters.has(name)) refuse(`the parameter "${name}" is given twice`);
    parameters.set(name, value);
  }
  return parameters;
}

function modeOf(parameters: Map<string, string>, host: string, refuse: Refuse): string {
  const usual = parameters.has('ssl-ca') ? 'VERIFY_CA' : parameters.has('ssl-cert') ? 'REQUIRED' : 'PREFERRED';
  const mode = parameters.get('ssl-mode')?.toUpperCase().replace('-', '_') ?? usual;
  if (!MODES.includes(mode)) refuse(unknownName('ssl-mode', mode, MODES));
  if (parameters.has('ssl-ca') && !mode.startsWith('VERIFY'))
    refuse('ssl-ca has an effect only with ssl-mode=VERIFY_CA or VERIFY_IDENTITY');
  if (parameters.has('ssl-cert') !== parameters.has('ssl-key')) refuse('ssl-cert and ssl-key go together');
  if (parameters.has('ssl-cert') && mode === 'DISABLED') refuse('ssl-cert has no effect with ssl-mode=DISABLED');
  // The driver would compare the certificate with "localhost".
  if (mode === 'VERIFY_IDENTITY' && isIP(host.replace(/^\[|\]$/g, '')))
    refuse('ssl-mode=VERIFY_IDENTITY needs the name of the host, and not its address');
  return mode;
}

/** Resolves once the server has let the user in. */
export async function openMysql(target: string, refuse: Refuse): Promise<Pool> {
  const url = /^(?:mysql|mariadb):/i.test(target) && URL.parse(target);
  if (!url || url.pathname.length < 2 || url.hash)
    return refuse('expected an SQLite file or a URL such as mysql://user:password@host/database');
  const parameters = parametersOf(url, refuse);
  const mode = modeOf(parameters, url.hostname, refuse);
  const [ca, cert, key] = ['ssl-ca', 'ssl-cert', 'ssl-key'].map((name) =>
    parameters.has(name) ? readFileSync(parameters.get(name)!) : undefined,
  );
  url.search = '';
  requirePackagesFor('MySQL');
  const { createPool } = await import('mysql2');
  const open = async (ssl?: PoolOptions['ssl']): Promise<Pool> => {
    const socketPath = parameters.get('socket');
    const pool = createPool({ uri: url.href, socketPath, ssl, connectionLimit: 1, charset: 'utf8mb4' });
    try {
      (await pool.promise().getConnection()).release();
      return pool;
    } catch (error) {
      pool.end(() => {});
      if (mode === 'PREFERRED' && (error as NodeJS.ErrnoException).code === 'HANDSHAKE_NO_SSL_SUPPORT') return open();
      throw error;
    }
  };
  const checks = { rejectUnauthorized: mode.startsWith('VERIFY'), verifyIdentity: mode === 'VERIFY_IDENTITY' };
  return mode === 'DISABLED' ? open() : open({ ca, cert, key, ...checks });
}
