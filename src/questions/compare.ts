import { isDeepStrictEqual } from 'node:util';
import { withValueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { ClusterIndex, Member, Sides } from '../cluster/index.js';
import { errorsOf, inClusters, mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { compareValues, type Difference, withDataMerged } from '../diff/compare.js';
import { fieldChanges } from '../diff/fields.js';
import type { Change, VersionChange } from '../diff/model.js';
import { versionChanges } from '../diff/risks/versions.js';
import { selectionOf } from '../diff/selection.js';
import { conceal, indexSides } from '../diff/tokens.js';
import { coverageOf } from '../diff/unseen.js';
import { nameOf } from '../flux/kinds/kustomization.js';
import { isFluxKustomization, type KubeObject } from '../kubernetes/object.js';
import { withoutNameHash } from '../kustomize/name-hash.js';
import type { ObjectFilter } from '../render/filter.js';
import type { Renderer, RenderOptions } from '../render/model.js';
import { openRenderer } from '../render/renderer.js';
import type { Workspace } from '../workspace/workspace.js';
import { startNamed } from './cluster-view.js';
import { type Pair, summarise } from './compare-summary.js';
import type { CompareReport } from './model.js';

export interface CompareSettings {
  /** Only these objects. */
  readonly objects?: ObjectFilter;
  /** Variables and objects (`KIND/NAMESPACE/NAME`) that are meant to differ. They are shown, but not counted. */
  readonly allow?: readonly string[];
}

/** What differs between two clusters. Of a project, only those two are compiled. */
export async function compareClusters(
  workspace: Workspace,
  from: string,
  to: string,
  options: RenderOptions & CompareSettings,
): Promise<CompareReport> {
  return compareIn(await openRenderer(workspace, { ...options, filter: { clusters: [from, to] } }), from, to, options);
}

/** The same for two clusters of a renderer that is open already. */
export async function compareIn(
  renderer: Renderer,
  from: string,
  to: string,
  settings: CompareSettings = {},
): Promise<CompareReport> {
  const [before, after] = [
    await renderer.render(startNamed(renderer, from)),
    await renderer.render(startNamed(renderer, to)),
  ];
  const sides = indexSides([before], [after]);
  const { pairs, onlyInFrom, onlyInTo } = match(sides);
  const selection = selectionOf(settings.objects);
  const identify = (action: Change['action'], { object, owner, rendered }: Member): Change => {
    const { apiVersion, kind, metadata } = object;
    const identity = { action, apiVersion, kind, namespace: metadata.namespace ?? '', name: metadata.name };
    return {
      ...identity,
      clusters: [to],
      risks: [],
      kustomization: owner && nameOf(owner),
      file: rendered.source.file,
      fields: [],
      images: [],
    };
  };
  const creation = (member: Member): Change => ({
    ...identify('create', member),
    object: withDataMerged(member.object),
  });

  const found = new Map<Change, Pair | Member>();
  for (const member of onlyInFrom) found.set(identify('delete', member), member);
  for (const pair of pairs.filter(({ differences }) => differences.length > 0)) {
    const fields = fieldChanges(...pair.objects);
    if (pair.from.key === pair.to.key)
      found.set({ ...identify('update', pair.to), fields, images: pair.versions }, pair);
    else {
      found.set(identify('delete', pair.from), pair);
      const replaces = pair.from.object.metadata.name;
      found.set(
        { ...creation(pair.to), replaces, fields: fields.filter(({ path }) => path !== 'metadata.name') },
        pair,
      );
    }
  }
  for (const member of onlyInTo) found.set(creation(member), member);

  const all = [...found.keys()];
  const changes = (selection?.narrow(all, sides) as Change[] | undefined) ?? all;
  const kept = new Set(changes.map((change) => found.get(change)));
  const summary = summarise(
    {
      sides,
      names: [from, to],
      equal: pairs.filter(({ differences }) => differences.length === 0).length,
      pairs: pairs.filter((pair) => kept.has(pair)),
      onlyInFrom: onlyInFrom.filter((member) => kept.has(member)),
      onlyInTo: onlyInTo.filter((member) => kept.has(member)),
    },
    new Set(settings.allow),
  );
  // Warnings say what was not seen, which the summary does too.
  const errors = [before, after].flatMap(({ name, diagnostics }) => inClusters([name], errorsOf(diagnostics)));
  const diagnostics = mergeDiagnostics([...errors, ...(selection?.faults(errors) ?? [])]);
  return { from, to, ...conceal({ summary, changes }), diagnostics };
}

/** Pairs the objects of the two clusters. One that lies where the other cluster did not render is left out. */
function match(sides: Sides): { pairs: Pair[]; onlyInFrom: Member[]; onlyInTo: Member[] } {
  const { base, head } = sides;
  const pairs: Pair[] = [];
  const unpaired = (side: ClusterIndex, other: ClusterIndex, isOwn: (member: Member) => boolean): Member[] =>
    [...side.objects].flatMap(([key, [member]]) => (member && !other.objects.has(key) && isOwn(member) ? member : []));
  for (const [key, [from]] of base.objects) {
    const others = head.objects.get(key) ?? [];
    const to = others.find(({ applier }) => applier === from?.applier) ?? others[0];
    if (from && to) pairs.push(pairOf(from, to, sides));
  }
  const gone = unpaired(base, head, coverageOf({ base: head, head: base }).isNew);
  const come = unpaired(head, base, coverageOf(sides).isNew);

  const twins = new Map<string, Member[][]>();
  for (const [side, members] of [gone, come].entries()) {
    for (const member of members) remember(twins, writtenName(member), () => [[], []])[side]?.push(member);
  }
  const paired = new Set<Member>();
  for (const [[from, secondFrom] = [], [to, secondTo] = []] of twins.values()) {
    if (!from || !to || secondFrom || secondTo) continue;
    pairs.push(pairOf(from, to, sides));
    paired.add(from).add(to);
  }
  const alone = (members: Member[]): Member[] => members.filter((member) => !paired.has(member));
  return { pairs, onlyInFrom: alone(gone), onlyInTo: alone(come) };
}

/** The name before variables and the hash of a generator, by which one object has two names in two clusters. */
function writtenName({ rendered: { object, substitution } }: Member): string {
  const { kind, metadata } = substitution?.before ?? object;
  return `${kind}/${metadata.namespace}/${withoutNameHash(String(metadata.name))}`;
}

function pairOf(from: Member, to: Member, sides: Sides): Pair {
  const isSame = isDeepStrictEqual(from.rendered.object, to.rendered.object);
  if (isSame) return { from, to, objects: [from.rendered.object, to.rendered.object], differences: [], versions: [] };
  const objects = [comparable(from, sides), comparable(to, sides)] as const;
  const differences: Difference[] = compareValues(...objects);
  const versions: VersionChange[] = differences.length > 0 ? versionChanges(from.object, to.object, sides).images : [];
  return { from, to, objects, differences, versions };
}

/** Each cluster has folders of its own. Where both were rendered, what they hold is compared in place of their paths. */
function comparable({ object }: Member, { base, head }: Sides): KubeObject {
  const isRendered = ({ kustomizations }: ClusterIndex): boolean =>
    kustomizations.get(nameOf(object.metadata))?.status === 'rendered';
  if (!isFluxKustomization(object) || !isRendered(base) || !isRendered(head)) return withDataMerged(object);
  return withValueAt(object, ['spec', 'path'], undefined);
}
