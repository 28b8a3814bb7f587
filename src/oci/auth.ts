import { stringAt, valueAt } from '../base/data.js';
import {
  badAnswer,
  basicAuthorization,
  followLink,
  type HttpRequest,
  type HttpResponse,
  httpRequest,
  jsonBody,
} from '../base/http.js';
import type { Credentials } from './credentials.js';

/** How a registry asks its callers to sign in. */
export type Challenge =
  | { readonly scheme: 'basic' }
  | { readonly scheme: 'bearer'; readonly realm: URL; readonly service?: string; readonly scope?: string };

/** An `Authorization` header, or the token service's refusal to give one. */
export interface Grant {
  readonly authorization?: string;
  readonly refusal?: HttpResponse;
  /** When to ask again, on the clock of `performance.now`. */
  readonly expires: number;
}

const DEFAULT_TOKEN_SECONDS = 60;
// A scheme, or a parameter whose quoted value may hold commas.
const CHALLENGE_PART = /([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;

/** The challenge of a 401. Where a registry offers both schemes, Bearer is taken. */
export function challengeOf({ headers, url }: HttpResponse): Challenge | undefined {
  const schemes = new Map<string, Map<string, string>>();
  let parameters = new Map<string, string>();
  for (const [, name = '', quoted, bare] of (headers.get('www-authenticate') ?? '').matchAll(CHALLENGE_PART)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value === undefined) {
      parameters = new Map();
      schemes.set(name.toLowerCase(), parameters);
    } else {
      parameters.set(name.toLowerCase(), value);
    }
  }
  const bearer = schemes.get('bearer');
  const realm = bearer?.get('realm');
  if (!bearer || !realm) return schemes.has('basic') ? { scheme: 'basic' } : undefined;
  return {
    scheme: 'bearer',
    realm: followLink(url, realm),
    service: bearer.get('service'),
    scope: bearer.get('scope'),
  };
}

/** Answers a challenge for `scopes`, such as `repository:acme/web:pull`. */
export async function answerChallenge(
  challenge: Challenge,
  scopes: readonly string[],
  credentials: Credentials | undefined,
  { timeoutSeconds, tls }: Pick<HttpRequest, 'timeoutSeconds' | 'tls'>,
): Promise<Grant> {
  const basic =
    credentials && 'password' in credentials
      ? basicAuthorization(credentials.username, credentials.password)
      : undefined;
  if (challenge.scheme === 'basic') return { authorization: basic, expires: Infinity };

  const url = new URL(challenge.realm);
  const form = new URLSearchParams(challenge.service === undefined ? {} : { service: challenge.service });
  let request: HttpRequest = { authorization: basic };
  if (credentials && 'identityToken' in credentials) {
    const fields = { grant_type: 'refresh_token', client_id: 'fleetwright', refresh_token: credentials.identityToken };
    const body = `${form}&${new URLSearchParams({ ...fields, scope: scopes.join(' ') })}`;
    request = {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body,
      secretBody: true,
    };
  } else {
    for (const scope of scopes) form.append('scope', scope);
    for (const [name, value] of form) url.searchParams.append(name, value);
  }
  return readGrant(await httpRequest(url, { ...request, timeoutSeconds, tls }));
}

function readGrant(response: HttpResponse): Grant {
  if (!response.ok) return { refusal: response, expires: 0 };
  const reply = jsonBody(response);
  const token = stringAt(reply, ['token']) || stringAt(reply, ['access_token']);
  if (!token) return badAnswer(response.url, 'it holds no token');
  const seconds = Number(valueAt(reply, ['expires_in'])) || DEFAULT_TOKEN_SECONDS;
  // Renewed a little early, so that it does not run out on the way.
  return { authorization: `Bearer ${token}`, expires: performance.now() + seconds * 900 };
}
