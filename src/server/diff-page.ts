import { compileFunction } from 'node:vm';
import { orNothing } from '../diagnostics/diagnostic.js';
import type { DiffSides } from '../diff/base.js';
import type { ClusterPlanSummary, DiffReport } from '../diff/model.js';
import { readShipped } from '../tools/assets.js';
import { currentBranch } from '../workspace/git/branches.js';
import { headCommit } from '../workspace/git/revisions.js';
import { isDirty } from '../workspace/git/working-tree.js';
import type { Workspace } from '../workspace/workspace.js';
import type { ChangesView, ReportOrigin } from './api.js';
import { changesView } from './changes-view.js';
import { describeScope, type Scope } from './scope.js';

interface ReportModule {
  reportPage(view: ChangesView, origin: ReportOrigin): string;
}

/** The UI's Changes view as one HTML file. It has no script and loads nothing, so any CI system can show it. */
export function diffPage(
  report: DiffReport,
  plans: readonly ClusterPlanSummary[] | undefined,
  { label, head }: DiffSides,
  scope: Scope,
): string {
  // Built from src/web/report.tsx, with the page's own components and styles.
  const load = compileFunction(`${readShipped('dist/web/report.cjs')}\nreturn module.exports;`, ['module']);
  const { reportPage }: ReportModule = load({});
  // With --base-dir, a diff needs no git.
  const origin = {
    base: label,
    head: orNothing(() => describeHead(head)) ?? 'the working tree',
    scope: describeScope(scope),
  };
  return reportPage(changesView(report, { full: true }, plans), origin);
}

function describeHead({ gitRoot, root }: Workspace): string | undefined {
  const commit = gitRoot && headCommit(gitRoot)?.slice(0, 7);
  if (!gitRoot || !commit) return undefined;
  const branch = currentBranch(gitRoot);
  return `${branch ? `${branch} (${commit})` : commit}${isDirty(root) ? ' with uncommitted changes' : ''}`;
}
