import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { error, FleetwrightError, fail } from '../diagnostics/diagnostic.js';
import type { RenderOptions } from '../render/model.js';
import { readShipped } from '../tools/assets.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Failure } from './api.js';
import { ownOriginOnly, requireToken } from './guard.js';
import { apiRoutes } from './routes.js';
import { openSession, type Session } from './session.js';

export interface UiOptions extends RenderOptions {
  /** By default any free one. */
  readonly port?: number;
}

export interface UiServer {
  /** The address to open. It holds the token, in the fragment, which browsers never send. */
  readonly url: string;
  close(): Promise<void>;
}

const ASSETS = {
  'app.js': 'text/javascript; charset=utf-8',
  'app.css': 'text/css; charset=utf-8',
  'icon.svg': 'image/svg+xml',
};

/** Serves the web UI for a workspace, on loopback. */
export async function startUi(workspace: Workspace, { port = 0, ...options }: UiOptions = {}): Promise<UiServer> {
  const token = randomBytes(24).toString('base64url');
  const session = openSession(workspace.root, options);
  const boundPort = (): number => (server.address() as AddressInfo).port;
  const app = createApp(session, token, boundPort);
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (caught) {
    const { code } = caught as NodeJS.ErrnoException;
    fail('ui-port', code === 'EADDRINUSE' ? `port ${port} is in use` : `cannot listen on port ${port} (${code})`, {
      hint: 'Choose another with --port, or leave it out to get a free one.',
    });
  }
  return {
    url: `http://127.0.0.1:${boundPort()}/#token=${token}`,
    async close() {
      session.close();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function createApp(session: Session, token: string, port: () => number): Hono {
  const asset = (name: string): string => readShipped(`dist/web/${name}`);
  const app = new Hono().use(ownOriginOnly(port)).use('/api/*', requireToken(token)).route('/api', apiRoutes(session));
  for (const [name, type] of Object.entries(ASSETS)) {
    const content = asset(name);
    app.get(`/assets/${name}`, (context) => context.body(content, 200, { 'Content-Type': type }));
  }
  const page = asset('index.html');
  return app
    .all('/api/*', (context) => context.json(failure('ui-no-route', 'there is no such call'), 404))
    .get('*', (context) => context.html(page))
    .onError((caught, context) =>
      caught instanceof FleetwrightError
        ? context.json({ diagnostics: caught.diagnostics } satisfies Failure, 422)
        : context.json(failure('internal', `unexpected failure: ${caught.message}`), 500),
    );
}

function failure(code: string, message: string): Failure {
  return { diagnostics: [error(code, message)] };
}
