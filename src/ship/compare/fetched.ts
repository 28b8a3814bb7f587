// The files that a cluster's source has fetched, from the registry or from the clone.
import { mapAt, stringAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { diagnosticsOf } from '../../diagnostics/diagnostic.js';
import { pathOf } from '../../flux/kinds/kustomization.js';
import { isFluxKustomization, type KubeObject } from '../../kubernetes/object.js';
import { findCommit } from '../../workspace/git/revisions.js';
import { gitTree } from '../../workspace/tree/git.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import type { Workspace } from '../../workspace/workspace.js';
import { commitOf, type PulledArtifact, pullArtifact } from '../artifact/pull.js';
import type { OciSettings } from '../artifact/revision.js';
import { clientFor, repositoryFor } from '../artifact/shipment.js';
import type { FleetOptions } from '../target.js';

export interface Fetched extends Partial<PulledArtifact> {
  /** Why there are no files. */
  readonly missing?: string;
}

/** Gets each revision once, however many clusters run it. */
export class FetchedFiles {
  readonly #artifacts = new Map<string, Promise<Fetched>>();
  readonly #commits = new Map<string, FileTree | undefined>();

  constructor(
    private readonly workspace: Workspace,
    private readonly options: FleetOptions,
  ) {}

  /** What a live source has fetched or, until Flux has said, what it would fetch now. */
  async of(source: KubeObject | undefined, oci: OciSettings | undefined): Promise<Fetched> {
    if (!source) return { missing: 'the cluster lacks the source that its Kustomizations name' };
    const revision = stringAt(source, ['status', 'artifact', 'revision']);
    const { digest, commit, tag, branch } = mapAt(source, ['spec', 'ref']) as Partial<Record<string, string>>;
    if (source.kind === 'GitRepository') {
      const asked = commitOf(revision) ?? commit ?? (tag && `refs/tags/${tag}`);
      const names = asked ? [asked] : [`origin/${branch ?? 'master'}`, branch ?? 'master'];
      const files = names.map((name) => this.#commit(name)).find(Boolean);
      return files ? { files } : { missing: `this clone lacks ${names.at(-1)}` };
    }
    // The login is for the project's registry, so it is not sent to another that a cluster names.
    if (!oci) return { missing: 'it is in a registry that the project no longer names' };
    const [url, own] = [stringAt(source, ['spec', 'url']) ?? '', `oci://${oci.registry}/`];
    const repository = url.startsWith(own) ? url.slice(own.length) : oci.repository;
    return this.artifact({ ...oci, repository }, revision?.split('@').at(-1) ?? digest ?? tag ?? 'latest');
  }

  /** `reference` is a tag or a digest. */
  artifact(oci: OciSettings, reference: string): Promise<Fetched> {
    return remember(this.#artifacts, `${oci.registry}/${oci.repository}@${reference}`, async () => {
      try {
        return await pullArtifact(await clientFor(oci, this.options), repositoryFor(oci), reference);
      } catch (caught) {
        return { missing: diagnosticsOf(caught)[0]?.message };
      }
    });
  }

  #commit(name: string): FileTree | undefined {
    const { gitRoot } = this.workspace;
    return remember(this.#commits, name, () => {
      const commit = gitRoot && findCommit(gitRoot, name);
      return gitRoot && commit ? gitTree(gitRoot, commit) : undefined;
    });
  }
}

/** A Kustomization whose folder a source lacks cannot be running from it. Other objects need no folder. */
export function holdsPathOf(files: FileTree, object: KubeObject): boolean {
  return !isFluxKustomization(object) || files.kind(pathOf(object)) !== undefined;
}
