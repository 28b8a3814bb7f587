import { formatPath } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { type Diagnostic, diagnosticsOf, FleetwrightError, fail, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { type ImageReference, repositoryKey } from '../../oci/reference.js';
import { type EditedYaml, refuseUnsafe, type ScalarEdit } from '../../yaml/edit.js';
import type { Span, SpannedYaml } from '../../yaml/spans.js';
import { fieldChanges, isLoneTag } from '../find/image-fields.js';
import { readManifest, versionPlace } from '../find/manifest.js';
import { setDeepScalars } from '../inner-text.js';
import { type Change, type ManifestUse, placeOfUse, versionText } from '../model.js';

export interface EditedText {
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Makes all the changes to one file, or throws. The result is read again, and must hold the images asked for. */
export function editManifest(yaml: SpannedYaml, changes: readonly Change<ManifestUse>[]): EditedText {
  const edited = setDeepScalars(yaml, changes.flatMap(scalarEdits));
  const wanted = new Map(changes.map(({ use, to }) => [identity(use), to]));
  const after = new Map(usesOf(edited.yaml).map((use) => [identity(use), use.reference]));
  for (const use of usesOf(yaml)) {
    const [was, now, to] = [use.reference, after.get(identity(use)), wanted.get(identity(use))];
    if (!now || (to && !isSameImage(isLoneTag(use) ? { ...to, host: undefined, path: '' } : to, now)))
      refuseUnsafe(yaml, use.listed.line);
    if (!to && was.digest && was.digest === now.digest && !isSameImage(was, now)) {
      fail('stale-digest', `"${use.listed.container}" would move through an alias, and keep its old digest`, {
        ...placeOfUse(use),
        hint: 'Give it a tag of its own, or edit both digests by hand.',
      });
    }
  }
  return { text: edited.yaml.text, diagnostics: warnOfMovedAliases(edited) };
}

export function warnOfMovedAliases({ yaml, moved }: EditedYaml): Diagnostic[] {
  if (moved.length === 0) return [];
  const paths = listNames(moved.map(({ path }) => formatPath(path)));
  const hint = 'If one of them should stay, replace its alias with a value.';
  return [
    warning('aliases-moved', `the edited value has an anchor, so its aliases move too: ${paths}`, {
      file: yaml.file,
      hint,
    }),
  ];
}

/**
 * Leaves out, with a warning, the changes that anchors forbid: an alias whose anchor stays, and an anchor that would
 * take another repository to a version not chosen for it.
 */
export function withoutAliasConflicts(
  yaml: SpannedYaml,
  changes: readonly Change<ManifestUse>[],
  diagnostics: Diagnostic[],
): readonly Change<ManifestUse>[] {
  if (!yaml.text.includes('&')) return changes;
  const wanted = new Map(changes.map(({ use, to }) => [identity(use), to]));
  const bySpan = new Map<Span | undefined, ManifestUse[]>();
  const sharersOf = new Map<string, ManifestUse[]>();
  for (const use of usesOf(yaml).filter((one) => !isLoneTag(one) || wanted.has(identity(one)))) {
    const sharers = remember(bySpan, versionPlace(use)?.span, () => []);
    sharers.push(use);
    sharersOf.set(identity(use), sharers);
  }
  return changes.filter(({ use, to }) => {
    const sharers = sharersOf.get(identity(use)) ?? [];
    const hasAnchor = sharers.some((sharer) => !versionPlace(sharer)?.alias && wanted.has(identity(sharer)));
    const rival = sharers.find((other) => {
      const own = wanted.get(identity(other));
      if (own) return sharedText(other, own) !== sharedText(use, to);
      return other.listed.heldBy || repositoryKey(other.reference) !== repositoryKey(to);
    });
    if (hasAnchor && !rival) return true;
    const cause = rival
      ? `it shares an anchor with "${rival.listed.container}", which cannot follow`
      : 'it is an alias';
    diagnostics.push(
      warning('yaml-alias', `"${use.listed.container}" is not set to ${to.tag}: ${cause}`, {
        ...placeOfUse(use),
        hint: 'Edit the anchor on this line by hand, or replace the alias with a value of its own.',
      }),
    );
    return false;
  });
}

function usesOf(yaml: SpannedYaml): ManifestUse[] {
  const { uses, loneTags } = readManifest(yaml);
  return [...uses, ...loneTags];
}

function sharedText({ found }: ManifestUse, to: ImageReference): string | undefined {
  return found.fields.digest ? to.tag : versionText(to);
}

function scalarEdits({ use, to }: Change<ManifestUse>): ScalarEdit[] {
  const { owner, found, listed } = use;
  if (listed.heldBy === 'sops') {
    fail('sops-encrypted', 'SOPS has sealed this file, and would refuse it after an edit', {
      ...placeOfUse(use),
      hint: 'Change it with "sops edit".',
    });
  }
  try {
    const changes = fieldChanges(owner.data, found, to);
    return changes.map(({ path, value }) => ({ document: owner.document, path: [...owner.path, ...path], value }));
  } catch (caught) {
    throw new FleetwrightError(diagnosticsOf(caught).map((diagnostic) => ({ ...diagnostic, ...placeOfUse(use) })));
  }
}

function identity({ owner, found }: ManifestUse): string {
  return [owner.document, ...owner.path, ...found.fields.name, found.container].join('\0');
}

function isSameImage(a: ImageReference, b: ImageReference): boolean {
  return repositoryKey(a) === repositoryKey(b) && versionText(a) === versionText(b);
}
