import { compareText } from '../base/compare-text.js';
import { groupBy, groupsByKey } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import { count, listNames } from '../diagnostics/wording.js';
import { type Pull, pullsOf } from '../images/pulls.js';
import type { Workloads } from '../images/running.js';
import { type Finding, verifyPull } from '../images/verify.js';
import { createLookup, type LookupOptions } from '../images/versions/lookup.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import type { RenderOptions } from '../render/model.js';
import { openOnDemand } from '../render/renderer.js';
import { compileStarts } from '../render/starts.js';
import { withSettings } from '../render/with-settings.js';
import type { Workspace } from '../workspace/workspace.js';
import { Allowances, unusedAllowance } from './allow.js';
import { objectName } from './format/present.js';
import { summarise } from './group.js';
import type { Change, DiffReport, Risk, UnseenFile } from './model.js';

export interface VerifyOptions extends RenderOptions, LookupOptions {
  readonly allow?: readonly string[];
}

/** An image, chart or artifact that a change brings, and what its registry says of it. */
export interface VerifiedImage {
  readonly type: Pull['kind'];
  readonly image: string;
  readonly status: Finding['status'];
  readonly platforms?: readonly string[];
  /** The version that a range comes to. */
  readonly resolved?: string;
  readonly clusters: readonly string[];
}

/** A pull that one change brings to one cluster. */
interface Arrival {
  readonly cluster: string;
  readonly change: Change;
  readonly pull: Pull;
  readonly previous?: Pull;
}

type Judged = Arrival & { readonly finding: Finding };

/** Asks the registries for all that the changes of `report` bring. What is missing is a danger of its change. */
export async function verifyImages(
  report: DiffReport,
  sides: { readonly base: Workspace; readonly head: Workspace },
  options: VerifyOptions,
): Promise<DiffReport & { readonly verified: readonly VerifiedImage[] }> {
  const arrivals = await arrivalsOf(report, sides, await withSettings(sides.head, options));
  const insecure = arrivals.flatMap(({ pull: { target } }) =>
    target?.isInsecure && target.origin.type === 'registry' ? target.origin.repository.host : [],
  );
  const lookup = createLookup({ ...options, insecureHosts: [...(options.insecureHosts ?? []), ...insecure] });
  const judged = await Promise.all(
    arrivals.map(async (arrival) => ({
      ...arrival,
      finding: await verifyPull(arrival.pull, arrival.previous, lookup),
    })),
  );

  const byChange = new Map<Change, Judged[]>();
  for (const one of judged) remember(byChange, one.change, () => []).push(one);
  const allowances = new Allowances(options.allow);
  const changes = report.changes.map((change) => {
    const risks = risksOf(change, byChange.get(change) ?? []).map(
      (risk): Risk =>
        risk.severity === 'danger' && allowances.accepts(objectName(change), [change.file])
          ? { ...risk, accepted: true }
          : risk,
    );
    return { ...change, risks: [...risks, ...change.risks] };
  });
  const { dangers, warnings } = summarise(changes, report.summary);
  const unseen = [...report.summary.unseen, ...unseenOf(judged, allowances)];
  const used = (options.allow ?? []).filter((text) => !allowances.unmatched.includes(text)).map(unusedAllowance);
  return {
    summary: { ...report.summary, unseen, dangers, warnings },
    changes: dangersFirst(changes),
    diagnostics: report.diagnostics.filter(({ message }) => !used.some((unused) => unused.message === message)),
    verified: verifiedOf(judged),
  };
}

/** A report holds only the fields that differ, and a pull may rest on other objects, so the clusters are rendered. */
async function arrivalsOf(
  { changes }: DiffReport,
  sides: { readonly base: Workspace; readonly head: Workspace },
  options: RenderOptions,
): Promise<Arrival[]> {
  const byCluster = new Map<string, Map<string, Change>>();
  for (const change of changes.filter(({ action, notApplied }) => action !== 'delete' && !notApplied)) {
    for (const cluster of change.clusters)
      remember(byCluster, cluster, () => new Map()).set(objectName(change), change);
  }
  if (byCluster.size === 0) return [];
  const [base, head] = [await pullsIn(sides.base, options), await pullsIn(sides.head, options)];
  const arrivals: Arrival[] = [];
  for (const [cluster, changed] of byCluster) {
    const before = groupsByKey(await base(cluster), ownerOf);
    for (const pull of await head(cluster)) {
      const old = before.get(ownerOf(pull)) ?? [];
      const change = pull.sources.map(({ object }) => changeOf(object, changed)).find(Boolean);
      if (!change || old.some((other) => askedFor(other) === askedFor(pull))) continue;
      arrivals.push({ cluster, change, pull, previous: old.find(({ slot }) => slot === pull.slot) });
    }
  }
  return arrivals;
}

async function pullsIn(workspace: Workspace, options: RenderOptions): Promise<(cluster: string) => Promise<Pull[]>> {
  // The report names the clusters. A filter that picks a new one would match nothing in the base.
  const side = await openOnDemand(workspace, { ...options, filter: undefined });
  const known: Workloads = new WeakMap();
  return async (cluster) => {
    const { starts = [] } = compileStarts(
      side,
      side.starts.filter(({ name }) => name === cluster),
    );
    const pulls: Pull[][] = [];
    for (const start of starts) pulls.push(pullsOf(await side.render(start), known));
    return pulls.flat();
  };
}

const ownerOf = ({ workload }: Pull): string => describeObject(workload.rendered.object);
const askedFor = ({ image, target }: Pull): string => JSON.stringify([image, target?.origin, target?.range]);

/** A report leaves out the namespace that kustomize put on a kind that has none. */
function changeOf(
  { kind, metadata: { namespace = '', name } }: KubeObject,
  changed: ReadonlyMap<string, Change>,
): Change | undefined {
  return changed.get(objectName({ kind, namespace, name })) ?? changed.get(objectName({ kind, namespace: '', name }));
}

function risksOf(change: Change, judged: readonly Judged[]): Risk[] {
  const all = judged.flatMap((one) => risksIn(one).map((risk) => ({ risk, cluster: one.cluster })));
  return groupBy(all, ({ risk }) => risk.message).map((group) => {
    const [{ risk }] = group;
    const clusters = new Set(group.map(({ cluster }) => cluster));
    return clusters.size < change.clusters.length
      ? { ...risk, message: `in ${listNames(clusters, 3)}, ${risk.message}` }
      : risk;
  });
}

function risksIn({ pull, previous, finding }: Judged): Risk[] {
  if (finding.status === 'unseen') return [];
  if (finding.status === 'missing') {
    const hint = 'Correct the name or the version, or publish it before this merges.';
    return [{ code: 'image-missing', severity: 'danger', message: finding.reason, hint }];
  }
  const risks: Risk[] = [];
  if (finding.lostPlatforms?.length) {
    const message = `the image ${pull.image} is not built for ${listNames(finding.lostPlatforms)}, as ${previous?.image} was`;
    risks.push({
      code: 'platform-dropped',
      severity: 'warning',
      message,
      hint: 'Check that no node that runs it needs one of them.',
    });
  }
  if (finding.hasOtherTag) {
    const message = `the digest of ${pull.image} is not that of its tag, and the digest decides what runs`;
    risks.push({
      code: 'digest-mismatch',
      severity: 'warning',
      message,
      hint: 'Run "fleetwright images update --refresh", or correct the tag.',
    });
  }
  return risks;
}

/** The changes to one object stay neighbours. */
function dangersFirst(changes: readonly Change[]): Change[] {
  const rank = (group: readonly Change[]): number =>
    Math.min(2, ...group.flatMap(({ risks }) => risks.map(({ severity }) => Number(severity !== 'danger'))));
  return groupBy(changes, objectName)
    .sort((left, right) => rank(left) - rank(right))
    .flat();
}

const clustersOf = (group: readonly { cluster: string }[]): string[] =>
  [...new Set(group.map(({ cluster }) => cluster))].sort();

function unseenOf(judged: readonly Judged[], allowances: Allowances): UnseenFile[] {
  const gaps = judged.flatMap(({ cluster, change, finding }) =>
    finding.status === 'unseen'
      ? [{ cluster, file: change.file, isAccepted: allowances.accepts(objectName(change), [change.file]), ...finding }]
      : [],
  );
  return groupBy(gaps, ({ file, isAccepted }) => `${file} ${isAccepted}`).map((group) => {
    const [{ file, reason, remedy, isAccepted }] = group;
    const others = new Set(group.map((gap) => gap.reason)).size - 1;
    const more = others > 0 ? ` (and ${count(others, 'other image')})` : '';
    return { file, reason: reason + more, clusters: clustersOf(group), remedy, ...(isAccepted && { accepted: true }) };
  });
}

function verifiedOf(judged: readonly Judged[]): VerifiedImage[] {
  const rank = ({ status }: VerifiedImage): number => ['missing', 'unseen', 'found'].indexOf(status);
  return groupBy(judged, ({ pull, finding }) => `${finding.status} ${askedFor(pull)}`)
    .map((group): VerifiedImage => {
      const [{ pull, finding }] = group;
      const details = finding.status === 'found' && { platforms: finding.platforms, resolved: finding.resolved };
      return { type: pull.kind, image: pull.image, status: finding.status, ...details, clusters: clustersOf(group) };
    })
    .sort((left, right) => rank(left) - rank(right) || compareText(left.image, right.image));
}
