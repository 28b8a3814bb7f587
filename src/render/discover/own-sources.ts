// Tells which sources are this repository by the paths that are asked of them. A fork or mirror then gives the same
// answer as the original, whatever its remotes are.

import { posix } from 'node:path';
import { stringAt } from '../../base/data.js';
import { groupBy, groupsByKey } from '../../base/group-by.js';
import { type Diagnostic, type Location, warning } from '../../diagnostics/diagnostic.js';
import { nearest } from '../../diagnostics/wording.js';
import { FLUX_NAMESPACE } from '../../flux/kinds/kustomization.js';
import { describeSource, repositoryId, type SourceName } from '../../flux/kinds/source.js';
import { joinPath } from '../../workspace/tree/tree.js';
import { foldersAbove, isInHiddenFolder, VARIABLE } from './layout.js';
import type { OwnSources } from './model.js';
import type { Repository, WrittenKustomization } from './repository.js';

/** Of the sources of a cluster's first Kustomizations, those that are this repository. */
export function ownSources(repository: Repository, entries: readonly string[]): OwnSources {
  const definitions = entries.flatMap((entry) => repository.definitions(entry));
  const asking = definitions.filter(({ source }) => source?.kind === 'GitRepository');
  const sources = groupBy(asking, ({ source }) => (source ? describeSource(source) : '')).flatMap((users) => {
    const { source } = users[0];
    const hits = users.filter((user) => repository.targetsOf(user).length > 0).length;
    // One path may be a slip, which must come out as an error and not as another repository.
    if (!source || hits === 0 || hits * 2 < users.length) return [];
    const written = repository.gitRepositories(source.name);
    return { source, written, weight: hits + (written.length > 0 || source.name === FLUX_NAMESPACE ? 0.5 : 0) };
  });
  // Another repository may have some of the same folders, so only the source with the most of them counts.
  const [best] = sources.toSorted(
    (left, right) =>
      right.weight - left.weight || repository.readersOf(right.source) - repository.readersOf(left.source),
  );
  if (!best) return ownArtifact(repository, entries, definitions);
  const files = new Set(entries.flatMap((entry) => [...repository.layout.filesOf(entry)]));
  const beside = repository.gitRepositories().filter(({ file }) => files.has(file));
  const { url } = best.written.find(({ file }) => files.has(file)) ?? best.written[0] ?? {};
  // If the entry has a source of about that name, the reference is meant for it, and any slip in it is a fault.
  const isMadeElsewhere =
    nearest(
      best.source.name,
      beside.map(({ name }) => name),
    ) === undefined;
  return { url, source: isMadeElsewhere ? best.source : undefined };
}

/** An artifact or bucket that the cluster is given from outside git is most likely filled from a folder above its entry. */
function ownArtifact(
  { layout }: Repository,
  entries: readonly string[],
  definitions: readonly WrittenKustomization[],
): OwnSources {
  const [entry = '.'] = entries;
  const written = entries.flatMap((path) => [...layout.filesOf(path)]).flatMap((file) => layout.documents(file));
  const isGiven = ({ kind, name }: SourceName): boolean =>
    (kind === 'OCIRepository' || kind === 'Bucket') &&
    (name === FLUX_NAMESPACE ||
      !written.some((data) => stringAt(data, ['kind']) === kind && stringAt(data, ['metadata', 'name']) === name));
  const asking = definitions.filter(({ source, path }) => source && isGiven(source) && path !== '.');
  const [users] = groupBy(asking, ({ source }) => (source ? describeSource(source) : ''));
  const holdsMost = (folder: string): boolean =>
    asking.filter(({ path }) => layout.foldersMatching(joinPath(folder, path)).length > 0).length * 2 > asking.length;
  const root = users?.length === asking.length ? foldersAbove(entry).find(holdsMost) : undefined;
  return root === undefined || root === '.' ? {} : { source: users?.[0].source, root };
}

/** Says which folder a source is taken to hold, since that is a guess. */
export function matchedSource(source: SourceName, folder: string, place: Location = {}): Diagnostic {
  const where = folder === '.' ? "this repository's root" : `${folder}/`;
  return warning(
    'source-matched',
    `${describeSource(source)} is read from ${where}, the only folder that holds the paths asked of it`,
    {
      ...place,
      hint: `To confirm or correct that, set sources in fleetwright.yaml, or give --source ${describeSource(source)}=DIR.`,
    },
  );
}

/**
 * The folder that an OCI artifact is made from: the only one that holds most of the paths that are asked of it.
 * `related` are addresses of this repository.
 */
export function artifactFolder(
  repository: Repository,
  { kind, name }: SourceName,
  url: string,
  related: readonly string[],
): string | undefined {
  const { layout } = repository;
  const asked = [...repository.fluxFiles]
    .filter((file) => layout.text(file).includes(kind) && !isInHiddenFolder(file))
    .flatMap((file) => repository.definitions(file))
    .filter(
      ({ source, path }) => source?.kind === kind && source.name === name && path !== '.' && !VARIABLE.test(path),
    );
  const paths = [...new Set(asked.map(({ path }) => path))];
  const byName = groupsByKey(layout.folders, (folder) => posix.basename(folder));
  const holders = paths.flatMap((path) =>
    (byName.get(posix.basename(path)) ?? []).flatMap((folder) =>
      `/${folder}`.endsWith(`/${path}`) && !isInHiddenFolder(folder) ? folder.slice(0, -path.length - 1) || '.' : [],
    ),
  );
  const [first, second] = [...groupsByKey(holders, (folder) => folder)].sort(
    ([, left], [, right]) => right.length - left.length,
  );
  if (!first || first[1].length * 2 < paths.length || first[1].length === second?.[1].length) return undefined;
  // Any project has a folder such as `deploy` or `config/default`, so one path counts only if the owner is ours too.
  const owners = related.map((other) => repositoryId(other).split('/')[1]);
  return first[1].length > 1 ||
    repositoryId(url)
      .split('/')
      .some((step) => owners.includes(step))
    ? first[0]
    : undefined;
}
