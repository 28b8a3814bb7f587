import { valueAt } from '../../base/data.js';
import { lossInPruning, prunesOnEitherSide } from '../../cluster/deletion.js';
import type { ClusterIndex, Member, Sides } from '../../cluster/index.js';
import type { RenderedKustomization } from '../../cluster/model.js';
import { nameOf, pathOf, readKustomization, TARGET_FIELDS } from '../../flux/kinds/kustomization.js';
import { describeSource, sourceSpec } from '../../flux/kinds/source.js';
import { describeObject, isFluxKustomization } from '../../kubernetes/object.js';
import { sameMeaning } from '../compare.js';
import type { Risk } from '../model.js';

// Where a Kustomization's content is unknown on either side, its objects cannot be compared. Pointing it elsewhere may
// then replace them all.

const SOURCE_KINDS = new Set(['GitRepository', 'OCIRepository', 'Bucket']);

/** Where a Kustomization gets its objects and puts them, by the name of each part. Versions are left out. */
function originOf({ definition }: RenderedKustomization, side: ClusterIndex): Record<string, unknown> {
  const { sourceRef } = readKustomization(definition);
  const source = side.named(sourceRef)?.object;
  const { repository, ref, ignore, sparseCheckout } = sourceSpec(source);
  return {
    source: source ? repository : describeSource(sourceRef),
    branch: source?.kind === 'GitRepository' && ref.startsWith('refs/heads/') ? ref : undefined,
    "source's ignore": ignore,
    "source's sparseCheckout": sparseCheckout,
    path: pathOf(definition.object),
    ...Object.fromEntries(TARGET_FIELDS.map((field) => [field, valueAt(definition.object, ['spec', field])])),
  };
}

/** For an update of a Kustomization, or of a source. */
export function sourceRisks(after: Member, sides: Sides): Risk[] {
  const { base, head } = sides;
  if (base.gaps.length + head.gaps.length === 0) return [];
  const { object } = after.rendered;
  const isSource = SOURCE_KINDS.has(object.kind);
  const reads = ({ rendered }: Member): boolean =>
    isFluxKustomization(rendered.object) &&
    describeSource(readKustomization(rendered).sourceRef) === describeObject(object);
  const users = isSource ? head.ofKind('Kustomization').filter(reads) : isFluxKustomization(object) ? [after] : [];

  return users.flatMap((user): Risk[] => {
    const [old, current] = [base, head].map((side) => side.kustomizations.get(nameOf(user.rendered.object.metadata)));
    if (!old || !current || !prunesOnEitherSide(old, sides)) return [];
    const isUnknown = [old, current].some(({ status }) => status === 'external');
    const [from, to] = [originOf(old, base), originOf(current, head)];
    const isOwnChange = (part: string): boolean => {
      const isSameSource = sameMeaning(
        ...([old, current].map(({ definition }) => readKustomization(definition).sourceRef) as [unknown, unknown]),
      );
      return isSource === (isSameSource && /source|branch/.test(part));
    };
    const parts = Object.keys(from).filter(
      (part) => isUnknown && !sameMeaning(from[part], to[part]) && isOwnChange(part),
    );
    const lost = parts.length > 0 ? lossInPruning(old.definition.object, sides) : undefined;
    if (!lost) return [];
    const subject = isSource ? `for ${describeObject(user.object)}, the` : 'its';
    return [
      {
        code: 'content-replaced',
        severity: 'danger',
        message: `${subject} ${parts.join(' and ')} ${parts.length > 1 ? 'change' : 'changes'}, and the two sides cannot be compared: Flux may prune ${lost}`,
        hint: 'Give both with --source or --fetch, or set prune: false in a change of its own, and let Flux apply that first.',
      },
    ];
  });
}
