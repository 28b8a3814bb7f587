import * as z from 'zod';
import { listAt, stringAt, valueAt } from '../../base/data.js';
import { printableUrl } from '../../base/url.js';
import { below, type SourceRef } from '../../yaml/locate.js';
import { schemaFaults } from '../read/issues.js';
import type { ResourceDocument } from '../read/resource.js';
import { Report, reportDuplicates } from '../report.js';
import { type TemplateSource, templateSourceSchema } from '../schema/template-source.js';
import { lockFile, readLock } from './lock.js';

export interface DeclaredSource extends TemplateSource {
  readonly source: SourceRef;
  /** All that decides which files it gives, in words, with no login. */
  readonly origin: string;
}

const FIELD = ['spec', 'template_sources'];
const projectSchema = z.object({ spec: z.object({ template_sources: z.array(templateSourceSchema) }) });

/** The sources that the project file declares. None if any has a fault, which is then reported. */
export function declaredSources({ data, source }: ResourceDocument<unknown>, report: Report): DeclaredSource[] {
  if (valueAt(data, FIELD) === undefined) return [];
  const mayHoldLogin = hasHeaders(data);
  const parsed = projectSchema.safeParse(data, { jitless: true }).data;
  for (const { code, message, hint, path } of parsed ? [] : schemaFaults(projectSchema, data)) {
    report.error(code, message, {
      at: below(source, ...path),
      onKey: code === 'unknown-key',
      hint,
      sensitive: mayHoldLogin,
    });
  }
  const declared = (parsed?.spec.template_sources ?? []).map((item, index) => ({
    ...item,
    source: below(source, ...FIELD, index),
    origin: originOf(item),
  }));
  // Names that differ only in case are one folder on macOS and Windows.
  const identify = ({ name, source }: DeclaredSource) => ({ name: name.toLowerCase(), at: below(source, 'name') });
  reportDuplicates(declared, 'template sources', identify, report);
  return declared;
}

/** A header may hold a token, and in flow style it is on the line that a report would quote. */
function hasHeaders(project: unknown): boolean {
  return /"headers?"/.test(JSON.stringify(valueAt(project, FIELD)));
}

function originOf({ git, oci, http }: TemplateSource): string {
  const { url, path, ...rest } = git
    ? { url: git.url, path: git.path, ...git.ref }
    : oci
      ? { url: `oci://${oci.registry}/${oci.repository}`, path: oci.path, tag: oci.tag, digest: oci.digest }
      : { url: http?.url ?? '', path: http?.path, checksum: http?.checksum };
  const fields = Object.entries({ ...rest, path }).filter(([, value]) => value !== undefined);
  return [printableUrl(url), ...fields.map((field) => field.join(' '))].join(', ');
}

/** Builds use the copies, so a source that was changed and not fetched again would silently have no effect. */
export function warnOfUnfetchedSources(document: ResourceDocument<unknown>, report: Report): void {
  const { tree } = report;
  const origins = new Map(declaredSources(document, new Report(tree)).map(({ name, origin }) => [name, origin]));
  for (const [index, item] of listAt(document.data, FIELD).entries()) {
    const name = stringAt(item, ['name']) ?? '';
    const lock = origins.has(name) ? readLock(name, new Report(tree)) : undefined;
    if (lock && lock.origin === origins.get(name)) continue;
    const cause = lock ? `has changed since ${lockFile(name)} was written` : 'has not been fetched';
    report.warning('source-not-fetched', `the template source "${name}" ${cause}`, {
      at: below(document.source, ...FIELD, index, 'name'),
      sensitive: hasHeaders(document.data),
      hint: 'Run "fleetwright sources fetch", and commit the result.',
    });
  }
}
