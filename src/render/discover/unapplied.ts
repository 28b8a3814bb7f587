import { groupsByKey } from '../../base/group-by.js';
import { type Diagnostic, warning } from '../../diagnostics/diagnostic.js';
import { listNames } from '../../diagnostics/wording.js';
import { locate } from '../../yaml/locate.js';
import type { RenderedCluster } from '../model.js';
import type { Repository } from './repository.js';

const MAX_WARNINGS = 8;

/** The files that a cluster's Flux Kustomizations are written or patched in. */
export function definingFiles({ kustomizations }: RenderedCluster): string[] {
  return kustomizations.flatMap(({ definition: { source, patches = [] }, build }) => [
    ...[source, ...patches].map(({ file }) => file),
    // A Kustomization that a patch deletes, or that an earlier one of its name hides, was read all the same.
    ...(build?.inputs ?? []),
  ]);
}

/** The files of Flux Kustomizations that no cluster applies. A patch looks like one, but seldom names a source. */
export function unappliedFiles(repository: Repository, isApplied: (file: string) => boolean): string[] {
  return [...repository.fluxFiles].filter(
    (file) => !isApplied(file) && /sourceRef/.test(repository.layout.text(file)) && !repository.layout.isPatch(file),
  );
}

/** One warning for each file or, where there are many, for each folder of them. */
export function unappliedWarnings(repository: Repository, applied: ReadonlySet<string>): Diagnostic[] {
  const files = unappliedFiles(repository, (file) => applied.has(file)).filter(
    (file) => repository.definitions(file).length > 0,
  );
  let depth = Math.max(0, ...files.map((file) => file.split('/').length));
  const grouped = (): Map<string, [string, ...string[]]> =>
    groupsByKey(files, (file) => file.split('/', depth).join('/'));
  while (depth > 1 && grouped().size > MAX_WARNINGS) depth--;
  return [...grouped().values()].map((group) => {
    const source = repository.definitions(group[0])[0]?.manifest.source;
    return warning('not-rendered', `no cluster applies the Kustomizations in ${listNames(group, 5)}`, {
      ...(source && locate(repository.layout.tree, source)),
      hint: 'If a cluster starts from there, or they are applied by hand, list that entry in fleetwright.yaml or give it with --entry PATH.',
    });
  });
}
