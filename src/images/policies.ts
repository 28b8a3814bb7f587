import { stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { hasPlaceholder } from '../oci/reference.js';
import type { RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Marker } from './find/markers.js';
import { filesOf } from './reach.js';
import { objectsOf } from './running.js';
import type { ImagePolicy } from './versions/policy.js';

export interface Policies {
  /** The different policies that a marker in `file` may mean. */
  named(marker: Marker, file: string): ImagePolicy[];
  readonly all: readonly ImagePolicy[];
}

interface Definition extends ImagePolicy {
  readonly namespace?: string;
  /** The files that its cluster reads. */
  readonly files?: ReadonlySet<string>;
}

/**
 * The ImagePolicies as the clusters get them, since patches and variables often complete them. `written` are the
 * documents of the repository, which stand in for a policy that no cluster is seen to apply.
 */
export async function readPolicies(
  workspace: Workspace,
  options: RenderOptions,
  written: readonly unknown[],
): Promise<Policies> {
  const applied = new Map<string, Definition[]>();
  const unapplied = new Map<string, Definition[]>();
  const add = (into: typeof applied, objects: readonly unknown[], files?: ReadonlySet<string>): void => {
    for (const [name, definition] of definitionsIn(objects))
      remember(into, name, () => []).push({ ...definition, files });
  };
  // The cluster that runs the automation need not be among those selected.
  const renderer = await openRenderer(workspace, {
    ...options,
    filter: undefined,
    helm: false,
    strictSubstitution: false,
  });
  for (const start of renderer.starts) {
    const cluster = await renderer.render(start);
    const objects = objectsOf(cluster).flatMap(({ object, secretPaths }) => (secretPaths?.length ? [] : [object]));
    if (objects.some(({ kind }) => kind === 'ImagePolicy')) add(applied, objects, new Set(filesOf(cluster)));
  }
  add(unapplied, written);

  return {
    all: [...applied.values(), ...unapplied.values()].flat(),
    named({ namespace, name }, file) {
      const among = (definitions: typeof applied): Definition[] =>
        (definitions.get(name) ?? []).filter((definition) => (definition.namespace ?? namespace) === namespace);
      const inClusters = among(applied);
      const candidates = [inClusters.filter(({ files }) => files?.has(file)), inClusters, among(unapplied)];
      const nearest = candidates.find((definitions) => definitions.length > 0) ?? [];
      return [...new Map(nearest.map((one) => [JSON.stringify([one.spec, one.repository]), one])).values()];
    },
  };
}

function* definitionsIn(objects: readonly unknown[]): Generator<[name: string, Definition]> {
  const metadata = (object: unknown, key: string): string | undefined => stringAt(object, ['metadata', key]);
  const ofKind = (kind: string): unknown[] => objects.filter((object) => stringAt(object, ['kind']) === kind);
  const repositories = new Map<string | undefined, unknown[]>();
  for (const object of ofKind('ImageRepository'))
    remember(repositories, metadata(object, 'name'), () => []).push(object);

  for (const policy of ofKind('ImagePolicy')) {
    const [spec, namespace] = [valueAt(policy, ['spec']), metadata(policy, 'namespace')];
    const home = stringAt(spec, ['imageRepositoryRef', 'namespace']) ?? namespace;
    for (const object of repositories.get(stringAt(spec, ['imageRepositoryRef', 'name'])) ?? []) {
      const repository = valueAt(object, ['spec']);
      const image = stringAt(repository, ['image']);
      if (!image || hasPlaceholder(image) || (home && (metadata(object, 'namespace') ?? home) !== home)) continue;
      yield [metadata(policy, 'name') ?? '', { namespace, spec, repository }];
    }
  }
}
