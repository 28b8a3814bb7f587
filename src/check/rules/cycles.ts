import { compareText } from '../../base/compare-text.js';
import type { DataPath } from '../../base/data.js';
import { depthFirst } from '../../base/depth-first.js';
import { remember } from '../../base/remember.js';
import { specOf } from '../fields.js';
import type { Inventory, Member } from '../inventory.js';
import { KUSTOMIZATION, keyOfKustomization } from '../links.js';
import type { ClusterRule, Reporter } from '../rule.js';

/** `from` is not ready until `to` is. */
interface Wait {
  readonly from: Member;
  readonly to: Member;
  /** The `dependsOn` entry; none where `from` applies `to` and has `wait: true`. */
  readonly path?: DataPath;
}

export function waitsForChildren({ rendered }: Member): boolean {
  return specOf(rendered).wait === true;
}

/** Kustomizations or HelmReleases that wait for each other, through `dependsOn` or a parent's `wait`. */
export const cycles: ClusterRule = { code: 'dependency-cycle', severity: 'error', scope: 'cluster', run: checkCycles };

function checkCycles({ members, fluxObjects }: Inventory, report: Reporter): void {
  // The compiler has refused any cycle that is all of its own Kustomizations.
  if (!members.some((member) => !member.isCompiled && mayWait(member))) return;
  const waits = waitsOf(fluxObjects);
  for (const cycle of depthFirst(waits.keys(), (member) => waits.get(member) ?? []).cycles) reportCycle(cycle, report);
}

function mayWait({ facts: { links, type } }: Member): boolean {
  return links !== undefined && (links.dependencies.length > 0 || type.key === KUSTOMIZATION);
}

function waitsOf(objects: Inventory['fluxObjects']): Map<Member, Wait[]> {
  const waits = new Map<Member, Wait[]>();
  const add = (wait: Wait): void => void remember(waits, wait.from, () => []).push(wait);
  for (const member of objects.values()) {
    if (!mayWait(member)) continue;
    for (const { key, path } of member.facts.links?.dependencies ?? []) {
      const to = objects.get(key);
      if (to) add({ from: member, to, path });
    }
    const parent = member.owner && objects.get(keyOfKustomization(member.owner));
    if (parent && parent !== member && waitsForChildren(parent)) add({ from: parent, to: member });
  }
  return waits;
}

function reportCycle(cycle: readonly Wait[], report: Reporter): void {
  const waiterOf = ({ from }: Wait): string => String(from.rendered.object.metadata.name);
  // It starts at the same entry whichever way it was met, so that all clusters report it alike.
  const [head] = cycle.filter(({ path }) => path).sort((left, right) => compareText(waiterOf(left), waiterOf(right)));
  if (!head?.path) return;
  const start = cycle.indexOf(head);
  const names = [...cycle.slice(start), ...cycle.slice(0, start), head].map(waiterOf);
  const parent = cycle.find(({ path }) => !path);
  const cause = parent ? `${waiterOf(parent)} has "wait: true", so it waits for what it applies. ` : '';
  report({
    at: head.from.rendered,
    path: head.path,
    problem: `dependency cycle: ${names.join(' -> ')}`,
    hint: `${cause}Each would wait for the next for ever. Remove one of these dependencies.`,
  });
}
