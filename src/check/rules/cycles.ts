import { type DataPath, valueAt } from '../../yaml/data.js';
import type { Reporter } from '../findings.js';
import { kustomizationName, type Member } from '../inventory.js';
import { KUSTOMIZATION } from '../links.js';
import type { FluxObjects } from './references.js';

/** `from` is not ready until `to` is. */
interface Wait {
  readonly from: Member;
  readonly to: Member;
  /** The `dependsOn` entry; none where `from` applies `to` and has `wait: true`. */
  readonly path?: DataPath;
}

export function waitsForChildren({ rendered }: Member): boolean {
  return valueAt(rendered.object.spec, ['wait']) === true;
}

/** Kustomizations or HelmReleases that wait for each other, through `dependsOn` or a parent's `wait`. */
export function checkCycles(objects: FluxObjects, report: Reporter): void {
  const waits = waitsOf(objects);
  const finished = new Set<Member>();
  // A stack in place of recursion, since a chain may be as long as the cluster is large.
  const trail: { readonly member: Member; next: number }[] = [];
  const depths = new Map<Member, number>();
  const enter = (member: Member): void => {
    if (!finished.has(member) && waits.has(member)) depths.set(member, trail.push({ member, next: 0 }) - 1);
  };
  for (const start of waits.keys()) {
    enter(start);
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const wait = waits.get(step.member)?.[step.next++];
      const depth = wait && !finished.has(wait.to) ? depths.get(wait.to) : undefined;
      if (!wait) {
        finished.add(step.member);
        trail.pop();
      } else if (depth === undefined) enter(wait.to);
      else
        reportCycle(
          trail.slice(depth).flatMap(({ member, next }) => waits.get(member)?.[next - 1] ?? []),
          report,
        );
    }
  }
}

function waitsOf(objects: FluxObjects): Map<Member, Wait[]> {
  const waits = new Map<Member, Wait[]>();
  const add = (wait: Wait): void => {
    const known = waits.get(wait.from);
    if (known) known.push(wait);
    else waits.set(wait.from, [wait]);
  };
  for (const member of objects.values()) {
    const dependencies = member.facts.links?.dependencies ?? [];
    for (const { key, path } of dependencies) {
      const to = objects.get(key);
      if (to) add({ from: member, to, path });
    }
    if (dependencies.length === 0 && member.facts.type.key !== KUSTOMIZATION) continue;
    const parent = member.owner && objects.get(`${KUSTOMIZATION}/${kustomizationName(member.owner)}`);
    if (parent && parent !== member && waitsForChildren(parent)) add({ from: parent, to: member });
  }
  return waits;
}

function reportCycle(cycle: readonly Wait[], report: Reporter): void {
  const nameOf = ({ from }: Wait): string => String(from.rendered.object.metadata.name);
  // It starts at the same entry whichever way it was met, so that all clusters report it alike.
  const [head] = cycle.filter(({ path }) => path).sort((left, right) => (nameOf(left) < nameOf(right) ? -1 : 1));
  if (!head?.path) return;
  const start = cycle.indexOf(head);
  const names = [...cycle.slice(start), ...cycle.slice(0, start), head].map(nameOf);
  const parent = cycle.find(({ path }) => !path);
  const cause = parent ? `${nameOf(parent)} has "wait: true", so it waits for what it applies. ` : '';
  report({
    severity: 'error',
    code: 'dependency-cycle',
    at: head.from.rendered,
    path: head.path,
    problem: `dependency cycle: ${names.join(' -> ')}`,
    hint: `${cause}Each would wait for the next for ever. Remove one of these dependencies.`,
  });
}
