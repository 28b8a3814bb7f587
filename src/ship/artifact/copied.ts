import { mapAt, stringAt } from '../../base/data.js';
import { allObjects } from '../../cluster/model.js';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { aliasOf, archivesOf, generateArtifact } from '../../flux/artifact-generator.js';
import { outputsOf, patternSource, sourcesOf } from '../../flux/artifact-generator-pattern.js';
import type { Artifact, FluxObject } from '../../flux/model.js';
import type { RenderedCluster } from '../../render/model.js';
import { walkFiles } from '../../workspace/tree/tree.js';

/** The files that one rule of an ArtifactGenerator takes from the cluster's artifact. */
export interface Copied {
  readonly files: readonly string[];
  /** They go unchanged to a Kustomization, whose build tells which of them it needs. */
  readonly isBuilt: boolean;
}

export const isGenerator = ({ object }: FluxObject): boolean => object.kind === 'ArtifactGenerator';

export function copiedIn(cluster: RenderedCluster): Copied[] {
  const { compiled, kustomizations, flux } = cluster;
  const generators = allObjects(cluster).filter(isGenerator);
  if (!compiled || generators.length === 0) return [];
  const own = cluster.artifact({ ...compiled.sourceRef, namespace: compiled.cluster.defaults.flux_namespace });
  if (!own) return [];
  const built = new Set(
    kustomizations.flatMap(({ build, namespace: its, definition }) => {
      const { kind, name, namespace = its } = mapAt(definition.object, ['spec', 'sourceRef']);
      return build && kind === 'ExternalArtifact' ? `${namespace}/${name}` : [];
    }),
  );
  return generators.flatMap(({ object }) => {
    const sources = sourcesOf(object);
    const hasPattern = stringAt(object, ['spec', 'pathPattern']);
    const outputs = orNothing(() =>
      outputsOf(object, hasPattern ? cluster.artifact(patternSource(object))?.tree : undefined),
    );
    return (outputs ?? []).flatMap(({ name, rules }) => {
      const isBuilt = built.has(`${object.metadata.namespace}/${name}`) && rules.every(isPlainCopy);
      return rules.flatMap((rule) => {
        const source = sources.get(aliasOf(rule));
        if (!source || cluster.artifact(source) !== own) return [];
        return { files: orNothing(() => filesOf(rule, own, flux.version)) ?? [], isBuilt };
      });
    });
  });
}

function isPlainCopy(rule: unknown): boolean {
  return (stringAt(rule, ['strategy']) ?? 'Overwrite') === 'Overwrite';
}

function filesOf(rule: unknown, source: Artifact, fluxVersion: string): string[] {
  const archives = archivesOf(rule, source.tree, fluxVersion);
  if (archives.length > 0) return archives.map(source.origin);
  const { tree, origin } = generateArtifact([rule], new Map([[aliasOf(rule), source]]), { fluxVersion });
  return [...walkFiles(tree)].map(origin);
}

/** What the rules need beside the files that builds `read`. A rule that finds no file fails its whole generator. */
export function neededCopies(copies: readonly Copied[], read: ReadonlySet<string>): string[] {
  return copies.flatMap(({ files, isBuilt }) => (isBuilt && files.some((file) => read.has(file)) ? [] : files));
}
