import { unescape as decode } from 'node:querystring';
import { isMap, listAt, stringAt, valueAt } from '../base/data.js';
import { badAnswer, basicAuthorization, type HttpResponse, httpRequest } from '../base/http.js';
import { diagnosticsOf, fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { parseYaml } from '../yaml/parse.js';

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
}

/** Fetches the `index.yaml` of an HTTP Helm repository. A user and password in the URL are sent, and never shown. */
export async function readHelmIndex(repository: string, timeoutSeconds?: number): Promise<HelmIndex> {
  if (!/^https?:\/\//i.test(repository) || !URL.canParse(repository)) {
    fail('bad-helm-repository', "a Helm repository's address is not an HTTP URL", {
      hint: 'Write it in full, as in https://charts.example.com.',
    });
  }
  const url = new URL(repository);
  const authorization = url.username ? basicAuthorization(decode(url.username), decode(url.password)) : undefined;
  Object.assign(url, { username: '', password: '', pathname: `${url.pathname.replace(/\/$/, '')}/index.yaml` });
  const shown = url.origin + url.pathname;

  const response = await httpRequest(url, { authorization, timeoutSeconds, compressed: true });
  if (!response.ok) {
    fail('helm-index-failed', `cannot read ${shown}: the server answered ${response.status}`, {
      hint: "Check the repository's address, and that it needs no login.",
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
  const url = link !== undefined && URL.canParse(link, index.href) ? new URL(link, index).href : undefined;
  return { version: String(version), url, digest: stringAt(entry, ['digest']) };
}
