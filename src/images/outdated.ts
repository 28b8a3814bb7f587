import { type Diagnostic, diagnosticsOf, warning } from '../diagnostics/diagnostic.js';
import { newestInRange, parseRange } from '../oci/range.js';
import { imageName } from '../oci/reference.js';
import { parseVersion, type Step } from '../oci/version.js';
import type { Workspace } from '../project/workspace.js';
import { type Choice, chooseVersion } from './choose.js';
import { type ImageScope, takeInventory } from './inventory.js';
import { createLookup, type Lookup, type LookupOptions } from './lookup.js';
import { type ImageUse, type ListedImage, placeOfUse } from './model.js';

export interface OutdatedOptions extends ImageScope, LookupOptions {
  /** The longest step that is allowed. `minor` by default. */
  readonly step?: Step;
}

export interface Verdict extends Partial<Choice> {
  /**
   * `outdated`: a newer version is allowed. `limited`: newer ones lie beyond the step, the constraint or the range.
   * `unchecked`: its tag has no order, or its source is not known. `failed`: its registry gave no answer.
   */
  readonly status: 'current' | 'outdated' | 'limited' | 'unchecked' | 'failed';
  readonly current?: string;
}

export interface OutdatedReport {
  readonly images: readonly (ListedImage & Verdict)[];
  readonly diagnostics: readonly Diagnostic[];
}

export interface Judged {
  readonly use: ImageUse;
  readonly verdict: Verdict;
  readonly diagnostics: readonly Diagnostic[];
}

const EXACT_VERSION = /^v?\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/;

/** Compares every version with what its registry or Helm repository offers. One that fails does not stop the others. */
export async function findOutdated(workspace: Workspace, options: OutdatedOptions = {}): Promise<OutdatedReport> {
  const inventory = await takeInventory(workspace, options, true);
  const lookup = createLookup(options);
  const judged = await Promise.all(inventory.uses.map((use) => judge(use, lookup, options.step)));
  return {
    images: judged.map(({ use, verdict }) => ({ ...use.listed, ...verdict })),
    diagnostics: [...inventory.diagnostics, ...oncePerFault(judged.flatMap(({ diagnostics }) => diagnostics))],
  };
}

export async function judge(use: ImageUse, lookup: Lookup, step: Step = 'minor'): Promise<Judged> {
  const { origin, listed, rules } = use;
  const current = use.reference.tag;
  const range = current !== undefined && isRange(use) ? parseRange(current) : undefined;
  const version = current === undefined || isRange(use) ? undefined : parseVersion(current);
  const result = (status: Verdict['status'], choice?: Choice, ...diagnostics: Diagnostic[]): Judged => ({
    use,
    verdict: { current, ...choice, status },
    diagnostics,
  });
  if (current === undefined || !(range || version)) return result('unchecked');
  if (!origin) return result('unchecked', undefined, unknownOrigin(use));

  try {
    // Helm stores a chart's `+` as `_`, since a tag cannot hold it.
    const tags = (await lookup.versions(origin)).map((tag) =>
      listed.kind === 'chart' ? tag.replaceAll('_', '+') : tag,
    );
    const followed = range && newestInRange(tags, range);
    const running = version ?? parseVersion(followed ?? '');
    if (!running) return result('unchecked', undefined, notPublished(use));
    const choice = chooseVersion(running, tags, { ...rules, step, isChart: listed.kind === 'chart' });
    // Flux itself keeps up with a range.
    const allowed = followed ?? choice.allowed;
    const status = allowed !== running.text ? 'outdated' : choice.latest !== allowed ? 'limited' : 'current';
    const spelled = (tag: string): string => (listed.kind === 'chart' ? tag.replace(/^v/, '') : tag);
    const isPublished = followed !== undefined || tags.some((tag) => spelled(tag) === spelled(current));
    return result(
      status,
      { allowed, latest: choice.latest },
      ...(isPublished || status === 'outdated' ? [] : [notPublished(use)]),
    );
  } catch (caught) {
    return result('failed', undefined, ...failureAt(use, caught));
  }
}

/** Whether the version is a range that Flux resolves. To Flux, a chart's `6.5` is the range `6.5.x`. */
export function isRange(use: ImageUse): boolean {
  if (use.listed.kind === 'chart') return !EXACT_VERSION.test(use.reference.tag ?? '');
  return use.in === 'manifest' && use.found.fields.tag?.at(-1) === 'semver' && use.listed.kind === 'artifact';
}

export function failureAt(use: ImageUse, caught: unknown): Diagnostic[] {
  return diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...placeOfUse(use) }));
}

/** A registry that is down fails every image on it. That is one fault, shown at the first. */
export function oncePerFault(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ message }) => !seen.has(message) && seen.add(message));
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
