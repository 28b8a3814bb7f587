import { valueAt } from '../../base/data.js';
import { parseReference, repositoryOf } from '../../oci/reference.js';
import type { ManifestUse, Origin } from '../model.js';
import { textAt } from './image-fields.js';

/** Where a Helm repository, HTTP or OCI, publishes a chart. */
export function chartOrigin(url: string, chart: string): Origin | undefined {
  if (/^https?:\/\//.test(url)) return url.includes('${') ? undefined : { type: 'helm', url, chart };
  const reference =
    url.startsWith('oci://') && parseReference(`${url.slice('oci://'.length).replace(/\/$/, '')}/${chart}`);
  return reference ? { type: 'registry', repository: repositoryOf(reference) } : undefined;
}

/** Gives each chart the origin that its HelmRepository among `objects` names, where there is no doubt which that is. */
export function withChartOrigins(uses: readonly ManifestUse[], objects: readonly unknown[]): ManifestUse[] {
  const ofKind = (kind: string): unknown[] => objects.filter((object) => textAt(object, ['kind']) === kind);
  const [repositories, releases] = [ofKind('HelmRepository'), ofKind('HelmRelease')];
  return uses.map((use) => {
    if (use.listed.kind !== 'chart') return use;
    const { data } = use.owner;
    const { fields, of } = use.found;
    const specPath = fields.name.slice(0, -1);
    // A patch may hold the version alone, and leave the rest to the release that it patches.
    const owners = valueAt(data, [...specPath, 'sourceRef'])
      ? [{ spec: valueAt(data, specPath), home: of.namespace }]
      : named(releases, of.name, of.namespace).map((release) => ({
          spec: valueAt(release, ['spec', 'chart', 'spec']),
          home: namespaceOf(release),
        }));
    const origins = owners.flatMap(({ spec, home }) => {
      const [name, namespace] = ['name', 'namespace'].map((key) => textAt(spec, ['sourceRef', key]));
      const chart = textAt(data, fields.name) || textAt(spec, ['chart']);
      const sources = name && chart ? named(repositories, name, namespace || home) : [];
      return sources
        .flatMap((source) => textAt(source, ['spec', 'url']) || [])
        .map((url) => chartOrigin(url, chart ?? ''));
    });
    return new Set(origins.map((origin) => JSON.stringify(origin))).size === 1 ? { ...use, origin: origins[0] } : use;
  });
}

const nameOf = (object: unknown): string | undefined => textAt(object, ['metadata', 'name']);
const namespaceOf = (object: unknown): string | undefined => textAt(object, ['metadata', 'namespace']);

/** Kustomize often sets the namespace later, so it only narrows a choice. */
function named(objects: readonly unknown[], name: string | undefined, namespace: string | undefined): unknown[] {
  const all = objects.filter((object) => nameOf(object) === name);
  const exact = all.filter((object) => namespace && namespaceOf(object) === namespace);
  return exact.length > 0 ? exact : all;
}
