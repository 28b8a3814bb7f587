import { repositoryId, sourceSpec } from '../../flux/kinds/source.js';
import { currentBranch, defaultBranchName, findCommit, remoteUrls } from '../../workspace/git.js';
import type { SourceRevision } from '../model.js';
import type { Artifacts } from './artifacts.js';
import type { SourceResolver } from './model.js';

/** A GitRepository is at hand if it is this repository, at the working tree or at a revision that the clone has. */
export const gitRepository: SourceResolver = ({ object }, _source, context) => {
  const { artifacts, start, projectSource } = context;
  const spec = sourceSpec(object);
  const own = context.bootstrapSources().map(sourceSpec);
  const isThisRepository =
    own.some(({ repository }) => repository === spec.repository) ||
    [start.sync?.url, ...cloneOf(artifacts).urls].some((url) => url && repositoryId(url) === spec.repository);
  if (!isThisRepository) return { unavailable: 'is another repository' };

  const isFollowed = own.some(({ ref }) => ref === spec.ref);
  if (isFollowed && projectSource) return projectSource;
  const { commit, unavailable } = isFollowed ? WORKING_TREE : revisionAt(spec.ref, artifacts);
  return unavailable ? { unavailable } : artifacts.repository({ ...spec, isGit: true }, commit);
};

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

export function cloneOf({ workspace: { gitRoot }, graph }: Pick<Artifacts, 'workspace' | 'graph'>): Clone {
  return graph.own('clone', () => ({
    urls: gitRoot ? remoteUrls(gitRoot) : [],
    branches: ['main', 'master', gitRoot && currentBranch(gitRoot), gitRoot && defaultBranchName(gitRoot)].map(
      (branch) => `refs/heads/${branch}`,
    ),
  }));
}
