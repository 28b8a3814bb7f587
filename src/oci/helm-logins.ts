// The logins that Helm itself keeps, from `helm registry login` and `helm repo add`.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { listAt, stringAt, valueAt } from '../base/data.js';
import type { Certificates } from '../base/http.js';
import { fail } from '../diagnostics/diagnostic.js';
import { parseYaml } from '../yaml/parse.js';

/** How to get into an HTTP Helm repository. */
export interface RepositoryAccess {
  readonly login?: { readonly username: string; readonly password: string };
  /** The login goes to archives on other hosts too. */
  readonly passCredentials?: boolean;
  readonly tls?: Certificates;
}

function configHome(): string {
  const { HELM_CONFIG_HOME, XDG_CONFIG_HOME, APPDATA } = process.env;
  const homes: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), 'Library', 'Preferences'),
    win32: APPDATA,
  };
  return HELM_CONFIG_HOME || join(XDG_CONFIG_HOME || homes[process.platform] || join(homedir(), '.config'), 'helm');
}

/** It has the format of Docker's config.json. */
export function helmRegistryConfig(): string {
  return process.env.HELM_REGISTRY_CONFIG || join(configHome(), 'registry', 'config.json');
}

/** Whether two addresses name one Helm repository. Slashes at the end of the path do not count. */
export function sameRepository(left: string, right: string): boolean {
  const plain = (url: string): string => url.replace(/\/+(?=$|\?)/, '');
  return plain(left) === plain(right);
}

/** What `helm repo add` stored for an address. */
export function helmRepositoryAccess(url: string): RepositoryAccess {
  const file = process.env.HELM_REPOSITORY_CONFIG || join(configHome(), 'repositories.yaml');
  if (!existsSync(file)) return {};
  try {
    const entries = listAt(parseYaml(readFileSync(file, 'utf8'), undefined, 'verbatim'), [0, 'repositories']);
    const own = entries.filter((candidate) => sameRepository(stringAt(candidate, ['url']) ?? '', url));
    const entry = own.find((candidate) => valueAt(candidate, ['username'])) ?? own[0];
    const text = (key: string): string => String(valueAt(entry, [key]) ?? '');
    const [ca, cert, key] = ['caFile', 'certFile', 'keyFile'].map((name) =>
      text(name) ? readFileSync(text(name), 'utf8') : undefined,
    );
    return {
      login: text('username') ? { username: text('username'), password: text('password') } : undefined,
      passCredentials: text('pass_credentials_all') === 'true',
      tls: ca || cert ? { ca, cert, key } : undefined,
    };
  } catch (caught) {
    // A parser's message is not passed on, since it may quote a password.
    const { path = file, code = 'not valid YAML' } = caught as NodeJS.ErrnoException;
    return fail('bad-helm-repository', `cannot read ${path} (${code})`, {
      hint: 'Add the repository again with "helm repo add --force-update".',
    });
  }
}
