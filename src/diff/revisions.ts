import type { Sides } from '../cluster/index.js';
import { repositoryId, sourceSpec } from '../flux/kinds/source.js';
import type { ClusterStart, RenderedCluster, Renderer } from '../render/model.js';
import { cloneOf, revisionAt } from '../render/sources/git-repository.js';

type Starts = Record<'base' | 'head', readonly ClusterStart[]>;

const ELSEWHERE = { unavailable: 'is another repository' };

/**
 * The source that a cluster was bootstrapped with is taken to be the files at hand. If the change points it at another
 * ref or repository, that no longer holds: this gives the starts with the revision that each side really follows.
 */
export function atTheirRevisions(starts: Starts, sides: Sides, renderer: Renderer): Starts | undefined {
  const [from, to] = [sides.base, sides.head].map(({ renders }) => {
    const [render] = renders as readonly RenderedCluster[];
    const own = render?.compiled && {
      ...render.compiled.sourceRef,
      namespace: render.compiled.cluster.defaults.flux_namespace,
    };
    const names = own ? [own] : render?.bootstrap;
    const sources = names
      ?.filter(({ kind }) => kind === 'GitRepository')
      .map(({ kind, namespace, name }) => render?.find(kind, namespace, name)?.object);
    const source = renders.length === 1 ? sources?.find((object) => object?.kind === 'GitRepository') : undefined;
    return source && sourceSpec(source);
  });
  if (!from || !to || (from.ref === to.ref && from.repository === to.repository)) return undefined;

  const isElsewhere =
    from.repository !== to.repository && !cloneOf(renderer).urls.map(repositoryId).includes(to.repository);
  // A project's pin is followed when it is compiled.
  if ([...starts.base, ...starts.head].some(({ compiled }) => compiled?.cluster.pin)) {
    return isElsewhere
      ? { ...starts, head: starts.head.map((start) => ({ ...start, revision: ELSEWHERE })) }
      : undefined;
  }
  const [old, current] = [from, to].map(({ ref }) => (from.ref === to.ref ? {} : revisionAt(ref, renderer)));
  // A tag that does not exist yet is most likely about to be made from these very files.
  const isToBeTagged = current?.unavailable !== undefined && !to.ref.startsWith('refs/heads/');
  const head = isElsewhere ? ELSEWHERE : isToBeTagged ? {} : current;
  return {
    base: starts.base.map((start) => ({ ...start, revision: { commit: old?.commit } })),
    head: starts.head.map((start) => ({ ...start, revision: head })),
  };
}
