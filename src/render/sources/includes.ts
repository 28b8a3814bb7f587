import { fail } from '../../diagnostics/diagnostic.js';
import { withoutIgnored } from '../../flux/ignore.js';
import type { Include, SourceSpec } from '../../flux/kinds/source.js';
import { locateField } from '../../flux/locate.js';
import type { Artifact, FluxObject } from '../../flux/model.js';
import { overlayTree } from '../../workspace/tree/memory.js';
import { switchingTree } from '../../workspace/tree/mounted.js';
import { confinedPath, joinPath, relativePath, walkFiles } from '../../workspace/tree/tree.js';
import { type Resolution, remedyFor } from './artifacts.js';
import type { SourceContext } from './model.js';

interface IncludedFiles extends Include {
  readonly artifact: Artifact;
}

/** A GitRepository's files with those of its `spec.include`. A folder whose repository is not at hand stays a gap. */
export function withIncludes(
  own: Resolution,
  spec: SourceSpec,
  holder: FluxObject,
  namespace: string,
  context: SourceContext,
): Resolution {
  const includes: IncludedFiles[] = [];
  const included: string[] = [];
  const remedies = new Set<string>();
  for (const include of spec.includes) {
    const source = { kind: 'GitRepository', namespace, name: include.name };
    const other = context.resolve(source);
    if (other.faults) return other;
    if (other.artifact && !other.artifact.included?.length) includes.push({ ...include, artifact: other.artifact });
    else {
      included.push(include.to);
      remedies.add(remedyFor(source, other));
    }
  }
  const { artifact } = own;
  if (!artifact) return own;
  const remedy = remedies.size > 0 ? [...remedies].join(' ') : undefined;
  const key = JSON.stringify([
    artifact.node?.key,
    included,
    includes.map(({ from, to, ...other }) => [other.artifact.node?.key, from, to]),
  ]);
  const whole = context.artifacts.once(key, () => ({ ...joined(artifact, includes, spec.ignore), included }));
  const faults = whole.faults?.map((fault) => ({ ...locateField(undefined, holder, ['spec', 'include']), ...fault }));
  return { ...whole, faults, notice: own.notice, remedy };
}

function joined(own: Artifact, includes: readonly IncludedFiles[], ignore: string | undefined): Artifact {
  const files = includes.flatMap(({ artifact, from, to }) => {
    const kind =
      artifact.tree.kind(from) ??
      fail('path-not-found', `the included path ${from} is not in its repository`, { hint: 'Correct fromPath.' });
    return (kind === 'file' ? [from] : [...walkFiles(artifact.tree, from)]).map((file) => ({
      path: confinedPath(joinPath(to, relativePath(from, file))),
      origin: artifact.origin(file),
      content: artifact.tree.read(file) ?? '',
      originTree: artifact.originTree,
    }));
  });
  const origins = new Map(files.map(({ path, origin }) => [path, origin]));
  const trees = new Map(files.map(({ origin, originTree }) => [origin, originTree]));
  return {
    ...own,
    tree: withoutIgnored(
      overlayTree(own.tree, Object.fromEntries(files.map(({ path, content }) => [path, content]))),
      ignore,
    ),
    origin: (path) => origins.get(path) ?? own.origin(path),
    originTree: switchingTree((path) => trees.get(path) ?? own.originTree),
    copiedFrom: includes.map(({ artifact, from }) => artifact.origin(from)),
    commit: includes.every(({ artifact }) => artifact.commit) ? own.commit : undefined,
  };
}
