import { join } from 'node:path';
import { startServer } from './fake-registry.js';
import { tempFolder } from './files.js';
import { executable, linesOf } from './ship.js';

/** `op read -n REF`, after 1Password's documentation. With `outage`, every read fails with that message. */
export function fakeOnePassword(values, outage) {
  const log = join(tempFolder(), 'calls');
  const script = `#!${process.execPath}
    const args = process.argv.slice(2);
    require('node:fs').appendFileSync(${JSON.stringify(log)}, args.join(' ') + '\\n');
    const value = JSON.parse(process.env.FAKE_OP_VALUES)[args.at(-1)];
    const fault = process.env.FAKE_OP_OUTAGE || (value === undefined && \`could not read secret '\${args.at(-1)}': no such item\`);
    if (args[0] !== 'read' || fault) {
      console.error('[ERROR] 2025/01/02 03:04:05 ' + fault);
      process.exit(1);
    }
    process.stdout.write(args.includes('-n') ? value : value + '\\n');`;
  return {
    env: {
      FLEETWRIGHT_OP: executable('op', script),
      FAKE_OP_VALUES: JSON.stringify(values),
      FAKE_OP_OUTAGE: outage ?? '',
    },
    calls: () => linesOf(log),
  };
}

/** Doppler's download endpoint. `configs` holds secrets by `PROJECT/CONFIG`; `intercept` may answer first. */
export async function startFakeDoppler(configs, intercept) {
  const token = 'dp.st.test';
  const refuse = (status, message) => ({ status, body: { messages: [message], success: false } });
  const server = await startServer((request) => {
    const { url, headers } = request;
    const early = intercept?.(request);
    if (early) return early;
    if (headers.authorization !== `Bearer ${token}`) return refuse(401, 'Invalid Auth token');
    const isDownload =
      url.pathname === '/v3/configs/config/secrets/download' && url.searchParams.get('format') === 'json';
    const secrets = isDownload && configs[`${url.searchParams.get('project')}/${url.searchParams.get('config')}`];
    return secrets ? { body: secrets } : refuse(404, 'Could not find requested config');
  });
  return { ...server, env: { DOPPLER_API_HOST: server.url, DOPPLER_TOKEN: token } };
}
