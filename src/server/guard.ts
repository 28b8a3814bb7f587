import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { error } from '../diagnostics/diagnostic.js';
import type { Failure } from './api.js';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // With no policy allowed, the browser refuses every assignment of text to innerHTML and its like.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
];

const HEADERS = {
  'Content-Security-Policy': POLICY.join('; '),
  'Cache-Control': 'no-store',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

function refuse(context: Context, status: 401 | 403, code: string, message: string): Response {
  const hint = 'Open the address that "fleetwright ui" printed.';
  return context.json({ diagnostics: [error(code, message, { hint })] } satisfies Failure, status);
}

/** Sets the security headers, and refuses other sites' pages, also those whose name is made to resolve to loopback. */
export function ownOriginOnly(port: () => number): MiddlewareHandler {
  return async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const { host = '', origin } = context.req.header();
    const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port()}`).host);
    if (!ownHosts.includes(host)) return refuse(context, 403, 'ui-foreign-host', 'the request is for another host');
    if (origin !== undefined && origin !== `http://${host}`) {
      return refuse(context, 403, 'ui-foreign-origin', 'the request comes from another site');
    }
    return next();
  };
}

/** Loopback is open to every user of the machine, so the API also wants the token from the printed address. */
export function requireToken(token: string): MiddlewareHandler {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(`Bearer ${token}`);
  return async (context, next) =>
    timingSafeEqual(digest(context.req.header('Authorization') ?? ''), expected)
      ? next()
      : refuse(context, 401, 'ui-token', 'this page does not have the token of the running server');
}
