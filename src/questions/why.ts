import { stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { describeGaps } from '../cluster/coverage.js';
import type { RenderedObject } from '../cluster/model.js';
import { stepsOf } from '../cluster/provenance.js';
import { type Diagnostic, error, errorsOf, inClusters, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { listNames, suggest } from '../diagnostics/wording.js';
import { formatSteps } from '../diff/compare.js';
import { placeOfField } from '../flux/writes.js';
import { isHelmRelease, objectKey } from '../kubernetes/object.js';
import type { Renderer } from '../render/model.js';
import { toJson } from '../yaml/json.js';
import { type ClusterView, viewOf } from './cluster-view.js';
import { parseField } from './field-name.js';
import { ObjectWrites } from './field-writes.js';
import { foldUrls } from './gaps.js';
import type { ChainLink, Place, WhyAnswer, WhyReport } from './model.js';
import { ObjectName } from './object-name.js';

/** Where an object comes from and who wrote its fields, in each of a renderer's clusters. */
export async function whyIn(renderer: Renderer, object: string, field?: string): Promise<WhyReport> {
  const name = new ObjectName(object);
  const words = field === undefined ? undefined : parseField(field);
  const answers = new Map<string, WhyAnswer & { clusters: string[] }>();
  const diagnostics = errorsOf(renderer.diagnostics);
  const absent: string[] = [];
  const [known, ambiguous, fields] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let hasCharts = false;

  for (const start of renderer.starts) {
    const view = await viewOf(await renderer.render(start), renderer);
    const found = find(name, view);
    if (found.length === 0) {
      absent.push(start.name);
      diagnostics.push(...whyUnseen(name, view));
      for (const { rendered } of answers.size === 0 ? view.members : []) {
        known.add(view.nameOf(rendered));
        hasCharts ||= isHelmRelease(rendered.object);
      }
    } else if (new Set(found.map(({ object }) => objectKey(object))).size > 1) {
      for (const candidate of distinctNames(found, view)) ambiguous.add(candidate);
    } else {
      // Several Kustomizations may apply one object, and each has an answer of its own.
      for (const rendered of found) {
        const deletedBy = deletionOf(rendered, view);
        const writes = new ObjectWrites(rendered, view, deletedBy !== undefined);
        const answer = { ...originOf(rendered, view), deletedBy, writes: writes.writes(words) };
        if (answer.writes.length === 0) for (const { steps } of writes.fields()) fields.add(formatSteps(steps));
        const { clusters } = remember(answers, toJson(answer), () => ({
          ...answer,
          clusters: [],
          chain: chainTo(rendered, view),
        }));
        if (!clusters.includes(start.name)) clusters.push(start.name);
        diagnostics.push(...inClusters([start.name], view.ownerOf(rendered)?.build?.warnings ?? []));
      }
    }
  }

  const sorted = ambiguous.size > 0 ? [] : [...answers.values()].sort((a, b) => b.clusters.length - a.clusters.length);
  const [first] = sorted;
  if (ambiguous.size > 0) {
    const hint = `Name one of: ${listNames([...ambiguous].sort(), 20)}.`;
    diagnostics.push(error('ambiguous-object', `"${object}" names more than one object`, { hint }));
  } else if (!first) {
    const charts = hasCharts ? ' If a chart makes it, add --helm.' : '';
    diagnostics.push(error('no-match', `no object matches "${object}"`, { hint: name.candidatesIn(known) + charts }));
  } else if (sorted.every(({ writes }) => writes.length === 0)) {
    diagnostics.push(
      error('no-match', `nothing sets ${field} in ${first.object}`, { hint: fieldHint(field ?? '', fields) }),
    );
  }
  return {
    answers: sorted,
    writes: sorted.flatMap(({ writes, clusters }) => writes.map((write) => ({ ...write, clusters }))),
    absent,
    diagnostics: mergeDiagnostics(diagnostics),
  };
}

/** The objects of that name, or else those that a patch deleted. */
function find(name: ObjectName, view: ClusterView): RenderedObject[] {
  const applied = name.pick(view.members.map(({ rendered }) => rendered));
  if (applied.length > 0) return applied;
  const deleted = view.cluster.kustomizations.flatMap((owner) =>
    (owner.build?.deleted() ?? []).map((object) => {
      view.adopt(object, owner);
      return object;
    }),
  );
  // An object is mostly deleted before its namespace is set.
  return name.pick(deleted, true);
}

/** Two groups may have a kind of one name. */
function distinctNames(found: readonly RenderedObject[], view: ClusterView): string[] {
  const names = found.map((rendered) => view.nameOf(rendered));
  if (new Set(names).size > 1) return names;
  return found.map(
    ({ object }, at) => `${object.kind}.${object.apiVersion.split('/')[0]}${names[at]?.slice(object.kind.length)}`,
  );
}

/** The object may be in a part of the cluster that did not render. */
function whyUnseen({ text }: ObjectName, { cluster, redactor }: ClusterView): Diagnostic[] {
  if (cluster.gaps.length === 0) return [];
  const name = text.slice(text.lastIndexOf('/') + 1);
  const faults = cluster.gaps.flatMap(({ object, faults = [] }) => {
    const owner = cluster.kustomizations.find(({ definition }) => definition === object);
    return !object || owner?.build?.objects.some((built) => built.object.metadata.name === name) ? faults : [];
  });
  const gaps = foldUrls(describeGaps(cluster).map((reason) => ({ reason }))).map(({ reason }) => reason);
  const unseen = warning('not-rendered', `"${text}" may be in a part that was not rendered`, {
    hint: `That is ${listNames(gaps, 3)}.`,
  });
  return inClusters([cluster.name], [...redactor.diagnostics(faults), unseen]);
}

function deletionOf(rendered: RenderedObject, { around }: ClusterView): Place | undefined {
  const [step] = stepsOf(rendered, around, ({ node }) => node === undefined);
  return step && { file: step.file, line: step.line, revision: step.revision };
}

function originOf(rendered: RenderedObject, view: ClusterView): Pick<WhyAnswer, 'object' | 'release' | 'template'> {
  const { release, template } = rendered;
  return { object: view.nameOf(rendered), release: release && view.nameOf(release), template };
}

function chainTo(rendered: RenderedObject, view: ClusterView): ChainLink[] {
  const place = (of: RenderedObject, ...path: string[]): Place => {
    const { file, line, revision } = placeOfField(of, path, view.around);
    return { file, line, revision };
  };
  const own =
    (rendered.release ?? rendered.madeBy) ? [] : stepsOf(rendered, view.around, ({ kind }) => kind === 'listed');
  // Flux makes up a kustomization for a folder that has none, and that has no line to show.
  const links: ChainLink[] = own
    .reverse()
    .flatMap(({ file, line, revision }) => (line ? { role: 'lists', file, line, revision } : []));
  if (!rendered.release && !rendered.madeBy) {
    const [start] = stepsOf(rendered, view.around, ({ previous }) => previous === undefined);
    const { file, line, revision } = start ?? place(rendered);
    links.push({ role: 'defines', object: view.nameOf(rendered), file, line, revision });
  }
  const seen = new Set([rendered]);
  for (let current = rendered; ; ) {
    const maker = current.release ?? current.madeBy;
    const parent = maker ?? view.ownerOf(current)?.definition;
    if (!parent || seen.has(parent)) return links;
    seen.add(parent);
    const path = maker ? undefined : (stringAt(view.redactor.object(parent), ['spec', 'path']) ?? '.');
    const at = maker ? place(parent, 'spec') : place(parent, 'spec', 'path');
    links.unshift({ role: maker ? 'makes' : 'applies', object: view.nameOf(parent), path, ...at });
    current = parent;
  }
}

/** Suggests among the fields that are as deep as the one that was asked for. */
function fieldHint(field: string, fields: ReadonlySet<string>): string {
  const parents = [...field.matchAll(/[.[]/g)].map(({ index }) => field.slice(0, index)).reverse();
  const parent =
    parents.find((path) => [...fields].some((known) => known.startsWith(`${path}.`) || known.startsWith(`${path}[`))) ??
    '';
  const next = [...fields].flatMap((known) =>
    known.startsWith(parent) ? (/^\.?(?:\[[^\]]*\]|[^.[]+)/.exec(known.slice(parent.length))?.[0] ?? []) : [],
  );
  const asked = /^\.?(?:\[[^\]]*\]|[^.[]+)/.exec(field.slice(parent.length))?.[0] ?? field;
  const bare = (step: string): string => step.replace(/^\./, '');
  return suggest(bare(asked), new Set(next.map(bare)), parent ? `fields of ${parent}` : 'fields');
}
