import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { mapAt, stringAt, valueAt } from '../base/data.js';
import { jsonOrNothing } from '../base/json.js';
import { helmRegistryConfig } from './helm-logins.js';
import { DOCKER_HUB, normalizeHost } from './reference.js';

/** A user name and password, or the refresh token that some registries hand out at `docker login`. */
export type Credentials = { readonly username: string; readonly password: string } | { readonly identityToken: string };

export interface Login {
  readonly credentials?: Credentials;
  /** Why there may be none. Public images still work, so this is told only if the registry then refuses. */
  readonly obstacle?: string;
}

const DOCKER_HUB_KEY = 'https://index.docker.io/v1/';
const HELPER_TIMEOUT_MS = 30_000;

/** What `docker login` stored for a normalised host, else what `helm registry login` did. */
export async function dockerLogin(host: string): Promise<Login> {
  const docker = await loginIn(join(process.env.DOCKER_CONFIG || join(homedir(), '.docker'), 'config.json'), host);
  const helm = docker.credentials ? docker : await loginIn(helmRegistryConfig(), host);
  return helm.credentials || !docker.obstacle ? helm : docker;
}

/** The credentials for a normalised host in the text of a pull Secret's `.dockerconfigjson` or `.dockercfg`. */
export function pullSecretCredentials(text: string, host: string, path: string): Credentials | undefined {
  const config = jsonOrNothing(text);
  // As for a pod's image, a key may hold wildcards in its host and end in a path, and the longest that fits counts.
  const [, entry] =
    Object.entries(mapAt(config, valueAt(config, ['auths']) ? ['auths'] : []))
      .sort(([left], [right]) => right.length - left.length)
      .find(([key]) => {
        const [, keyHost = '', keyPath = ''] = /^(?:https?:\/\/)?([^/]*)(?:\/v[12](?=\/|$))?\/?(.*)$/s.exec(key) ?? [];
        const [wanted, given] = [normalizeHost(keyHost).split('.'), host.split('.')];
        const isHost = wanted.length === given.length && wanted.every((part, at) => part === '*' || part === given[at]);
        return isHost && path.startsWith(keyPath);
      }) ?? [];
  return storedCredentials(entry);
}

/** From `credHelpers`, else `credsStore`, else `auths`. */
async function loginIn(file: string, host: string): Promise<Login> {
  let config: unknown;
  try {
    config = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (caught) {
    const { code } = caught as NodeJS.ErrnoException;
    return code === 'ENOENT' ? {} : { obstacle: `${file} ${code ? `cannot be read (${code})` : 'is not valid JSON'}` };
  }
  const helper = entryFor(config, 'credHelpers', host) ?? stringAt(config, ['credsStore']);
  const helped = typeof helper === 'string' && helper !== '' ? await askHelper(helper, host) : {};
  return helped.credentials ? helped : { ...helped, credentials: storedCredentials(entryFor(config, 'auths', host)) };
}

/** Docker keys an entry by the host, or by a URL on it. */
function entryFor(config: unknown, section: string, host: string): unknown {
  const entries = Object.entries(mapAt(config, [section]));
  const hostOf = (key: string): string => normalizeHost(key.replace(/^https?:\/\//, '').replace(/\/.*/s, ''));
  return (entries.find(([key]) => key === serverKey(host)) ?? entries.find(([key]) => hostOf(key) === host))?.[1];
}

function serverKey(host: string): string {
  return host === DOCKER_HUB ? DOCKER_HUB_KEY : host;
}

function storedCredentials(entry: unknown): Credentials | undefined {
  const identityToken = stringAt(entry, ['identitytoken']);
  if (identityToken) return { identityToken };
  const pair = /^([^:]*):(.*)$/s.exec(Buffer.from(stringAt(entry, ['auth']) ?? '', 'base64').toString());
  const username = pair?.[1] ?? stringAt(entry, ['username']);
  const password = pair?.[2] ?? stringAt(entry, ['password']);
  return username !== undefined && password ? { username, password } : undefined;
}

function askHelper(helper: string, host: string): Promise<Login> | Login {
  if (!/^[\w.-]+$/.test(helper)) return { obstacle: "Docker's config.json names a credential helper by a path" };
  const program = `docker-credential-${helper}`;
  return new Promise((resolve) => {
    const child = execFile(program, ['get'], { timeout: HELPER_TIMEOUT_MS }, (failure, stdout) => {
      // What a helper prints may hold the secret, so none of it is passed on.
      if (!failure) resolve(readHelperAnswer(program, stdout));
      else if (stdout.includes('credentials not found')) resolve({});
      else resolve({ obstacle: `${program} ${failure.code === 'ENOENT' ? 'is not on PATH' : 'failed'}` });
    });
    // A helper that exits without reading says why through its exit code.
    child.stdin?.on('error', () => {});
    child.stdin?.end(serverKey(host));
  });
}

function readHelperAnswer(program: string, text: string): Login {
  const answer = jsonOrNothing(text);
  if (answer === undefined) return { obstacle: `${program} did not answer in JSON` };
  const [username = '', secret] = [stringAt(answer, ['Username']), stringAt(answer, ['Secret'])];
  if (!secret) return {};
  return { credentials: username === '<token>' ? { identityToken: secret } : { username, password: secret } };
}
