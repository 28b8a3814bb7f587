import { remember } from '../../base/remember.js';
import {
  formatReference,
  hasPlaceholder,
  type ImageReference,
  parseReference,
  repositoryOf,
} from '../../oci/reference.js';
import type { Cluster, Declaration, InstancePart, Project, TemplatePart, Value } from '../../project/model.js';
import type { HelmSubstitution, VersionSubstitution } from '../../project/schema/substitution.js';
import type { FileTree } from '../../workspace/tree/tree.js';
import { locationOf } from '../../yaml/edit.js';
import type { SourceRef } from '../../yaml/locate.js';
import { placeOf, type SpannedYaml } from '../../yaml/spans.js';
import { parseFile } from '../files.js';
import type { ListedImage, Origin, ValueReader, ValueUse } from '../model.js';
import { chartOrigin } from './charts.js';
import { markerAt } from './markers.js';

/** The winning value of one `version` or `helm` substitution, in one Kustomization of one cluster. */
export interface Reading extends ValueReader {
  readonly part: InstancePart;
  readonly declaration: Declaration;
  readonly value: Value;
}

export function* readings(clusters: readonly Cluster[]): Generator<Reading> {
  for (const cluster of clusters) {
    for (const instance of cluster.instances) {
      for (const part of instance.parts) {
        for (const [name, value] of part.values) {
          const declaration = part.part.declarations.get(name);
          if (declaration && versionOf(declaration)) yield { cluster, instance, part, declaration, value };
        }
      }
    }
  }
}

export function sourceKey({ tree, file, document, path }: SourceRef): string {
  return [tree?.revision, file, document, ...path].join('\0');
}

/** One use for each written value that wins somewhere. With `undeployed`, also the defaults of unused templates. */
export function valueUses(tree: FileTree, project: Project, undeployed: boolean): ValueUse[] {
  const groups = new Map<
    string,
    { declaration: Declaration; value: Value; readers: ValueReader[]; folders: Set<string> }
  >();
  const subjectKeys = new Map<Declaration, string>();
  /** Equal for declarations of one image under the same rules, which then share a use. */
  const subjectKey = (declaration: Declaration): string =>
    remember(subjectKeys, declaration, () => JSON.stringify({ ...declaration.substitution, default: undefined }));
  const add = (declaration: Declaration, value: Value, { path }: TemplatePart, reader?: ValueReader): void => {
    const key = `${sourceKey(value.source)}\n${subjectKey(declaration)}`;
    const group = remember(groups, key, () => ({ declaration, value, readers: [], folders: new Set<string>() }));
    group.folders.add(path);
    if (reader) group.readers.push(reader);
  };
  for (const reading of readings(project.clusters)) add(reading.declaration, reading.value, reading.part.part, reading);
  if (undeployed && project.failed.length === 0) {
    const deployed = new Set(project.clusters.flatMap(({ instances }) => instances.map(({ template }) => template)));
    for (const part of [...project.templates.values()].flatMap((template) =>
      deployed.has(template) ? [] : template.parts,
    )) {
      for (const declaration of part.declarations.values())
        if (declaration.fallback) add(declaration, declaration.fallback, part);
    }
  }

  const files = new Map<string, SpannedYaml>();
  return [...groups.values()].flatMap(({ declaration, ...group }) => {
    const { file, tree: pinned } = group.value.source;
    const yaml = remember(files, `${pinned?.revision}:${file}`, () => parseFile(pinned ?? tree, file));
    return useOf(yaml, declaration, group) ?? [];
  });
}

function versionOf({ substitution }: Declaration): VersionSubstitution | HelmSubstitution | undefined {
  return substitution.type === 'version' || substitution.type === 'helm' ? substitution : undefined;
}

function useOf(
  yaml: SpannedYaml,
  declaration: Declaration,
  { value, readers, folders }: Pick<ValueUse, 'value' | 'readers' | 'folders'>,
): ValueUse | undefined {
  const substitution = versionOf(declaration);
  const subject = substitution && subjectOf(substitution);
  if (!substitution || !subject || value.text === '' || hasPlaceholder(value.text)) return undefined;
  const [tag, digest] = value.text.split('@');
  const reference = { ...subject.name, tag, digest };
  const place = placeOf(yaml, value.source.document, value.source.path);
  const marker = markerAt(yaml, place);
  const heldBy: ListedImage['heldBy'] = value.layer === 'terraform' ? 'terraform' : marker && 'image-policy';
  const listed = {
    file: value.source.file,
    line: (place && locationOf(yaml, place.span).line) ?? 1,
    container: declaration.name,
    image: formatReference(reference),
    kind: substitution.type === 'helm' ? 'chart' : 'image',
    clusters: [...new Set(readers.map(({ cluster }) => cluster.name))].sort(),
    ...(heldBy && { heldBy }),
    ...(value.source.tree && { revision: value.source.tree.revision }),
  } as const;
  const { constraint, tag_pattern: tagPattern, exclude_prerelease } = substitution;
  const rules = { constraint, tagPattern, includePrerelease: !exclude_prerelease };
  return { in: 'value', listed, reference, origin: subject.origin, rules, marker, value, readers, folders };
}

/** What a substitution is the version of. Undefined if it does not say. */
function subjectOf(
  substitution: VersionSubstitution | HelmSubstitution,
): { name: ImageReference; origin?: Origin } | undefined {
  if (substitution.type === 'helm') {
    if (!substitution.helm) return undefined;
    const { chart, oci, repository = '' } = substitution.helm;
    // Kustodian takes an OCI address with or without the chart at its end.
    const base = oci?.endsWith(`/${chart}`) && oci.split('/').length > 4 ? oci.slice(0, -chart.length) : oci;
    return { name: { path: chart }, origin: chartOrigin(base ?? repository, chart) };
  }
  if (!substitution.registry) return undefined;
  const { image, type } = substitution.registry;
  const written = parseReference(image);
  if (!written) return { name: { path: image } };
  const name = { host: written.host ?? (type === 'ghcr' ? 'ghcr.io' : undefined), path: written.path };
  return { name, origin: { type: 'registry', repository: repositoryOf(name) } };
}
