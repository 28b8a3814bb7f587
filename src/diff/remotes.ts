import { printableUrl } from '../base/url.js';
import type { ClusterIndex, Sides } from '../cluster/index.js';
import type { RenderedKustomization } from '../cluster/model.js';
import { isSet } from '../flux/protection.js';
import { describeObject } from '../kubernetes/object.js';
import type { Unseen } from './model.js';

/** A URL, tag or image with each version, commit and digest in it blanked. */
export function withoutVersion(text: string): string {
  return text.replace(/\b[0-9a-f]{7,}\b|v?\d+(?:[._]\d+)*(?:-(?:alpha|beta|rc)\.?\d*)?/g, '#');
}

/** The same for a URL, in which a bare number, as in `db2` or `team-1`, is part of a name unless it is in the ref. */
function urlWithoutVersion(url: string): string {
  return url
    .replace(/(?<=[?&](?:ref|version)=)[^&]*/, (ref) => withoutVersion(ref))
    .replace(/\b[0-9a-f]{7,}\b|(?:\bv\d+(?:[._]\d+)*|v?\d+(?:[._]\d+)+)(?:-(?:alpha|beta|rc)\.?\d*)?/g, '#');
}

interface RemoteChanges {
  readonly unseen: readonly Unseen[];
  readonly notCompared: readonly string[];
}

/** What a change does to a cluster's remote bases and files, whose objects neither side has. */
export function remoteChanges({ base, head }: Sides, changed: ReadonlySet<string>): RemoteChanges {
  const found = [...head.kustomizations].map(([key, after]) => changesOf(base.kustomizations.get(key), after, changed));
  const unseen = found.flatMap((changes) => changes.unseen);
  const entryOf = ({ renders }: ClusterIndex): Applier => ({
    build: renders.find(({ entryBuild }) => entryBuild)?.entryBuild,
  });
  const entry = changesOf(entryOf(base), entryOf(head), changed);
  return {
    // The bootstrap Kustomization builds the entry again.
    unseen: [...unseen, ...entry.unseen.filter(({ file }) => !unseen.some((known) => known.file === file))],
    notCompared: [...found, entry].flatMap(({ notCompared }) => notCompared),
  };
}

/** A Kustomization, or a cluster's entry, which has no definition. */
type Applier = Partial<Pick<RenderedKustomization, 'build' | 'definition'>>;

function changesOf(before: Applier | undefined, after: Applier, changed: ReadonlySet<string>): RemoteChanges {
  const unseen: Unseen[] = [];
  const notCompared: string[] = [];
  const [old = [], current = []] = [before, after].map((side) => side?.build?.remotes);
  if (before?.build === after.build || after.build?.diagnostics.length !== 0) return { unseen, notCompared };

  const object = after.definition && describeObject(after.definition.object);
  const subject = object ?? 'the cluster';
  const builds = [before?.build, after.build];
  const add = (files: readonly (string | undefined)[], reason: string): void => {
    const direct = files.filter((file) => file !== undefined && changed.has(file)) as string[];
    const read = [...changed].filter((file) => builds.some((build) => build?.inputs.has(file)));
    const blamed =
      [direct, read, after.definition ? [after.definition.source.file] : []].find((list) => list.length > 0) ?? [];
    for (const file of blamed) unseen.push({ file, object, reason, remedy: 'Add --fetch.' });
  };

  const unmatched = new Set(current);
  for (const remote of old) {
    const url = printableUrl(remote.url);
    const candidates = [...unmatched].filter((other) => urlWithoutVersion(other.url) === urlWithoutVersion(remote.url));
    const match = candidates.find((other) => other.url === remote.url) ?? candidates[0];
    if (!match) {
      const prunes = [before, after].some((side) => !side?.definition || isSet(side.definition.object, 'prune'));
      if (prunes) add([remote.file], `${subject} no longer applies ${url}, and Flux will prune whatever that holds`);
      else notCompared.push(`the content of ${url}, which is left behind`);
      continue;
    }
    unmatched.delete(match);
    if (match.url !== remote.url) notCompared.push(`the content of ${printableUrl(match.url)}`);
    const edits = [...remote.edits, ...match.edits];
    const isShared = ({ text }: (typeof edits)[number]): boolean =>
      [remote, match].every((side) => side.edits.some((edit) => edit.text === text));
    const differing = edits.filter((edit) => !isShared(edit)).map(({ file }) => file);
    if (differing.length > 0) add(differing, `it changes what ${subject} does to ${url}, which was not fetched`);
  }
  for (const { url } of unmatched) notCompared.push(`the content of ${printableUrl(url)}, which is new`);
  return { unseen, notCompared };
}
