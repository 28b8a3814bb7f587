// Judges the values that Flux's image automation writes, by the ImagePolicy that their marker names.
import { stringAt, valueAt } from '../base/data.js';
import { type Diagnostic, diagnosticsOf, warning } from '../diagnostics/diagnostic.js';
import { listNames } from '../diagnostics/wording.js';
import {
  formatReference,
  type ImageReference,
  imageName,
  parseReference,
  repositoryKey,
  repositoryOf,
} from '../oci/reference.js';
import { parseVersion } from '../oci/version.js';
import { locationOf } from '../yaml/edit.js';
import { type Marker, markedScalars } from './find/markers.js';
import type { Inventory } from './inventory.js';
import type { NamedImage } from './model.js';
import type { Policies } from './policies.js';
import { chooseVersion } from './versions/choose.js';
import type { Lookup } from './versions/lookup.js';
import { type ImagePolicy, tagsChosen } from './versions/policy.js';
import type { Judged } from './versions/verdict.js';

export interface Marked extends NamedImage {
  readonly marker: Marker;
}

const imageOf = ({ repository }: ImagePolicy): ImageReference | undefined =>
  parseReference(stringAt(repository, ['image']) ?? '');

/** The hosts whose ImageRepository says that they speak plain HTTP. */
export function insecureHostsOf({ all }: Policies): string[] {
  return all.flatMap((policy) => (valueAt(policy.repository, ['insecure']) === true && imageOf(policy)?.host) || []);
}

/** The marked versions that are not listed as images, such as a lone tag or a variable. Their policy has their name. */
export function otherMarked({ manifests, listedLines, reach }: Inventory, policies: Policies): Marked[] {
  return manifests.flatMap(({ yaml }) =>
    markedScalars(yaml).flatMap(({ span, key, marker }): Marked[] => {
      const { file = '', line = 1 } = locationOf(yaml, span);
      const clusters = reach?.selectedReaders(file);
      if (listedLines.has(`${file}:${line}`) || clusters?.length === 0) return [];
      const [policy] = policies.named(marker, file);
      const name = policy && imageOf(policy);
      const whole = marker.part === undefined ? parseReference(String(span.value)) : undefined;
      const reference = marker.part === 'tag' ? { path: marker.name, ...name, tag: String(span.value) } : whole;
      if (!reference) return [];
      const image = formatReference(reference);
      const listed = { file, line, container: key, image, kind: 'image', clusters, heldBy: 'image-policy' } as const;
      return [{ listed, reference, marker }];
    }),
  );
}

/** Undefined if no policy of that name is known. */
export async function judgeMarked(use: Marked, policies: Policies, lookup: Lookup): Promise<Judged | undefined> {
  const { listed, reference, marker } = use;
  const [policy, current] = [`${marker.namespace}/${marker.name}`, reference.tag];
  const place = { file: listed.file, line: listed.line };
  const without = (status: 'failed' | 'unchecked', diagnostics: readonly Diagnostic[]): Judged => ({
    use,
    verdict: { current, status, policy },
    diagnostics: diagnostics.map((diagnostic) => ({ ...diagnostic, ...place })),
  });
  let choices: Choice[];
  try {
    const candidates = policies.named(marker, listed.file);
    choices = (await Promise.all(candidates.map((one) => choiceOf(one, use, lookup, policy)))).flat();
  } catch (caught) {
    return without('failed', diagnosticsOf(caught));
  }
  const [choice] = choices;
  if (!choice) return undefined;
  const picks = new Set(choices.map(({ image }) => formatReference(image)));
  if (picks.size > 1) {
    const message = `the clusters have different ImagePolicies ${policy}, which pick ${listNames(picks)}`;
    const hint = 'If each runs the automation on this file, they undo one another. Give them names of their own.';
    return without('unchecked', [warning('ambiguous-image-policy', message, { hint })]);
  }

  const { image, latest } = choice;
  const differences = differencesOf(use, image, policy).map((fault) => ({ ...fault, ...place }));
  const isBehind = differences.some(({ code }) => code === 'image-policy-differs');
  const status = isBehind ? 'outdated' : latest === image.tag ? 'current' : 'limited';
  return { use, verdict: { current, allowed: image.tag, latest, status, policy }, diagnostics: differences };
}

export function unknownPolicy({ listed: { file, line }, marker }: Marked): Diagnostic {
  const message = `no ImagePolicy ${marker.namespace}/${marker.name} with an ImageRepository was found for this marker`;
  const hint =
    'Flux ignores a marker whose policy does not exist. Correct it, unless the policy is in another repository.';
  return warning('unknown-image-policy', message, { file, line, hint });
}

interface Choice {
  readonly image: ImageReference;
  /** The newest tag of the same form, whatever the policy allows. */
  readonly latest: string;
}

async function choiceOf(policy: ImagePolicy, { reference }: Marked, lookup: Lookup, label: string): Promise<Choice[]> {
  const name = imageOf(policy);
  if (!name) return [];
  const repository = repositoryOf(name);
  const tags = await lookup.versions({ type: 'registry', repository });
  const chosen = tagsChosen(policy, tags, label);
  const tag = chosen.find((one) => one === reference.tag) ?? chosen[0] ?? '';
  // Under any other policy, Flux keeps the digest that the tag had when it was first picked.
  const followsDigest = reference.digest && stringAt(policy.spec, ['digestReflectionPolicy']) === 'Always';
  const digest = followsDigest ? await lookup.digest(repository, tag) : undefined;
  const version = valueAt(policy.spec, ['policy', 'semver']) ? parseVersion(tag) : undefined;
  const latest = version ? chooseVersion(version, tags, { step: 'major' }).latest : tag;
  return [{ image: { ...name, tag, digest }, latest }];
}

function differencesOf({ listed, reference, marker }: Marked, image: ImageReference, policy: string): Diagnostic[] {
  const isOtherName = listed.kind !== 'chart' && repositoryKey(reference) !== repositoryKey(image);
  const isOtherVersion = reference.tag !== image.tag || (image.digest ?? reference.digest) !== reference.digest;
  if (isOtherVersion || (isOtherName && marker.part === undefined)) {
    const message = `the ImagePolicy ${policy} picks ${formatReference(image)}, and the file has ${listed.image}`;
    const hint =
      "Flux writes its pick on its next run. If it does not, look at the ImageUpdateAutomation's path, branch and status.";
    return [warning('image-policy-differs', message, { hint })];
  }
  if (!isOtherName) return [];
  const message = `the ImagePolicy ${policy} takes its tags from ${imageName(image)}, for the image ${imageName(reference)}`;
  return [
    warning('image-policy-mismatch', message, { hint: 'Check the marker, unless one is a mirror of the other.' }),
  ];
}
