import { checkFleet } from '../check/fleet.js';
import type { CheckSummary } from '../check/model.js';
import { count } from '../diagnostics/wording.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { CheckedView, FindingsView, UnseenPart } from './api.js';
import { startOf } from './cluster-view.js';
import { columnsOf } from './columns.js';
import type { Snapshot } from './session.js';
import { describedGaps, kustomizationGaps } from './unseen.js';

/** How a finding about an object starts: the object, then any chart file and the count of like objects. */
const SUBJECT = /^[A-Z]\w*(?:\/[^\s/]+?){1,2}(?=: | \(| and [\d,]+ other)/;

export async function findingsView(snapshot: Snapshot): Promise<FindingsView> {
  const { workspace, options, pause } = snapshot;
  const { fleet } = await snapshot.renderer();
  const { diagnostics, summary } = await checkFleet(workspace, { ...options, fleet, onProgress: pause });
  // Templates may nest, and the deepest folder is the one that holds the file.
  const templates = [...(fleet?.project?.templates.values() ?? [])].sort((a, b) => b.folder.length - a.folder.length);
  const findings = diagnostics.map((diagnostic) => ({
    ...diagnostic,
    template: templates.find(({ folder }) => isWithin(folder, diagnostic.file ?? ''))?.name,
    object: SUBJECT.exec(diagnostic.message)?.[0],
  }));
  return {
    findings: findings.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error')),
    gaps: fleet ? await templateGaps(snapshot, findings, summary) : [],
    ...coverage(summary, options.helm),
  };
}

/** What a check of one cluster covers. */
export async function checkedView(snapshot: Snapshot, name: string): Promise<CheckedView> {
  const { workspace, options } = snapshot;
  const [{ compiled }, whole] = [await startOf(snapshot, name), (await snapshot.renderer()).fleet];
  const fleet = whole && compiled && { ...whole, clusters: [compiled], failed: [] };
  const { summary } = await checkFleet(workspace, { ...options, fleet, filter: { clusters: [name] } });
  return coverage(summary, options.helm);
}

/** Renders again the clusters that may have a gap. A check goes on past an undefined variable, where Flux may stop. */
async function templateGaps(
  { renderer: open, pause }: Snapshot,
  findings: FindingsView['findings'],
  { unseen }: CheckSummary,
): Promise<FindingsView['gaps']> {
  const renderer = await open();
  const faulty = new Set(
    findings.flatMap(({ code, severity, clusters = [] }) =>
      code === 'undefined-variable' && severity === 'error' ? clusters : [],
    ),
  );
  const gaps: FindingsView['gaps'][number][] = [];
  for (const start of renderer.starts.filter(({ name }) => unseen.length > 0 || faulty.has(name))) {
    await pause();
    const cluster = await renderer.render(start);
    const columns = columnsOf(cluster);
    for (const [kustomization, gap] of kustomizationGaps(cluster)) {
      const column = columns.get(kustomization);
      if (column) gaps.push({ ...gap, reason: `${kustomization.name}: ${gap.reason}`, cluster: start.name, column });
    }
  }
  return gaps;
}

function coverage(summary: CheckSummary, helm = false): CheckedView {
  const { failedClusters, kindsWithoutSchema, notEvaluated, ignored } = summary;
  const unseen: UnseenPart[] = [
    { subjects: failedClusters, noun: 'cluster', reason: 'it does not compile', isFault: true },
    ...describedGaps(summary.unseen),
    {
      subjects: kindsWithoutSchema.map(({ kind, apiVersion }) => `${kind} (${apiVersion})`),
      noun: 'kind',
      reason: 'it has no schema, so only its metadata was checked',
      remedy: 'Name a catalogue of schemas, or a folder of CRDs, in fleetwright.yaml.',
    },
    ...notEvaluated.map(({ rule, reason, objects }) => ({
      subjects: [rule],
      noun: 'rule',
      reason: `it ${reason} (${count(objects, 'object')})`,
    })),
  ];
  const scope = `${count(summary.kustomizations, 'Kustomization')} of ${count(summary.clusters, 'cluster')}`;
  const sentences = [
    `Checked ${count(summary.objects, 'object')} in ${scope}.`,
    ignored > 0 && `The settings ignore ${count(ignored, 'finding')}.`,
    !helm && 'What charts make is checked only with --helm.',
  ];
  return { checked: sentences.filter(Boolean).join(' '), unseen: unseen.filter(({ subjects }) => subjects.length > 0) };
}
