import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { commitAll, tempFolder, writeTree } from './files.js';

export const GIT_LOGIN = 'reader:open-sesame';

/**
 * Serves git's own `http-backend` on a free loopback port, with plain files under `/files/`.
 * A path that holds `private` asks for `GIT_LOGIN`.
 */
export async function startGitServer() {
  const root = tempFolder();
  const files = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, 'http://127.0.0.1');
    requests.push(request.url);
    if (pathname.includes('private') && request.headers.authorization !== `Basic ${btoa(GIT_LOGIN)}`) {
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    }
    if (pathname.includes('silent')) return;
    if (pathname.startsWith('/files/'))
      return response.writeHead(files.has(pathname) ? 200 : 404).end(files.get(pathname));
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
      CONTENT_TYPE: request.headers['content-type'],
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname.replace('.git/', '/'),
      QUERY_STRING: search.slice(1),
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin).on('error', () => {});
    backend.stdout.toArray().then((chunks) => {
      const output = Buffer.concat(chunks);
      const head = output.toString('latin1', 0, output.indexOf('\r\n\r\n'));
      const { Status = '200', ...headers } = Object.fromEntries(head.split('\r\n').map((line) => line.split(': ')));
      response.writeHead(Number.parseInt(Status, 10), headers).end(output.subarray(head.length + 4));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    /** The repository at `root/PATH` is served at `url/PATH`. */
    root,
    requests,
    /** Commits files to a repository, making it first if need be. Gives its `url`, its `folder` and the `commit`. */
    commit(name, contents) {
      const folder = writeTree(join(root, name), contents);
      return { url: `${url}/${name}`, folder, commit: commitAll(folder) };
    },
    /** Gives the file's URL. */
    publish(name, content) {
      files.set(`/files/${name}`, content);
      return `${url}/files/${name}`;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
