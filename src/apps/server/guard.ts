// Who may talk to a server of ours. On loopback the danger is a web page in the user's own browser, which gives itself
// away by its Origin or, after DNS rebinding, by its Host. On any other address a token is needed.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

export interface Admission {
  /** The address that the server listens on. */
  host: string;
  /** Every request must give it, as `?token=` or as a bearer. Without one, only loopback is served. */
  token?: string;
  /** Pages that may connect besides those on loopback, such as `https://example.org`. */
  origins?: readonly string[];
  /** Admits, of the pages on loopback, only the server's own. */
  ownPagesOnly?: boolean;
}

export interface Refusal {
  status: 401 | 403;
  reason: string;
}

export const isLoopback = (host: string): boolean => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

export const newToken = (): string => randomBytes(18).toString('base64url');

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function tokenIn({ url = '', headers }: Pick<IncomingMessage, 'url' | 'headers'>): string {
  const bearer = /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1];
  return bearer ?? URL.parse(url, 'http://localhost')?.searchParams.get('token') ?? '';
}

/** Why a request or a WebSocket upgrade is refused, or nothing if it may go on. */
export function refusalOf(
  request: Pick<IncomingMessage, 'url' | 'headers'>,
  { host, token, origins = [], ownPagesOnly }: Admission,
): Refusal | undefined {
  const { origin } = request.headers;
  const asked = URL.parse(`http://${request.headers.host ?? ''}`);
  if (!asked || (isLoopback(host) && !isLoopback(asked.hostname)))
    return { status: 403, reason: 'this server answers only to localhost' };
  if (origin !== undefined && !origins.includes(origin)) {
    const page = URL.parse(origin);
    const isWelcome = page && (page.host === asked.host || (!ownPagesOnly && isLoopback(page.hostname)));
    if (!isWelcome) return { status: 403, reason: 'pages from that origin may not connect' };
  }
  const isProven = token ? timingSafeEqual(digest(tokenIn(request)), digest(token)) : isLoopback(host);
  return isProven ? undefined : { status: 401, reason: 'this server needs its token' };
}
