import { sections } from '../diff/format/present.js';
import { compareIn } from '../questions/compare.js';
import type { CompareView, Swap } from './api.js';
import { versionSwap } from './changes-view.js';
import { renderedCluster } from './cluster-view.js';
import type { Snapshot } from './session.js';
import { chartsOf, describedGaps } from './unseen.js';
import { valueText } from './value-text.js';

export async function compareView(snapshot: Snapshot, from: string, to: string): Promise<CompareView> {
  const clusters = [await renderedCluster(snapshot, from), await renderedCluster(snapshot, to)];
  const renderer = {
    ...(await snapshot.renderer()),
    render: ({ name }: { name: string }) => renderedCluster(snapshot, name),
  };
  const { summary, changes, diagnostics } = await compareIn(renderer, from, to);
  const swap = (name: string, { before, after, objects }: Omit<(typeof summary.settings)[number], 'field'>): Swap => ({
    name,
    before: before === undefined ? undefined : valueText(before),
    after: after === undefined ? undefined : valueText(after),
    objects,
  });
  const differing = changes.filter(({ action, replaces }) => action === 'update' || replaces);
  const gaps = summary.unseen.map(({ reason, clusters: [only, other] }) => (other ? reason : `${reason}, in ${only}`));
  return {
    equal: summary.equal,
    onlyInFrom: summary.onlyInFrom,
    onlyInTo: summary.onlyInTo,
    versions: summary.versions.map((version) => versionSwap(version, version.objects)),
    variables: summary.variables,
    settings: summary.settings.map((setting) => swap(setting.field, setting)),
    // A section's first line names the clusters that a change reaches, which means nothing here.
    sections: sections({ changes: differing }, { full: true }).map((each) => ({ ...each, lines: each.lines.slice(1) })),
    unseen: [...describedGaps(gaps), ...(snapshot.options.helm ? [] : chartsOf(clusters))],
    diagnostics,
  };
}
