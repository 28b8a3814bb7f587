import { listAt, stringAt } from '../../base/data.js';
import { aliasOf, generateArtifact } from '../../flux/artifact-generator.js';
import { describeSource, sourceName } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import type { Artifact } from '../../flux/model.js';
import { toJson } from '../../yaml/json.js';
import type { SourceResolver } from './model.js';

/** An ArtifactGenerator makes ExternalArtifacts by copying files from other sources. */
export const artifactGenerator: SourceResolver = (generator, { name, namespace }, { artifacts, resolve }) => {
  const outputs = listAt(generator.object, ['spec', 'artifacts']);
  const index = outputs.findIndex((output) => stringAt(output, ['name']) === name);
  const rules = listAt(outputs[index], ['copy']);
  if (rules.some((rule) => stringAt(rule, ['strategy']) === 'Extract'))
    return { unavailable: 'is unpacked from an archive' };

  const inputs = new Map<string, Artifact>();
  for (const input of listAt(generator.object, ['spec', 'sources'])) {
    const alias = stringAt(input, ['alias']) ?? '';
    if (!rules.some((rule) => aliasOf(rule) === alias)) continue;
    const source = sourceName(input, namespace);
    const { artifact, faults } = resolve(source);
    if (faults) return { faults };
    if (!artifact) return { unavailable: `copies from ${describeSource(source)}, which is not available offline` };
    inputs.set(alias, artifact);
  }

  const key = toJson([rules, [...inputs].map(([alias, artifact]) => [alias, artifact.node?.key])]);
  const resolution = artifacts.once(key, () => generateArtifact(rules, inputs));
  if (!resolution.faults) return resolution;
  const place = locateField(artifacts.workspace.tree, generator, ['spec', 'artifacts', index, 'copy']);
  return { faults: resolution.faults.map((fault) => ({ ...place, ...fault })) };
};
