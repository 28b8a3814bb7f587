import { mapAt } from '../base/data.js';
import { MASK, Redactor } from '../cluster/redact.js';
import { explainCluster, type ValueOrigin } from '../project/explain.js';
import type { ShownOrigin, ValueRow, ValuesView } from './api.js';
import { renderedCluster } from './cluster-view.js';
import type { Snapshot } from './session.js';

export async function valuesView(snapshot: Snapshot, name: string): Promise<ValuesView> {
  const project = (await snapshot.renderer()).fleet?.project;
  const cluster = await renderedCluster(snapshot, name);
  if (!project || !cluster.compiled) return { values: [] };
  // An ordinary value that fills a Secret is a secret too, and is masked among its Kustomization's variables.
  const redactor = new Redactor([cluster]);
  const secretNames = new Set(
    cluster.kustomizations
      .flatMap(({ definition }) =>
        Object.entries(mapAt(redactor.object(definition), ['spec', 'postBuild', 'substitute'])),
      )
      .flatMap(([variable, text]) => (text === MASK ? [variable] : [])),
  );
  const values = explainCluster(snapshot.workspace.tree, cluster.compiled.cluster, project.dialect).map(
    (row): ValueRow => {
      const shown = ({ value = MASK, layer, via, file, line }: ValueOrigin): ShownOrigin => ({
        text: secretNames.has(row.name) ? MASK : value,
        layer,
        via,
        file,
        line,
      });
      return { name: row.name, kustomization: row.kustomization, ...shown(row), overrides: row.overrides.map(shown) };
    },
  );
  return { values };
}
