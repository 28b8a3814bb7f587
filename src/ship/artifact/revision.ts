import { posix } from 'node:path';
import { fail } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { isTag } from '../../oci/reference.js';
import type { Cluster } from '../../project/model.js';
import type { ClusterResource } from '../../project/schema/cluster.js';
import { currentBranch } from '../../workspace/git/branches.js';
import { headCommit, nearestTag, remoteUrls, resolveCommit } from '../../workspace/git/revisions.js';
import { git } from '../../workspace/git/run.js';
import { gitTree } from '../../workspace/tree/git.js';
import { relativePath, subtree } from '../../workspace/tree/tree.js';
import { type Workspace, withTree } from '../../workspace/workspace.js';
import { below, locate } from '../../yaml/locate.js';
import type { Provenance } from './pack.js';

export type OciSettings = NonNullable<ClusterResource['spec']['oci']>;

/** The files that are shipped, and the commit that they come from. */
export interface Checkout {
  readonly workspace: Workspace;
  /** The files on disk, which are `workspace` unless a revision was asked for. */
  readonly working: Workspace;
  /** None outside git, and before the first commit. */
  readonly commit?: string;
}

// Git's own abbreviation grows with the clone, and a commit must have one tag on every machine.
const SHORT_COMMIT_LENGTH = 7;
const PROJECT_FILE = /^(?:kustodian\.ya?ml$|(?:templates|clusters|groups|apps)\/.*\.(?:ya?ml|cue)$)/;

export function openCheckout(working: Workspace, revision?: string): Checkout {
  const { gitRoot, prefix } = working;
  if (revision === undefined) return { workspace: working, working, commit: gitRoot && headCommit(gitRoot) };
  if (gitRoot === undefined) {
    fail('no-commit', `${working.root} is not in a git repository, so it has no revision "${revision}"`, {
      hint: 'Run this in a clone of the project.',
    });
  }
  const commit = resolveCommit(gitRoot, revision);
  return { workspace: withTree(working, subtree(gitTree(gitRoot, commit), prefix)), working, commit };
}

export function namesCommit({ tag_strategy }: OciSettings): boolean {
  return tag_strategy === 'git-sha' || tag_strategy === 'version';
}

/** Gives a cluster's tag, or none if its strategy needs a commit or git tag that is not there. */
export function tagger({ workspace, commit }: Checkout): (cluster: string, oci: OciSettings) => string | undefined {
  let version: { readonly tag?: string } | undefined;
  return (cluster, oci) => {
    if (oci.tag_strategy === 'cluster') return cluster;
    if (oci.tag_strategy === 'manual') return oci.tag;
    if (commit === undefined) return undefined;
    if (oci.tag_strategy === 'git-sha') return `sha1-${commit.slice(0, SHORT_COMMIT_LENGTH)}`;
    version ??= { tag: nearestTag(workspace.root, commit) };
    return version.tag;
  };
}

export function requireTag({ workspace, commit }: Checkout, cluster: Cluster, tag: string | undefined): string {
  if (tag !== undefined && isTag(tag)) return tag;
  const place = locate(workspace.tree, below(cluster.source, 'spec', 'oci', 'tag_strategy'));
  const strategy = `the tag strategy "${cluster.resource.spec.oci?.tag_strategy}"`;
  if (commit === undefined) {
    fail('no-commit', `${strategy} names a commit, and the project has none`, {
      ...place,
      hint: 'Commit the project to git, or set tag_strategy to "cluster".',
    });
  }
  const cause = tag === undefined ? 'no git tag leads to this commit' : `"${tag}" cannot be an OCI tag`;
  return fail('no-tag', `${strategy} takes the nearest git tag, and ${cause}`, {
    ...place,
    hint: 'Run "git tag v1.2.3", with only letters, digits, "_", "." and "-", or fetch the tags.',
  });
}

/** Refuses edits to tracked files, and files that git lacks but the build or the artifact (`packed`) would use. */
export function requireClean({ workspace, working }: Checkout, packed: ReadonlySet<string>): void {
  if (workspace !== working) return;
  const { root, prefix, tree } = workspace;
  const ask = (...args: string[]): string[] =>
    git(root, [...args, '-z', '--', '.'])
      .toString()
      .split('\0')
      .filter(Boolean);
  const edited = ask('status', '--porcelain', '--untracked-files=no', '--no-renames');
  const untracked = ask('ls-files', '--others', '--exclude-standard').filter((path) => PROJECT_FILE.test(path));
  // A path below a tracked link or submodule is not listed itself.
  const tracked = new Set(ask('ls-files'));
  const isTracked = (path: string): boolean => path !== '.' && (tracked.has(path) || isTracked(posix.dirname(path)));
  const dirty = new Set([
    ...edited.map((line) => relativePath(prefix, line.slice('XY '.length))),
    ...untracked,
    ...[...packed].filter((path) => tree.kind(path) === 'file' && !isTracked(path)),
  ]);
  if (dirty.size === 0) return;
  fail('dirty-tree', `the tag would name a commit, but these are not committed: ${listNames(dirty)}`, {
    hint: 'Commit them, or ship the last commit as it is with --revision HEAD.',
  });
}

export function provenanceOf({ workspace, working, commit }: Checkout, project: string): Provenance {
  const source = (workspace.gitRoot && remoteUrls(workspace.root)[0]) || project;
  if (commit === undefined) return { source, revision: 'uncommitted', created: timestamp(0) };
  const branch = workspace === working ? currentBranch(workspace.root) : undefined;
  const seconds = git(workspace.root, ['show', '--no-patch', '--no-show-signature', '--format=%ct', commit]);
  return { source, revision: `${branch ?? 'HEAD'}@sha1:${commit}`, created: timestamp(Number(seconds)) };
}

function timestamp(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000', '');
}
