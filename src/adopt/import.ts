import { readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../base/compare-text.js';
import { type Diagnostic, fail } from '../diagnostics/diagnostic.js';
import { sidesFromGit } from '../diff/base.js';
import type { RenderOptions } from '../render/model.js';
import { changeFiles, type FileChange } from '../workspace/tree/edit.js';
import { folderTree } from '../workspace/tree/folder.js';
import { writing } from '../workspace/tree/write.js';
import type { Workspace } from '../workspace/workspace.js';
import { Draft } from './draft.js';
import { handOver, type Subject } from './hand-over.js';
import { notesOn } from './notes.js';
import { projectFolder } from './project.js';
import { isExposed, protect } from './protect.js';
import { identify, occurrencesOf, requireImportable, survey } from './survey.js';
import { requireCommittable, requireSameWorkloads } from './verify.js';

export interface ImportOptions extends Omit<RenderOptions, 'filter' | 'fleet' | 'helm'> {
  /** The project's folder, from the repository's root. By default its only project, else a new one in `fleet`. */
  readonly into?: string;
  /** The revision that the clusters run. By default the merge base with the default branch. */
  readonly base?: string;
}

export interface ImportPlan {
  /** As `NAMESPACE/NAME`. */
  readonly kustomization: string;
  readonly clusters: readonly string[];
  /** `protect` is the first of two merges. `hand-over` completes the import. */
  readonly step: 'protect' | 'hand-over';
  /** The folders of the project and the template, which `hand-over` makes. */
  readonly project: string;
  readonly template: string;
  /** From the repository's root. */
  readonly files: readonly { readonly path: string; readonly action: 'created' | 'updated' | 'deleted' }[];
  readonly diagnostics: readonly Diagnostic[];
  /** Makes all the changes or none. */
  write(): void;
}

/** The whole repository around a workspace, as Flux reads it: from its bootstrap files, and not as a project. */
export function repositoryOf({ gitRoot, root }: Workspace): Workspace {
  if (gitRoot === undefined) {
    fail('not-a-repository', `${root} is not in a git repository`, {
      hint: 'Run this in a clone of the repository that Flux syncs.',
    });
  }
  return { kind: 'repository', root: gitRoot, gitRoot, prefix: '.', tree: folderTree(gitRoot) };
}

/** Works out the next step of moving a hand-written Kustomization into a template. Throws the reason if it cannot move. */
export async function planImport(
  workspace: Workspace,
  wanted: string,
  options: ImportOptions = {},
): Promise<ImportPlan> {
  const { base, head, label } = await sidesFromGit(repositoryOf(workspace), options.base);
  const repository: Workspace = { ...head, kind: 'repository' };
  const clusters = await survey(repository, options);
  const name = identify(wanted, clusters);
  const occurrences = occurrencesOf(name, clusters).map(requireImportable) as unknown as Subject['occurrences'];
  const project = projectFolder(repository.tree, clusters, options.into);
  const subject = { repository, clusters, occurrences, project };

  // The hand-over is tried before the first step too, so that nobody merges a step that leads nowhere.
  const protection = new Draft(repository.tree);
  protect(protection, occurrences);
  const handed = protection.fork();
  const result = await handOver(handed, subject);
  const step = { repository, project, before: protection, after: handed, occurrences };
  requireCommittable(step);
  await requireSameWorkloads(step, options);

  const running = occurrencesOf(name, await survey({ ...base, kind: 'repository' }, options));
  const exposed = running.find(isExposed);
  if (exposed && protection.changes.length === 0) {
    fail('not-merged', `Kustomization/${name} is protected here, but not yet on ${label}`, {
      clusters: running.filter(isExposed).map(({ cluster }) => cluster.name),
      hint: 'Merge that change and let Flux apply it. Then update this branch, and run the command again.',
    });
  }
  const draft = exposed ? protection : handed;
  if (exposed) await requireSameWorkloads({ ...step, before: new Draft(repository.tree), after: protection }, options);
  return {
    kustomization: name,
    clusters: occurrences.map(({ cluster }) => cluster.name),
    step: exposed ? 'protect' : 'hand-over',
    project,
    template: result.template,
    files: draft.changes.map(describe).sort((left, right) => compareText(left.path, right.path)),
    diagnostics: exposed ? [] : notesOn(result, subject, handed),
    write() {
      const emptied = draft.emptiedFolders.map((folder) => join(repository.root, folder));
      changeFiles(repository.root, draft.changes);
      // One may still hold files that git ignores.
      for (const folder of emptied) writing(() => readdirSync(folder).length === 0 && rmdirSync(folder));
    },
  };
}

function describe({ file, before, after }: FileChange): ImportPlan['files'][number] {
  return { path: file, action: after === null ? 'deleted' : before === undefined ? 'created' : 'updated' };
}
