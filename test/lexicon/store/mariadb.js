// A MariaDB of the tests' own, in a temporary folder and on a free loopback port.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A certificate for `localhost` that signs itself, and its key. */
export function certificateIn(folder) {
  const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
  return { cert, key };
}

/** Gives the URL of an account that may make databases, without a database's name, and with `tls` its certificate. */
export async function startMariaDb({ tls = false } = {}) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'throngway-')), await freePort()];
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const common = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    '--innodb-log-file-size=8M',
  ];
  execFileSync('mariadb-install-db', [...common, '--skip-test-db'], { env, stdio: 'pipe' });
  writeFileSync(`${folder}/init.sql`, "GRANT ALL ON *.* TO 'author'@'127.0.0.1' IDENTIFIED BY 'open sesame';\n");
  const listening = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`, '--skip-name-resolve'];
  const { cert, key } = tls ? certificateIn(folder) : {};
  if (tls) listening.push(`--ssl-cert=${cert}`, `--ssl-key=${key}`);
  const server = spawn('mariadbd', [...common, ...listening, `--init-file=${folder}/init.sql`], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');
  await new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (text) => (log += text).includes('ready for connections') && resolve());
    exited.then(() => reject(new Error(log)), reject);
  });
  return {
    url: `mysql://author:open%20sesame@127.0.0.1:${port}`,
    cert,
    async stop() {
      server.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
