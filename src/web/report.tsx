import { type ComponentChildren, isValidElement } from 'preact';
import type { ChangesView, ReportOrigin } from '../server/api.js';
import { Changes } from './components/changes.js';

declare const REPORT_STYLES: string;

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Draws components to text. It serves those of a report, which have no state and use no void elements. */
function markup(node: ComponentChildren): string {
  if (Array.isArray(node)) return node.map(markup).join('');
  if (!isValidElement(node)) return typeof node === 'string' || typeof node === 'number' ? escapeHtml(`${node}`) : '';
  const { type, props } = node;
  if (typeof type !== 'string') return markup((type as (given: object) => ComponentChildren)(props));
  const { children, ...attributes } = props;
  const written = Object.entries<unknown>(attributes)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => ` ${name}="${escapeHtml(String(value))}"`);
  return `<${type}${written.join('')}>${markup(children)}</${type}>`;
}

export function reportPage(view: ChangesView, { base, head, scope }: ReportOrigin): string {
  const body = (
    <main class="report">
      <header class="page-header">
        <div>
          <h1>Changes</h1>
          <p class="muted">
            <b>{head}</b> against <b>{base}</b>, {scope ? ['only for ', <code>{scope}</code>] : 'over every cluster'}.
          </p>
        </div>
      </header>
      <Changes view={view} />
    </main>
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Changes · Fleetwright</title>
<style>${REPORT_STYLES}</style>
</head>
<body>${markup(body)}</body>
</html>
`;
}
