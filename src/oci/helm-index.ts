import { isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { badAnswer, basicAuthorization, followLink, type HttpResponse, httpRequest } from '../base/http.js';
import { splitLogin } from '../base/url.js';
import { diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { parseYaml } from '../yaml/parse.js';
import { helmRepositoryAccess, type RepositoryAccess } from './helm-logins.js';

/** One version of a chart in a Helm repository. */
export interface ChartRelease {
  readonly version: string;
  /** Where its archive is. */
  readonly url?: string;
  /** The archive's SHA-256, in hex. */
  readonly digest?: string;
}

export interface HelmIndex {
  /** Throws a FleetwrightError for a chart that the repository lacks. */
  releasesOf(chart: string): ChartRelease[];
  /** Fetches the archive at a release's `url`. */
  download(url: string): Promise<Uint8Array>;
}

/**
 * Fetches the `index.yaml` of an HTTP Helm repository. The login is that of `access`, else the one in the URL, else
 * Helm's own. It is never shown, and nor is the URL's query, which may be a signature.
 */
export async function readHelmIndex(
  repository: string,
  timeoutSeconds?: number,
  access: RepositoryAccess = {},
): Promise<HelmIndex> {
  if (!/^https?:\/\//i.test(repository) || !URL.canParse(repository)) {
    fail('bad-helm-repository', "a Helm repository's address is not an HTTP URL", {
      hint: 'Write it in full, as in https://charts.example.com.',
    });
  }
  const { url, login: inUrl } = splitLogin(repository);
  const stored = access.login || inUrl ? {} : helmRepositoryAccess(repository);
  const login = access.login ?? inUrl ?? stored.login;
  const authorization = login && basicAuthorization(login.username, login.password);
  // A repository's files may send their own login to other hosts, but not the one that the user gave to Helm.
  const passCredentials = stored.login ? stored.passCredentials : access.passCredentials;
  const request = { timeoutSeconds, tls: access.tls ?? stored.tls };
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/index.yaml`;
  const shown = url.origin + url.pathname;

  const response = await httpRequest(url, { ...request, authorization, compressed: true });
  if (!response.ok) {
    fail('helm-index-failed', `cannot read ${shown}: the server answered ${response.status}`, {
      hint: 'Check the repository\'s address. If it needs a login, give one with "helm repo add".',
    });
  }
  const entries = entriesOf(response);
  return {
    releasesOf(chart) {
      const releases = listAt(entries, [chart]).flatMap((entry) => releaseOf(entry, url) ?? []);
      if (releases.length > 0) return releases;
      return fail('unknown-chart', `${shown} has no chart "${chart}"`, {
        hint: suggest(chart, Object.keys(entries), 'charts'),
      });
    },
    async download(address) {
      const link = followLink(url, address);
      const signsIn = passCredentials || link.origin === url.origin;
      const archive = await httpRequest(link, { ...request, authorization: signsIn ? authorization : undefined });
      if (archive.ok) return archive.body;
      return fail('chart-download-failed', `${link.origin}${link.pathname} answered ${archive.status}`, {
        hint:
          authorization && !signsIn
            ? 'If this host needs the login of the index too, set passCredentials.'
            : "Try again later, or tell the repository's owner that its index is out of date.",
      });
    },
  };
}

function entriesOf({ body, url }: HttpResponse): object {
  let entries: unknown;
  try {
    entries = valueAt(parseYaml(body.toString(), undefined, 'verbatim'), [0, 'entries']);
  } catch (caught) {
    badAnswer(url, `its index.yaml cannot be read (${diagnosticsOf(caught)[0]?.message})`);
  }
  return isMap(entries) ? entries : badAnswer(url, 'its index.yaml lists no charts');
}

function releaseOf(entry: unknown, index: URL): ChartRelease | undefined {
  const version = valueAt(entry, ['version']);
  if (typeof version !== 'string' && typeof version !== 'number') return undefined;
  const link = stringAt(entry, ['urls', 0]);
  const url = link !== undefined && URL.canParse(link, index.href) ? new URL(link, index) : undefined;
  // Helm gives a relative link the query of the repository's address.
  if (url && !URL.canParse(link ?? '')) url.search = index.search;
  return { version: String(version), url: url?.href, digest: stringAt(entry, ['digest']) };
}
