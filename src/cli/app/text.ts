import type { AppDescription } from '../../apps/definition/describe.js';
import { describeType } from '../../apps/definition/faults.js';
import type { InstanceResult, InstanceSummary } from '../../apps/manage/list.js';
import type { HelpDocument, InputField } from '../../apps/model.js';
import type { Style } from '../../diagnostics/format.js';
import { printable, printableLine } from '../../diagnostics/wording.js';
import { emitYaml } from '../../yaml/emit.js';
import { toJson } from '../../yaml/json.js';
import { table } from '../terminal.js';

const LONGEST_DESCRIPTION = 72;

const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ');
const paragraph = (text: string): string => (text.trim() === '' ? '' : `${printable(text.trimEnd())}\n`);
const blocks = (...texts: string[]): string => texts.filter(Boolean).join('\n');

function section(heading: string, body: string, style: Style): string {
  return body && `${style('bold', heading)}\n${indent(body)}`;
}

export function listText(apps: readonly AppDescription[], instances: readonly InstanceSummary[], style: Style): string {
  const shorten = (text: string): string =>
    text.length > LONGEST_DESCRIPTION ? `${text.slice(0, LONGEST_DESCRIPTION - 1)}…` : text;
  const appRows = apps.map(({ id, type, description }) => [id, type, shorten(description)]);
  const instanceRows = instances.map(({ id, app, cluster, environment = '', namespace, result }) => [
    id,
    app,
    cluster,
    environment,
    namespace,
    result?.url ?? '(has errors)',
  ]);
  return blocks(
    apps.length > 0 ? table(['APP', 'TYPE', 'DESCRIPTION'], appRows, style) : '',
    instances.length > 0
      ? table(['INSTANCE', 'APP', 'CLUSTER', 'ENVIRONMENT', 'NAMESPACE', 'URL'], instanceRows, style)
      : '',
  );
}

export function appText(app: AppDescription, style: Style): string {
  const rows = inputRows(app.input.fields ?? [], '');
  return blocks(
    `${style('bold', printableLine(app.name || app.id))} (${app.type} app, ${printableLine(app.path)})\n${paragraph(app.description)}`,
    section('Inputs', rows.length > 0 ? table(['NAME', 'ALLOWS', 'DEFAULT', 'ABOUT'], rows, style) : 'None.\n', style),
    section('URL', paragraph(app.url), style),
    section('Readme', paragraph(app.readme), style),
    section('Help', helpText(app.help, style), style),
  );
}

function inputRows(fields: readonly InputField[], prefix: string): string[][] {
  return fields.flatMap((field) => {
    const name = `${prefix}${field.name}`;
    const about = [field.label, field.description].filter(Boolean).join(': ');
    const inner = field.kind === 'ssh-key' ? [] : inputRows(field.fields ?? [], `${name}.`);
    const items =
      field.items?.kind === 'network'
        ? []
        : inputRows(field.items?.fields ?? [], `${name}${field.kind === 'list' ? '[]' : '.*'}.`);
    const own =
      inner.length > 0 && about === '' && !isWhole(field) ? [] : [[name, allows(field), defaultText(field), about]];
    return [...own, ...inner, ...items];
  });
}

/** A struct that may be left out altogether, whatever its fields require once it is given. */
export function isWhole(field: InputField): boolean {
  return field.optional || 'default' in field || field.defaultExpression !== undefined;
}

export function allows(field: InputField): string {
  if (field.secret) return 'a secret reference';
  if (field.kind === 'ssh-key') return 'an SSH key';
  if (field.kind === 'auth') return 'sign-in settings';
  const each =
    field.kind === 'list' && field.items && field.items.kind !== 'any' ? `, each ${describeType(field.items)}` : '';
  return `${describeType(field)}${each}`;
}

export function defaultText(field: InputField): string {
  if ('default' in field) return toJson(field.default);
  if (field.optional) return '(optional)';
  if (field.fields) return field.kind === 'ssh-key' ? '(generated)' : '';
  return field.defaultExpression ?? (field.required ? '(required)' : field.kind === 'list' ? '[]' : '(set by the app)');
}

function helpText(documents: readonly HelpDocument[], style: Style): string {
  return documents
    .map(
      ({ title, contents, children }) =>
        `${style('cyan', printableLine(title))}\n${indent(paragraph(contents) + helpText(children, style))}`,
    )
    .join('');
}

/** What a user needs right after an install or update. */
export function resultText({ url, hosts, ports, readme }: InstanceResult, style: Style): string {
  const portRows = ports.map((port) => [
    port.network,
    `${port.sourcePort}/${port.protocol}`,
    `${port.targetService}:${port.targetPort}`,
  ]);
  return blocks(
    url ? section('URL', paragraph(url), style) : section('Host names', paragraph(hosts.join('\n')), style),
    section('Ports', ports.length > 0 ? table(['NETWORK', 'PORT', 'TO'], portRows, style) : '', style),
    section('Readme', paragraph(readme), style),
  );
}

export function instanceText(
  { id, app, cluster, environment, namespace, values, result }: InstanceSummary,
  style: Style,
): string {
  const place = [`cluster ${cluster}`, environment && `environment ${environment}`, `namespace ${namespace}`]
    .filter(Boolean)
    .join(', ');
  return blocks(
    `${style('bold', id)} (instance of ${printableLine(app)}; ${place})\n`,
    section('Values', Object.keys(values).length > 0 ? printable(emitYaml(values)) : '', style),
    result ? resultText(result, style) : '',
    section('Help', helpText(result?.help ?? [], style), style),
  );
}
