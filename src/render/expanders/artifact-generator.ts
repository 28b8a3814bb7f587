import { stringAt } from '../../base/data.js';
import type { RenderedObject } from '../../cluster/model.js';
import { diagnosticsOf, warning } from '../../diagnostics/diagnostic.js';
import { outputsOf, patternSource } from '../../flux/artifact-generator-pattern.js';
import { describeSource } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import { below } from '../../yaml/locate.js';
import type { Expander, ExpandingCluster, Expansion } from './model.js';

/** With a `pathPattern`, the names of a generator's ExternalArtifacts come from the folders of a source. */
export const artifactGenerator: Expander = {
  matches: ({ kind, spec }) => kind === 'ArtifactGenerator' && Boolean(stringAt(spec, ['pathPattern'])),
  open: async () => async (generators, cluster) => generators.map((generator) => expand(generator, cluster)),
};

function expand(generator: RenderedObject, cluster: ExpandingCluster): Expansion {
  const { apiVersion, kind, metadata } = generator.object;
  const place = () => locateField(undefined, generator, ['spec', 'pathPattern']);
  try {
    const source = patternSource(generator.object);
    const tree = cluster.artifact(source)?.tree;
    if (!tree) {
      const reason = `its source ${describeSource(source)} is not at hand`;
      const remedy = `Add --fetch, or --source ${describeSource(source)}=DIR.`;
      const notice = warning('not-rendered', `ArtifactGenerator ${metadata.name} is not expanded: ${reason}`, {
        ...place(),
        hint: remedy,
      });
      return { objects: [], diagnostics: [notice], gap: { kind: 'template', reason, remedy } };
    }
    const { name, namespace } = metadata;
    const objects = outputsOf(generator.object, tree).map((output) => ({
      object: {
        apiVersion: 'source.toolkit.fluxcd.io/v1',
        kind: 'ExternalArtifact',
        metadata: { name: output.name, namespace, labels: output.labels },
        spec: { sourceRef: { apiVersion, kind, name, namespace } },
      },
      source: below(generator.source, 'spec', 'artifacts', output.index),
      tree: generator.tree,
      madeBy: generator,
    }));
    return { objects, diagnostics: [] };
  } catch (caught) {
    const faults = diagnosticsOf(caught).map((fault) => ({ ...place(), ...fault }));
    return {
      objects: [],
      diagnostics: faults,
      gap: { kind: 'template', reason: 'its pathPattern fails', remedy: 'Mend it.', faults },
    };
  }
}
