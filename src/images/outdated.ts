import { compareText } from '../base/compare-text.js';
import { groupBy } from '../base/group-by.js';
import { type Diagnostic, diagnosticsOf, warning } from '../diagnostics/diagnostic.js';
import { isFluxVersion, newestInRange, parseRange } from '../oci/range.js';
import { imageName } from '../oci/reference.js';
import { CHART_LAYER, versionsOfTags } from '../oci/source.js';
import { parseVersion, type Step } from '../oci/version.js';
import type { Workspace } from '../workspace/workspace.js';
import { insecureHostsOf, judgeMarked, type Marked, otherMarked, unknownPolicy } from './automated.js';
import { rangeSettingsOf } from './find/known-fields.js';
import { type ImageScope, takeInventory } from './inventory.js';
import { type ImageUse, type ListedImage, placeOfUse } from './model.js';
import { nameMatcher } from './names.js';
import { chooseVersion } from './versions/choose.js';
import { createLookup, type Lookup, type LookupOptions } from './versions/lookup.js';
import type { Judged, Verdict } from './versions/verdict.js';

export interface OutdatedOptions extends ImageScope, LookupOptions {
  /** The longest step that is allowed. `minor` by default. */
  readonly step?: Step;
}

export interface OutdatedReport {
  readonly images: readonly (ListedImage & Verdict)[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Compares every version with what its registry or Helm repository offers. One that fails does not stop the others. */
export async function findOutdated(workspace: Workspace, options: OutdatedOptions = {}): Promise<OutdatedReport> {
  const inventory = await takeInventory(workspace, options, true);
  const hasMarkers = [
    ...inventory.uses.map(({ marker }) => marker),
    ...inventory.manifests.map(({ yaml }) => yaml.text.includes('$imagepolicy')),
  ].some(Boolean);
  const policies =
    hasMarkers && (await (await import('./policies.js')).readPolicies(workspace, options, inventory.objects()));
  const insecureHosts = [...(options.insecureHosts ?? []), ...(policies ? insecureHostsOf(policies) : [])];
  const lookup = createLookup({ ...options, insecureHosts });
  const judgeAny = async (use: ImageUse | Marked): Promise<Judged> => {
    // A marker on the name alone leaves the tag to its owner.
    const marked = policies && use.marker && use.marker.part !== 'name' && { ...use, marker: use.marker };
    const byPolicy = marked && (await judgeMarked(marked, policies, lookup));
    if (byPolicy) return byPolicy;
    const unchecked = { use, verdict: { current: use.reference.tag, status: 'unchecked' }, diagnostics: [] } as const;
    const judged = 'in' in use ? await judge(use, lookup, options.step) : unchecked;
    return marked ? { ...judged, diagnostics: [unknownPolicy(marked), ...judged.diagnostics] } : judged;
  };
  const others = policies ? otherMarked(inventory, policies).filter(nameMatcher(options.names)) : [];
  const uses = [...inventory.uses, ...others].sort((a, b) => compareText(a.listed.file, b.listed.file));
  const judged = await Promise.all(uses.map(judgeAny));
  return {
    images: judged.map(({ use, verdict }) => ({ ...use.listed, ...verdict })),
    diagnostics: [...inventory.diagnostics, ...oncePerFault(judged.flatMap(({ diagnostics }) => diagnostics))],
  };
}

export async function judge(use: ImageUse, lookup: Lookup, step: Step = 'minor'): Promise<Judged> {
  const current = use.reference.tag;
  const without = (status: Verdict['status'], diagnostics: Diagnostic[]): Judged => ({
    use,
    verdict: { current, status },
    diagnostics,
  });
  if (current === undefined || !(isRange(use) ? parseRange(current) : parseVersion(current)))
    return without('unchecked', []);
  if (!use.origin) return without('unchecked', [unknownOrigin(use)]);
  try {
    return compare(use, current, await lookup.versions(use.origin), step) ?? without('unchecked', [notPublished(use)]);
  } catch (caught) {
    return without('failed', failureAt(use, caught));
  }
}

/** Undefined for a range that no published version fits. */
function compare(use: ImageUse, current: string, published: readonly string[], step: Step): Judged | undefined {
  const { kind } = use.listed;
  // Helm stores a chart's `+` as `_`, since a tag cannot hold it. An OCIRepository names the tag itself.
  const read = (tag: string): string =>
    kind !== 'image' && isFluxVersion(tag.replace('_', '+')) ? tag.replace('_', '+') : tag;
  const written = (version: string): string => (kind === 'artifact' ? version.replace('+', '_') : version);
  const source = kind === 'artifact' && use.in === 'manifest' ? rangeSettingsOf(use.owner.data) : undefined;
  const versions = source && isRange(use) ? (versionsOfTags(published, source) ?? []) : published.map(read);
  // To Flux, a chart's exact version is a range too, so `1.2.3` finds `v1.2.3`.
  const range = isRange(use) || kind === 'chart' ? parseRange(current) : undefined;
  const found = range ? newestInRange(versions, range) : published.find((tag) => tag === current);
  const running = parseVersion(isRange(use) ? (found ?? '') : read(current));
  if (!running) return undefined;

  const isChart = kind === 'chart' || running.text.includes('+') || source?.mediaType === CHART_LAYER;
  const choice = chooseVersion(running, versions, { ...use.rules, step, isChart });
  // Flux itself keeps up with a range.
  const [allowed, latest] = [written(isRange(use) ? running.text : choice.allowed), written(choice.latest)];
  if (allowed !== written(running.text))
    return { use, verdict: { current, allowed, latest, status: 'outdated' }, diagnostics: [] };
  const status = latest === allowed ? 'current' : 'limited';
  return { use, verdict: { current, allowed, latest, status }, diagnostics: found ? [] : [notPublished(use)] };
}

/** Whether the version is a range that Flux resolves. To Flux, a chart's `6.5` is the range `6.5.x`. */
export function isRange(use: ImageUse): boolean {
  if (use.listed.kind === 'chart') return !isFluxVersion(use.reference.tag ?? '');
  return use.in === 'manifest' && use.found.fields.tag?.at(-1) === 'semver' && use.listed.kind === 'artifact';
}

export function failureAt(use: ImageUse, caught: unknown): Diagnostic[] {
  return diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...placeOfUse(use) }));
}

/** A registry that is down fails every image on it. That is one fault, shown at the first. */
export function oncePerFault(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return groupBy(diagnostics, ({ message }) => message).map(([first]) => first);
}

function unknownOrigin(use: ImageUse): Diagnostic {
  return warning('unknown-origin', `${use.listed.image} is not checked: it is not clear where it is published`, {
    ...placeOfUse(use),
    hint:
      use.in === 'value'
        ? "Correct the substitution's registry.image or helm address."
        : 'Its sourceRef must name one HelmRepository of this repository, whose url holds no variable.',
  });
}

function notPublished(use: ImageUse): Diagnostic {
  const { reference } = use;
  return warning('version-not-published', `${imageName(reference)} has no version ${reference.tag}`, {
    ...placeOfUse(use),
    hint: 'It may be misspelled or withdrawn, or its chart may put another registry before the name.',
  });
}
