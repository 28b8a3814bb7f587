import { sha256 } from '../../base/sha256.js';
import { diagnosticsOf, orNothing } from '../../diagnostics/diagnostic.js';
import { missingFolder } from '../../flux/artifact.js';
import { aliasOf, archivesOf, baseOf, generateArtifact } from '../../flux/artifact-generator.js';
import { outputsOf, patternSource, sourcesOf } from '../../flux/artifact-generator-pattern.js';
import { describeSource } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import type { Artifact } from '../../flux/model.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { toJson } from '../../yaml/json.js';
import type { Resolution } from './artifacts.js';
import type { SourceContext, SourceResolver } from './model.js';
import type { Outcome } from './outside.js';

/** An ArtifactGenerator makes ExternalArtifacts by copying files from other sources. */
export const artifactGenerator: SourceResolver = (holder, { name }, context) => {
  const generator = holder.object.kind === 'ArtifactGenerator' ? holder : holder.madeBy;
  if (generator?.object.kind !== 'ArtifactGenerator') return { unavailable: 'is made in the cluster' };
  const folders = generator === holder ? undefined : context.resolve(patternSource(generator.object)).artifact?.tree;
  const output = orNothing(() => outputsOf(generator.object, folders))?.find((candidate) => candidate.name === name);
  if (!output) return { unavailable: 'is not among the artifacts of its generator' };

  const inputs = new Map<string, Artifact>();
  for (const [alias, source] of sourcesOf(generator.object)) {
    const rules = output.rules.filter((rule) => aliasOf(rule) === alias);
    if (rules.length === 0) continue;
    const { artifact, faults, remedy } = context.resolve(source);
    if (faults) return { faults };
    if (!artifact) return { unavailable: `copies from ${describeSource(source)}, which is not available offline` };
    const bases = rules.flatMap((rule) => orNothing(() => baseOf(rule)) ?? []);
    const missing = missingFolder(artifact, bases);
    if (missing) return { unavailable: `copies ${missing} of ${describeSource(source)}, which is not at hand`, remedy };
    inputs.set(alias, artifact);
  }
  const resolution = generated(output.rules, inputs, context);
  if (!resolution.faults) return resolution;
  const place = locateField(context.artifacts.workspace.tree, generator, ['spec', 'artifacts', output.index, 'copy']);
  return { faults: resolution.faults.map((fault) => ({ ...place, ...fault })) };
};

function generated(
  rules: readonly unknown[],
  inputs: ReadonlyMap<string, Artifact>,
  context: SourceContext,
): Resolution {
  const { artifacts, outside, fluxVersion } = context;
  const unpack = ({ tree, origin }: Artifact, path: string): Outcome<FileTree> | undefined => {
    const archive = tree.read(path) ?? new Uint8Array();
    return outside.get(['archive', sha256(archive)], async () =>
      (await import('../../fetch/archive.js')).unpackArchive(archive, origin(path)),
    );
  };
  try {
    const archives = rules.flatMap((rule) => {
      const source = inputs.get(aliasOf(rule));
      return source ? archivesOf(rule, source.tree, fluxVersion).map((path) => unpack(source, path)) : [];
    });
    const faults = archives.flatMap((outcome) => outcome?.faults ?? []);
    if (faults.length > 0) return { faults };
    if (archives.includes(undefined)) return { unavailable: 'is unpacked from an archive' };
  } catch (caught) {
    return { faults: diagnosticsOf(caught) };
  }
  const key = toJson([rules, fluxVersion, [...inputs].map(([alias, artifact]) => [alias, artifact.node?.key])]);
  return artifacts.once(key, () =>
    generateArtifact(rules, inputs, { fluxVersion, unpacked: (source, path) => unpack(source, path)?.value }),
  );
}
