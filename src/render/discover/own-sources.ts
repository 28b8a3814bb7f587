// Tells which sources are this repository by the paths that are asked of them. A fork or mirror then gives the same
// answer as the original, whatever its remotes are.
import { posix } from 'node:path';
import { groupBy, groupsByKey } from '../../base/group-by.js';
import { nearest } from '../../diagnostics/wording.js';
import { FLUX_NAMESPACE } from '../../flux/apply.js';
import { describeSource, repositoryId, type SourceName } from '../../flux/kinds/source.js';
import { isHidden, VARIABLE } from './layout.js';
import type { OwnSources } from './model.js';
import type { Repository } from './repository.js';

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
  const [best] = sources.toSorted((left, right) => right.weight - left.weight);
  if (!best) return {};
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
    .filter((file) => layout.text(file).includes(kind) && !isHidden(file))
    .flatMap((file) => repository.definitions(file))
    .filter(
      ({ source, path }) => source?.kind === kind && source.name === name && path !== '.' && !VARIABLE.test(path),
    );
  const paths = [...new Set(asked.map(({ path }) => path))];
  const byName = groupsByKey(layout.folders, (folder) => posix.basename(folder));
  const holders = paths.flatMap((path) =>
    (byName.get(posix.basename(path)) ?? []).flatMap((folder) =>
      `/${folder}`.endsWith(`/${path}`) && !isHidden(folder) ? folder.slice(0, -path.length - 1) || '.' : [],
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
