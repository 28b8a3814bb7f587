// What a view does not cover, laid out for the page.

import { groupBy } from '../base/group-by.js';
import { allObjects, type Gap, type RenderedKustomization } from '../cluster/model.js';
import { maskObject, Redactor } from '../cluster/redact.js';
import { errorsOf, hasErrors, placeText } from '../diagnostics/diagnostic.js';
import { describeObject, isHelmRelease, objectKey } from '../kubernetes/object.js';
import type { RenderedCluster } from '../render/model.js';
import type { CellGap, UnseenPart } from './api.js';

const nounOf = (subject: string): string => /^\w+(?=\/)/.exec(subject)?.[0] ?? 'cluster';

function grouped(parts: readonly (Omit<UnseenPart, 'subjects' | 'noun'> & { subject: string })[]): UnseenPart[] {
  return groupBy(parts, ({ subject, reason }) => `${nounOf(subject)} ${reason}`).map((group) => {
    const { subject, ...first } = group[0];
    return { ...first, noun: nounOf(subject), subjects: [...new Set(group.map((part) => part.subject))] };
  });
}

/** For a part that failed, the reason is its first error. */
function reasonOf({ reason, faults = [] }: Gap, redactor: Redactor): string {
  const [fault] = redactor.diagnostics(errorsOf(faults));
  if (!fault) return redactor.text(reason);
  return `${redactor.text(reason)}: ${fault.message}${fault.file ? ` (${placeText(fault)})` : ''}`;
}

const isFault = ({ faults = [] }: Gap): boolean => hasErrors(faults);

export function gapsOf(cluster: RenderedCluster): UnseenPart[] {
  const redactor = new Redactor([cluster]);
  return grouped(
    cluster.gaps.map((gap) => ({
      subject: gap.object ? describeObject(redactor.object(gap.object)) : cluster.name,
      reason: reasonOf(gap, redactor),
      ...(isFault(gap) ? { isFault: true } : { remedy: gap.remedy }),
    })),
  );
}

/** For the sentences of `describeGaps`, which a check or a comparison gives. */
export function describedGaps(sentences: readonly string[]): UnseenPart[] {
  return grouped(
    sentences.map((sentence) => {
      const [subject = '', ...reason] = sentence.split(': ');
      return { subject, reason: reason.join(': ') };
    }),
  );
}

/** Without `--helm` a chart is no gap, but whoever looks for a Deployment must learn why it is not there. */
export function chartsOf(clusters: readonly RenderedCluster[]): UnseenPart[] {
  const releases = clusters.flatMap(allObjects).filter(({ object }) => isHelmRelease(object));
  if (releases.length === 0) return [];
  const subjects = [...new Set(releases.map((release) => describeObject(maskObject(release))))];
  const remedy = 'Start "fleetwright ui" with --helm.';
  return [{ subjects, noun: 'chart', reason: 'the objects that its chart makes were not rendered', remedy }];
}

/** The Kustomizations that lack objects, be it their own or those that one of their objects makes. */
export function kustomizationGaps(cluster: RenderedCluster): Map<RenderedKustomization, CellGap> {
  const found = new Map<RenderedKustomization, CellGap>();
  if (cluster.gaps.length === 0) return found;
  const redactor = new Redactor([cluster]);
  const owners = new Map(
    cluster.kustomizations.flatMap((each) => each.objects.map(({ object }) => [objectKey(object), each])),
  );
  for (const each of cluster.kustomizations) owners.set(objectKey(each.definition.object), each);
  for (const gap of cluster.gaps) {
    const owner = gap.object && owners.get(objectKey(gap.object.object));
    if (!gap.object || !owner || (found.has(owner) && !isFault(gap))) continue;
    const isOwn = objectKey(gap.object.object) === objectKey(owner.definition.object);
    const subject = isOwn ? '' : `${describeObject(redactor.object(gap.object))}: `;
    const kind =
      owner.status === 'failed' || isFault(gap) ? 'failed' : owner.status === 'rendered' ? 'partial' : 'unseen';
    found.set(owner, { kind, reason: subject + reasonOf(gap, redactor) });
  }
  return found;
}
