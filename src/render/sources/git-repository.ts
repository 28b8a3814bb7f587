import { posix } from 'node:path';
import { stringAt } from '../../base/data.js';
import { warning } from '../../diagnostics/diagnostic.js';
import { describeSource, repositoryId, type SourceName, type SourceSpec, sourceSpec } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import { currentBranch, defaultBranchName } from '../../workspace/git/branches.js';
import { findCommit, remoteUrls } from '../../workspace/git/revisions.js';
import type { SourceRevision } from '../model.js';
import type { Artifacts, Resolution } from './artifacts.js';
import { fetchedSource, refOf } from './fetched.js';
import type { SourceContext, SourceResolver } from './model.js';

/** A GitRepository is at hand if it is this repository, at the working tree or at a revision that the clone has. */
export const gitRepository: SourceResolver = (holder, source, context) => {
  const { artifacts, outside, projectSource } = context;
  const spec = sourceSpec(holder.object);
  const fetched = (otherwise: string): Resolution => {
    const url = stringAt(holder.object, ['spec', 'url']) ?? '';
    const ref = { branch: 'master', ...refOf(holder) };
    return fetchedSource(holder, context, otherwise, () =>
      outside.fetch(['git', url, ref], 'commit' in ref, (fetcher) => fetcher.git(url, ref)),
    );
  };
  const own = context.bootstrapSources().map(sourceSpec);
  const isNamed = ownUrls(context).some((url) => repositoryId(url) === spec.repository);
  const sign = isNamed ? undefined : signOfOriginal(spec, source, context);
  if (!isNamed && !sign) return fetched('is another repository');

  const isFollowed = own.some(({ ref }) => ref === spec.ref);
  if (isFollowed && projectSource) return projectSource;
  const { commit, unavailable } = isFollowed ? WORKING_TREE : revisionAt(spec.ref, artifacts);
  if (unavailable) return fetched(unavailable);
  const files = artifacts.repository({ ...spec, isGit: true }, commit);
  if (!sign) return files;
  const notice = warning(
    'source-matched',
    `${describeSource(source)} is taken to be this repository, which has ${sign}`,
    {
      ...locateField(undefined, holder, ['spec', 'url']),
      hint: `If it is, add its URL as a git remote. If not, give --source ${describeSource(source)}=DIR.`,
    },
  );
  return { ...files, notice };
};

/** Any repository may have a branch of one of these names. */
const USUAL_BRANCH =
  /^refs\/heads\/(?:dev|develop|development|test|qa|stag\w+|prod|production|stable|release\W?[\d.x]*|v?[\d.x]+)$/;

/**
 * The evidence, in words, that the clone is a fork or mirror of a source whose address is none of its remotes. There is
 * none where a manifest gives this repository's address, since any other address is then another repository.
 */
function signOfOriginal(
  { repository, ref }: SourceSpec,
  source: SourceName,
  context: SourceContext,
): string | undefined {
  const { artifacts, start } = context;
  const { urls, branches } = cloneOf(artifacts);
  if (start.compiled || ownUrls(context).length > urls.length) return undefined;
  const isNamesake = urls.some((url) => posix.basename(repositoryId(url)) === posix.basename(repository));
  if (branches.includes(ref))
    return isNamesake && artifacts.written().readersOf(source) > 0 ? 'its name and its paths' : undefined;
  const isTelling = isNamesake || (ref.startsWith('refs/heads/') && !USUAL_BRANCH.test(ref));
  return isTelling && revisionAt(ref, artifacts).commit ? ref : undefined;
}

/** The addresses of this repository: those that the cluster starts from, and the clone's remotes. */
export function ownUrls({ artifacts, start, bootstrapSources }: SourceContext): string[] {
  const followed = bootstrapSources().map((source) => stringAt(source, ['spec', 'url']));
  return [...followed, start.sync?.url, start.own?.url, ...cloneOf(artifacts).urls].filter((url) => url !== undefined);
}

const WORKING_TREE: SourceRevision = {};

/** Where the files at a ref of this repository are: in the working tree, in a commit of the clone, or not at hand. */
export function revisionAt(ref: string, { workspace, graph }: Pick<Artifacts, 'workspace' | 'graph'>): SourceRevision {
  const { gitRoot } = workspace;
  if (cloneOf({ workspace, graph }).branches.includes(ref)) return WORKING_TREE;
  return graph.own(`revision ${ref}`, () => {
    // Flux follows the remote's branch, which a local one may be behind.
    const names = new Set([ref.replace(/^refs\/heads\//, 'refs/remotes/origin/'), ref]);
    const isNamed = gitRoot !== undefined && /^(?:refs\/|[0-9a-f]{40,64}$)/.test(ref);
    const commit = isNamed ? [...names].map((name) => findCommit(gitRoot, name)).find(Boolean) : undefined;
    return commit ? { commit } : { unavailable: `is this repository at ${ref}` };
  });
}

interface Clone {
  readonly urls: readonly string[];
  /** The branches that the working tree stands for: its own, and the one that it would be merged into. */
  readonly branches: readonly string[];
}

export function cloneOf({ workspace, graph }: Pick<Artifacts, 'workspace' | 'graph'>): Clone {
  const { gitRoot, mergesInto } = workspace;
  return graph.own('clone', () => ({
    urls: gitRoot ? remoteUrls(gitRoot) : [],
    branches: [
      'main',
      'master',
      gitRoot && currentBranch(gitRoot),
      gitRoot && defaultBranchName(gitRoot),
      ...(mergesInto?.() ?? []),
    ].map((branch) => `refs/heads/${branch}`),
  }));
}
