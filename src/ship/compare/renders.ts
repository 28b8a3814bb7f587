import { mergeDiagnostics } from '../../diagnostics/diagnostic.js';
import { compareCluster } from '../../diff/cluster.js';
import { coverageOf } from '../../diff/coverage.js';
import { objectName } from '../../diff/format/present.js';
import { ChangeGroups, summarise } from '../../diff/group.js';
import { takeInventory } from '../../diff/inventory.js';
import type { Change, DiffReport } from '../../diff/model.js';
import type { RenderedCluster } from '../../render/model.js';

export interface RenderedPair {
  readonly name: string;
  /** None for a cluster that runs nothing yet. */
  readonly base?: RenderedCluster;
  readonly head: RenderedCluster;
}

/** The report of `diff` for clusters that are rendered already. */
export function diffRenders(pairs: readonly RenderedPair[], { allow = [] }: { allow?: readonly string[] }): DiffReport {
  const groups = new ChangeGroups();
  const incomplete: string[] = [];
  const diagnostics = pairs.flatMap(({ name, base, head }) => {
    const sides = { base: takeInventory(base ? [base] : []), head: takeInventory([head]) };
    const coverage = coverageOf(sides);
    for (const change of compareCluster({ ...sides, ...coverage, outputsBehind: () => undefined })) {
      groups.add(name, change);
    }
    if (coverage.incomplete) incomplete.push(name);
    return coverage.diagnostics.map((diagnostic) => ({ ...diagnostic, clusters: [name] }));
  });
  const changes = groups.changes().map((change): Change => {
    if (!allow.includes(objectName(change)) && !allow.includes(change.file)) return change;
    return {
      ...change,
      risks: change.risks.map((risk) => (risk.severity === 'danger' ? { ...risk, accepted: true } : risk)),
    };
  });
  const open = changes.map((change) => ({ ...change, risks: change.risks.filter(({ accepted }) => !accepted) }));
  const summary = summarise(open, { clusters: pairs.length, added: [], removed: [], incomplete });
  return { summary, changes, diagnostics: mergeDiagnostics(diagnostics) };
}
