import { diffLines } from 'diff';
import { chooseCluster } from '../apps/manage/clusters.js';
import type { InstancePlan } from '../apps/manage/plan.js';
import type { InputType } from '../apps/model.js';
import { errorsOf } from '../diagnostics/diagnostic.js';
import { diffFleet } from '../diff/fleet.js';
import type { Line, RiskGroup } from '../diff/format/present.js';
import type { DiffReport } from '../diff/model.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { readText } from '../workspace/tree/tree.js';
import { withTree } from '../workspace/workspace.js';
import type { AppEdit, ChangesView, EditPreview, FilePreview } from './api.js';
import { catalogOf, instancesOf } from './apps-view.js';
import { changesView } from './changes-view.js';
import { maskedFile } from './instance-file.js';
import type { Snapshot } from './session.js';

export async function previewOf(
  snapshot: Snapshot,
  edit: AppEdit,
  plan: InstancePlan,
): Promise<Omit<EditPreview, 'ticket'>> {
  const { tree } = snapshot.workspace;
  const id = plan.instance?.id ?? edit.id ?? '';
  const input = (await catalogOf(snapshot)).apps.find((app) => app.id === plan.instance?.app)?.input;
  const files = Object.entries(plan.files).map(([path, after]): FilePreview => {
    const before = tree.kind(path) && readText(tree, path);
    // In a file that is not a sound instance, a secret could be anywhere.
    const lines = plan.instance && fileLines(input, before ?? '', after ?? '');
    return {
      path,
      action: after === null ? 'delete' : before === undefined ? 'create' : 'update',
      lines: lines ?? [{ sign: '@', text: 'Its text is not shown, because it has errors and may hold a secret.' }],
    };
  });
  const keyFiles = plan.keyFiles.map(
    ({ path, about }): FilePreview => ({ path, action: 'create', lines: [{ sign: '@', text: about }] }),
  );
  const report = await diffBesideFaults(snapshot, edit.cluster, plan);
  const changes = changesView({ ...report, diagnostics: [...plan.diagnostics, ...report.diagnostics] }, { full: true });
  const isBlind =
    edit.action === 'remove' &&
    changes.summary.deleted + changes.summary.leftBehind === 0 &&
    changes.summary.incomplete.length > 0;
  return { id, files, keyFiles, changes: isBlind ? withUnknownLoss(changes, id, edit.cluster) : changes };
}

function fileLines(input: InputType | undefined, before: string, after: string): Line[] | undefined {
  const [old, current] = [before, after].map((text) => maskedFile(input, text));
  if (old === undefined || current === undefined) return undefined;
  return diffLines(old, current).flatMap(({ added, removed, value }) =>
    value
      .replace(/\r?\n$/, '')
      .split(/\r?\n/)
      .map((text): Line => ({ sign: added ? '+' : removed ? '-' : ' ', text })),
  );
}

/** One broken instance stops its whole cluster from compiling, so both sides are compared without the broken ones. */
async function diffBesideFaults(snapshot: Snapshot, cluster: string, plan: InstancePlan): Promise<DiffReport> {
  const { workspace, options } = snapshot;
  const broken = (await brokenFiles(snapshot, cluster)).filter((file) => !Object.hasOwn(plan.files, file));
  const without = Object.fromEntries(broken.map((file) => [file, null]));
  const report = await diffFleet(
    withTree(workspace, overlayTree(workspace.tree, without)),
    withTree(workspace, overlayTree(workspace.tree, { ...without, ...plan.files })),
    { ...options, filter: { clusters: [cluster] }, suspects: Object.keys(plan.files) },
  );
  if (broken.length === 0) return report;
  const unseen = broken.map((file) => ({
    file,
    clusters: [cluster],
    reason: 'it has errors, and this preview leaves it out',
    remedy: 'Mend it: the cluster does not build until then.',
  }));
  return {
    ...report,
    summary: { ...report.summary, incomplete: [cluster], unseen: [...unseen, ...report.summary.unseen] },
  };
}

async function brokenFiles(snapshot: Snapshot, cluster: string): Promise<string[]> {
  const [{ instances }, { diagnostics }] = await Promise.all([instancesOf(snapshot), snapshot.renderer()]);
  const faulty = new Set([
    ...instances.filter(({ result }) => !result).map(({ file }) => file),
    ...errorsOf(diagnostics).map(({ file }) => file),
  ]);
  const apps = chooseCluster(snapshot.workspace, { ...snapshot.options, cluster });
  return [...apps.environments, ...apps.instances].map(({ source }) => source.file).filter((file) => faulty.has(file));
}

/** An instance that does not render now may well be running from an earlier build. */
function withUnknownLoss(changes: ChangesView, id: string, cluster: string): ChangesView {
  const risk: RiskGroup = {
    code: 'deletes-data',
    severity: 'danger',
    message: `Flux will uninstall all that "${id}" has deployed, with any data, and that could not be rendered here`,
    hint: 'Take a backup, or mend the errors first to see what that is.',
    objects: [],
    clusters: [cluster],
  };
  return {
    ...changes,
    risks: [risk, ...changes.risks],
    summary: { ...changes.summary, dangers: changes.summary.dangers + 1 },
  };
}
