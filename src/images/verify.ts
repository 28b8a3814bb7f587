import { withoutLogin } from '../base/url.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { isFluxVersion, newestInRange, parseRange } from '../oci/range.js';
import { imageName, type Repository } from '../oci/reference.js';
import { CHART_LAYER, versionsOfTags } from '../oci/source.js';
import { type Pull, type Target, USE_HELM } from './pulls.js';
import type { Lookup } from './versions/lookup.js';

/** What the registries say of one pull. */
export type Finding =
  | {
      readonly status: 'found';
      readonly platforms: readonly string[];
      /** The version that a range comes to. */
      readonly resolved?: string;
      /** Those that the image before it had, and it has not. */
      readonly lostPlatforms?: readonly string[];
      /** Its digest exists, and is not that of its tag. */
      readonly hasOtherTag?: boolean;
    }
  | { readonly status: 'missing'; readonly reason: string }
  | { readonly status: 'unseen'; readonly reason: string; readonly remedy: string };

// These are answers. Any other fault, a refused login among them, leaves the question open.
const ABSENT = new Set(['registry-not-found', 'unknown-chart']);

/** Whether `pull` exists. `previous` is what stood in its place. */
export async function verifyPull(pull: Pull, previous: Pull | undefined, lookup: Lookup): Promise<Finding> {
  if (pull.gap) return { status: 'unseen', ...pull.gap };
  if (!pull.target) return { status: 'missing', reason: pull.fault ?? '' };
  const finding = await findTarget(pull, pull.target, lookup);
  if (pull.kind !== 'image' || finding.status === 'unseen' || !previous?.target) return finding;

  const before = await findTarget(previous, previous.target, lookup);
  if (finding.status === 'found') {
    const known = before.status === 'found' && finding.platforms.length > 0 ? before.platforms : [];
    return { ...finding, lostPlatforms: known.filter((platform) => !finding.platforms.includes(platform)) };
  }
  const isSameName = imageName(previous.target.reference) === imageName(pull.target.reference);
  if (!pull.isAssembled || !isSameName || before.status !== 'missing') return finding;
  const reason = `neither ${pull.image} nor the version before it exists, so the chart may add to the name or the tag`;
  return { status: 'unseen', reason, remedy: USE_HELM };
}

async function findTarget({ kind, image }: Pull, target: Target, lookup: Lookup): Promise<Finding> {
  const { origin, reference, range } = target;
  const { tag = '' } = reference;
  // A Helm repository's address may hold a login or a signature.
  const place =
    origin.type === 'registry' ? imageName(origin.repository) : withoutLogin(origin.url).replace(/\?.*/, '');
  const missing = (cause: string): Finding => ({
    status: 'missing',
    reason: `the ${kind} ${image} does not exist: ${cause}`,
  });
  try {
    // Flux takes an exact version of an OCI chart for a tag, and looks no further.
    const isTagged = kind === 'chart' ? isFluxVersion(tag) : range === undefined;
    if (origin.type === 'registry' && isTagged) {
      const found = await findStored(origin.repository, tag.replace('+', '_') || undefined, reference.digest, lookup);
      return found ?? missing(`${place} has no ${reference.digest ? 'such digest' : `tag ${tag || 'latest'}`}`);
    }
    const resolved = resolveRange(target, await lookup.versions(origin));
    if (resolved === undefined) return missing(`${place} has no version that matches ${tag}`);
    return { status: 'found', platforms: [], ...(resolved !== tag && { resolved }) };
  } catch (caught) {
    const [{ code = '', message = '', hint = '' } = {}] = diagnosticsOf(caught);
    if (ABSENT.has(code)) return missing(message);
    return { status: 'unseen', reason: `the ${kind} ${image} is not verified: ${message}`, remedy: hint };
  }
}

async function findStored(
  repository: Repository,
  tag: string | undefined,
  digest: string | undefined,
  lookup: Lookup,
): Promise<Finding | undefined> {
  const stored = await lookup.image(repository, digest ?? tag ?? 'latest');
  if (!stored) return undefined;
  // The digest decides what runs, so the tag beside it can only mislead.
  const hasOtherTag = !!digest && !!tag && !(await lookup.image(repository, tag))?.digests.includes(digest);
  return { status: 'found', platforms: stored.platforms, hasOtherTag };
}

function resolveRange({ origin, reference, range }: Target, published: readonly string[]): string | undefined {
  const { tag = '' } = reference;
  if (origin.type === 'helm' && published.includes(tag)) return tag;
  const [allows, versions] = [parseRange(tag), versionsOfTags(published, range ?? { mediaType: CHART_LAYER })];
  return allows && versions && newestInRange(versions, allows);
}
