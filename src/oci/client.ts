import { stringAt } from '../base/data.js';
import { type Certificates, type HttpRequest, type HttpResponse, httpRequest, jsonBody } from '../base/http.js';
import { isLoopback } from '../base/http-proxy.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { answerChallenge, type Challenge, challengeOf, type Grant } from './auth.js';
import { type Credentials, dockerLogin, type Login } from './credentials.js';
import { DOCKER_HUB, imageName, normalizeHost, type Repository } from './reference.js';

export interface RegistryOptions {
  /** Credentials by host, in place of Docker's for those hosts. */
  readonly credentials?: Readonly<Record<string, Credentials>>;
  /** Hosts that speak plain HTTP. Loopback hosts do too, unless `tls` is given. */
  readonly insecureHosts?: readonly string[];
  /** The time limit of each request. */
  readonly timeoutSeconds?: number;
  readonly tls?: Certificates;
}

export interface RegistryRequest extends Pick<HttpRequest, 'method' | 'headers' | 'body' | 'timeoutSeconds'> {
  /** What the token must allow. `pull` by default. */
  readonly access?: 'pull' | 'push';
}

export interface RegistryClient {
  /**
   * Sends a signed-in request to a path below `/v2/REPOSITORY/`, or to a URL that the registry gave (see
   * `followLink`). Throws a FleetwrightError if no answer comes or access is denied; the caller judges other statuses.
   */
  request(repository: Repository, target: string | URL, request?: RegistryRequest): Promise<HttpResponse>;
}

/** What is known of one registry. */
interface Session {
  readonly base: URL;
  /** By scope. */
  readonly grants: Map<string, Grant>;
  readonly tally: { successes: number };
  challenge?: Challenge;
  login?: Promise<Login>;
}

/** A client of the OCI distribution API. It looks for credentials only once a registry asks for them. */
export function registryClient(options: RegistryOptions = {}): RegistryClient {
  const { timeoutSeconds, tls } = options;
  const sessions = new Map<string, Session>();

  async function grantFor(host: string, session: Session, challenge: Challenge, scopes: string[]): Promise<Grant> {
    const given = Object.entries(options.credentials ?? {}).find(([name]) => normalizeHost(name) === host);
    session.login ??= given ? Promise.resolve({ credentials: given[1] }) : dockerLogin(host);
    return answerChallenge(challenge, scopes, (await session.login).credentials, options);
  }

  return {
    async request(repository, target, { access = 'pull', ...request } = {}) {
      const { host, path } = repository;
      const session = remember(sessions, host, () => ({
        base: baseUrl(host, options),
        grants: new Map<string, Grant>(),
        tally: { successes: 0 },
      }));
      const url = new URL(target, `${session.base}${path}/`);
      const send = (authorization?: string): Promise<HttpResponse> =>
        httpRequest(url, { timeoutSeconds, tls, ...request, authorization, tally: session.tally });
      if (url.origin !== session.base.origin) return send();

      const scope = `repository:${path}:${access === 'push' ? 'pull,push' : 'pull'}`;
      let grant = session.grants.get(scope);
      if (session.challenge && (!grant || grant.expires <= performance.now())) {
        grant = await grantFor(host, session, session.challenge, [scope]);
      }
      let response = await send(grant?.authorization);
      // A challenge from the far end of a redirect is not the registry's, and must not earn its credentials.
      const challenge = response.status === 401 && response.url.origin === url.origin && challengeOf(response);
      if (challenge) {
        session.challenge = challenge;
        grant = await grantFor(host, session, challenge, scopesFor(challenge, scope, access));
        response = grant.authorization ? await send(grant.authorization) : (grant.refusal ?? response);
      }
      if (grant) session.grants.set(scope, grant);
      if (response.status === 401 || response.status === 403) denied(repository, response, await session.login);
      return response;
    },
  };
}

/** Reports a status that the caller did not expect. `doing` is like "list the tags of". */
export function unexpectedStatus(repository: Repository, doing: string, response: HttpResponse): never {
  const message = `cannot ${doing} ${imageName(repository)}: the registry answered ${statusOf(response)}`;
  if (response.status === 404) fail('registry-not-found', message, { hint: 'Check the name for a misspelling.' });
  if (response.status === 429) {
    fail('registry-rate-limit', message, {
      hint: `Try again later, or raise the limit with "docker login ${repository.host}".`,
    });
  }
  return fail('registry-failed', message, { hint: "Try again later, or look at the registry's log." });
}

/** A registry knows best what a read needs. A write asks for all that it will need at once. */
function scopesFor(challenge: Challenge, own: string, access: RegistryRequest['access']): string[] {
  const asked = challenge.scheme === 'bearer' && challenge.scope ? challenge.scope.split(' ') : [];
  return access === 'pull' && asked.length > 0 ? asked : [...new Set([own, ...asked])];
}

function baseUrl(host: string, { insecureHosts = [], tls }: RegistryOptions): URL {
  const isPlain = (isLoopback(host) && !tls) || insecureHosts.some((insecure) => normalizeHost(insecure) === host);
  const address = `${isPlain ? 'http' : 'https'}://${host === DOCKER_HUB ? 'registry-1.docker.io' : host}/v2/`;
  if (!URL.canParse(address)) {
    fail('registry-unreachable', `${host} is not a valid host and port`, { hint: 'Correct the name of the registry.' });
  }
  return new URL(address);
}

function denied(repository: Repository, response: HttpResponse, login: Login = {}): never {
  const cause = login.credentials ? 'the credentials were refused' : (login.obstacle ?? 'no credentials were found');
  return fail('registry-denied', `no access to ${imageName(repository)}: ${cause} (${statusOf(response)})`, {
    hint: `Check the name, and sign in with "docker login ${repository.host}".`,
  });
}

/** The status and the standard error code. The body's free text is left out, since it may echo a header. */
function statusOf(response: HttpResponse): string {
  const code = stringAt(jsonBody(response), ['errors', 0, 'code']) ?? '';
  return /^[A-Z_]{1,40}$/.test(code) ? `${response.status} ${code}` : String(response.status);
}
