// A report laid out for people, in plain text that each format then escapes and decorates. It also runs in a browser.

import { groupBy } from '../../base/group-by.js';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { count, formatNumber, listNames } from '../../diagnostics/wording.js';
import { planTotals } from '../../terraform/format.js';
import { emitYaml } from '../../yaml/emit.js';
import type { Change, ClusterPlanSummary, DiffReport, FieldChange, Risk, UnseenFile } from '../model.js';

export interface Line {
  /** `~` is a value that changes, and `@` says something about the lines around it. */
  readonly sign: '+' | '-' | '~' | ' ' | '@';
  readonly text: string;
}

/** All that happens to one object, over the whole fleet. */
export interface Section {
  readonly action: Change['action'];
  /** As in `Deployment/shop/web`. */
  readonly object: string;
  readonly file: string;
  readonly clusters: readonly string[];
  readonly severity?: Risk['severity'];
  readonly lines: readonly Line[];
}

export interface RiskGroup extends Risk {
  readonly objects: readonly string[];
  readonly clusters: readonly string[];
}

export interface Layout {
  readonly plans?: readonly ClusterPlanSummary[];
  /** Leave nothing out: every line of a long value, every variant and every cluster's name. */
  readonly full?: boolean;
}

const VERSIONED = { image: 'Image', chart: 'Chart', artifact: 'Artifact' };
const DIGEST_TAIL = /(?<=sha\d+:[0-9a-f]{8})[0-9a-f]+/g;
const MAX_VALUE_LINES = 24;
const MAX_VARIANT_LINES = 24;
const MAX_LISTED = 5;
const MAX_INLINE_WIDTH = 48;

export function objectName({ kind, namespace, name }: Pick<Change, 'kind' | 'namespace' | 'name'>): string {
  return [kind, namespace, name].filter(Boolean).join('/');
}

export function shortDigests(text: string): string {
  return text.replace(DIGEST_TAIL, '');
}

export function clusterList(clusters: readonly string[], { full }: Layout = {}): string {
  if (clusters.length <= MAX_LISTED) return clusters.join(', ');
  return `${count(clusters.length, 'cluster')} (${listNames(clusters, full ? clusters.length : 3)})`;
}

const clustersOf = (items: readonly { readonly clusters: readonly string[] }[]): string[] =>
  [...new Set(items.flatMap(({ clusters }) => clusters))].sort();

/** The lines that lead a report: clusters, objects, images and risks. */
export function summaryLines({ summary, changes, diagnostics }: DiffReport, layout: Layout = {}): string[] {
  const { reached, added, removed, incomplete, created, updated, deleted, leftBehind, unseen, notCompared } = summary;
  const planned = (layout.plans ?? []).flatMap((plan) => plan.summary.changes).filter(({ allowed }) => !allowed);
  const dangers = summary.dangers + planned.filter(({ risk }) => risk === 'danger').length;
  const warnings = summary.warnings + planned.filter(({ risk }) => risk === 'warning').length;
  const listed = (label: string, clusters: readonly string[]): string[] =>
    clusters.length > 0 ? [`${label}: ${clusterList(clusters, layout)}`] : [];
  const scope = [...listed('Added', added), ...listed('Removed', removed), ...listed('Not fully compared', incomplete)];
  if (unseen.length > 0)
    scope.push(`Unseen: ${count(unseen.length, 'changed file')} may feed what could not be rendered`);
  if (notCompared.length > 0)
    scope.push(
      `Not compared: ${listNames(
        notCompared.map(({ what }) => what),
        layout.full ? notCompared.length : 3,
      )}`,
    );
  const accepted = riskGroups({ changes })
    .filter((risk) => risk.accepted)
    .flatMap(({ objects }) => objects).length;
  const counts = `${count(dangers, 'danger')}, ${count(warnings, 'warning')}${accepted > 0 ? `, ${accepted} accepted` : ''}`;
  const isPartial = unseen.length + incomplete.length > 0;
  const risks =
    dangers + warnings + accepted > 0 ? counts : isPartial ? 'unknown for what is unseen, and 0 in the rest' : 'none';
  if (hasErrors(diagnostics)) scope.unshift('This report is incomplete: see the errors.');
  if (changes.length === 0) return scope.length > 0 ? scope : [`No changes in ${count(summary.clusters, 'cluster')}.`];

  const left = leftBehind > 0 ? `, ${formatNumber(leftBehind)} left behind` : '';
  const images = summary.images.map(({ type, name, before, after, clusters }) => {
    const swap = type !== 'image' ? `${name} ${before} → ${after}` : `${before} → ${after.replace(`${name}:`, '')}`;
    return `${VERSIONED[type]}: ${shortDigests(swap)} (${count(clusters.length, 'cluster')})`;
  });
  return [
    `Clusters: ${formatNumber(reached.length)} of ${formatNumber(summary.clusters)} reached`,
    ...scope,
    `Objects: ${formatNumber(created)} created, ${formatNumber(updated)} updated, ${formatNumber(deleted)} deleted${left}`,
    ...(layout.full || images.length <= MAX_LISTED + 1
      ? images
      : [...images.slice(0, MAX_LISTED), `and ${count(images.length - MAX_LISTED, 'more image or chart change')}`]),
    `Risks: ${risks}`,
  ];
}

export function planLine({ cluster, summary }: ClusterPlanSummary): string {
  return `Terraform, ${cluster}: ${planTotals(summary)}`;
}

/** Each reason once, with the objects and clusters that it applies to. Dangers come first. */
export function riskGroups({ changes }: Pick<DiffReport, 'changes'>, { full }: Layout = {}): RiskGroup[] {
  const found = changes.flatMap((change) =>
    change.risks.map((risk) => ({ ...risk, object: objectName(change), clusters: change.clusters })),
  );
  // One edit can be the same risk in many wordings, as when each cluster goes down from another version.
  const perObject = groupBy(
    found,
    ({ object, code, severity, accepted }) => `${severity} ${accepted} ${code} ${object}`,
  ).flatMap((risks) => {
    const wordings = groupBy(risks, ({ message }) => message);
    if (full || wordings.length <= 2) return risks;
    const message = `${risks[0].message} (and ${count(wordings.length - 1, 'like case')})`;
    return [{ ...risks[0], message, clusters: clustersOf(risks) }];
  });
  const groups = groupBy(perObject, ({ severity, accepted, message }) => `${severity} ${accepted} ${message}`).map(
    (risks): RiskGroup => {
      const { object: _, ...risk } = risks[0];
      return { ...risk, objects: [...new Set(risks.map(({ object }) => object))], clusters: clustersOf(risks) };
    },
  );
  return groups.sort((left, right) => Number(right.severity === 'danger') - Number(left.severity === 'danger'));
}

export interface UnseenGroup extends Omit<UnseenFile, 'file'> {
  readonly files: readonly string[];
}

/** Each reason once, with the files that are unseen for it. */
export function unseenGroups({ summary }: Pick<DiffReport, 'summary'>): UnseenGroup[] {
  return groupBy(summary.unseen, ({ reason, accepted }) => `${accepted} ${reason}`).map((group) => {
    const { file: _, ...first } = group[0];
    return { ...first, files: group.map(({ file }) => file), clusters: clustersOf(group) };
  });
}

/** A risk or a group of unseen files, in the one shape in which a report's text lists both. */
export interface Notice extends Pick<RiskGroup, 'clusters' | 'message' | 'hint' | 'accepted'> {
  readonly kind: Risk['severity'] | 'unseen file';
  readonly code?: Risk['code'];
  /** Its objects or files, as a list in words. */
  readonly names: string;
}

/** The unseen files, then the dangers, then the warnings. */
export function notices(report: DiffReport, layout: Layout): Notice[] {
  const listed = (names: readonly string[]): string => listNames(names, layout.full ? names.length : MAX_LISTED);
  return [
    ...unseenGroups(report).map(
      (group): Notice => ({
        ...group,
        kind: 'unseen file',
        names: listed(group.files),
        message: group.reason,
        hint: group.remedy,
      }),
    ),
    ...riskGroups(report, layout).map((risk) => ({ ...risk, kind: risk.severity, names: listed(risk.objects) })),
  ];
}

export function sections({ changes }: Pick<DiffReport, 'changes'>, layout: Layout = {}): Section[] {
  return groupBy(changes, (change) => `${change.action} ${objectName(change)}`).map((group) => {
    const [first] = group;
    const risks = group.flatMap((change) => change.risks);
    const severity = (risks.find((risk) => risk.severity === 'danger') ?? risks[0])?.severity;
    const variants = group.map((change) => ({ ...change, remarks: remarksOn(change) }));
    const lines = first.object && !first.replaces ? creationLines(first, layout) : variantLines(variants, layout);
    return {
      action: first.action,
      object: objectName(first),
      file: first.file,
      clusters: clustersOf(group),
      severity,
      lines,
    };
  });
}

const remark = (text: string): Line => ({ sign: '@', text });

function remarksOn({
  movedFrom,
  kustomization,
  replaces,
  leftBehind,
  notApplied,
  outputs,
  relabelled,
}: Change): string[] {
  return [
    // Both name the Kustomization, also for an object that its HelmRelease or ResourceSet makes.
    movedFrom &&
      (movedFrom === kustomization
        ? `gets another owner within ${movedFrom}`
        : `moves from ${movedFrom} to ${kustomization ?? "the cluster's entry"}`),
    replaces && `replaces ${replaces}`,
    leftBehind && 'left behind in the cluster',
    notApplied && `Flux will not apply this while ${notApplied}`,
    relabelled &&
      `moves the version labels of ${count(relabelled.objects, 'object')}${relabelled.restarts > 0 ? `, and so restarts the pods of ${count(relabelled.restarts, 'workload')}` : ''}`,
    outputs && `caused by the Terraform ${outputs.length > 1 ? 'outputs' : 'output'} ${outputs.join(', ')}`,
  ].filter((text) => typeof text === 'string');
}

function creationLines(change: Change, layout: Layout): Line[] {
  const { clusters, object, variants = [] } = change;
  const others = variants.map((variant) => ({ ...variant, remarks: [] }));
  return [
    remark(`in ${clusterList(clusters, layout)}`),
    ...remarksOn(change).map(remark),
    ...valueLines('+', object, layout),
    ...variantLines(others, layout, 'differs in'),
  ];
}

interface Variant {
  readonly clusters: readonly string[];
  readonly fields: readonly FieldChange[];
  readonly remarks: readonly string[];
}

/** Variants that only give other values to fields already shown are folded once there are many. Any other stands out. */
function variantLines(variants: readonly Variant[], layout: Layout, lead = 'in'): Line[] {
  const lines: Line[] = [];
  const folded: Variant[] = [];
  const shapes = new Set<string>();
  for (const variant of variants) {
    const shape = [...variant.remarks, ...variant.fields.map(({ path }) => path)].join('\n');
    const crowded = lines.length >= (variants.length > 2 * MAX_LISTED ? MAX_VARIANT_LINES / 3 : MAX_VARIANT_LINES);
    if (!layout.full && shapes.has(shape) && crowded) {
      folded.push(variant);
      continue;
    }
    lines.push(remark(`${shapes.size > 0 ? 'differs in' : lead} ${clusterList(variant.clusters, layout)}`));
    lines.push(...variant.remarks.map(remark), ...variant.fields.flatMap((field) => fieldLines(field, layout)));
    shapes.add(shape);
  }
  if (folded.length === 0) return lines;
  return [...lines, remark(`the same fields, with other values, in ${clusterList(clustersOf(folded), layout)}`)];
}

function yamlLines(value: unknown): string[] {
  const isText = typeof value === 'string' && value.includes('\n');
  return (isText ? value : emitYaml(value)).replace(/\n$/, '').split('\n');
}

function shortened(lines: Line[], { full }: Layout): Line[] {
  if (full || lines.length <= MAX_VALUE_LINES + 1) return lines;
  return [...lines.slice(0, MAX_VALUE_LINES), remark(`and ${count(lines.length - MAX_VALUE_LINES, 'more line')}`)];
}

function valueLines(sign: '+' | '-', value: unknown, layout: Layout, indent = ''): Line[] {
  if (value === undefined) return [];
  const lines = yamlLines(value).map((text) => ({ sign, text: indent + text }));
  return shortened(lines, layout);
}

function fieldLines({ path, before, after, lines }: FieldChange, layout: Layout): Line[] {
  if (lines) {
    const body = lines.map((line) => ({ sign: line[0] as Line['sign'], text: `  ${line.slice(1)}` }));
    return [{ sign: '~', text: `${path}:` }, ...shortened(body, layout)];
  }
  const sign = before === undefined ? '+' : after === undefined ? '-' : '~';
  const values = [before, after].filter((value) => value !== undefined);
  const texts = values.flatMap(yamlLines);
  const scalars =
    texts.length === values.length && values.every((value) => value === null || typeof value !== 'object');
  if (scalars && (sign !== '~' || texts.every((text) => text.length <= MAX_INLINE_WIDTH))) {
    return [{ sign, text: `${path}: ${texts.join(' → ')}` }];
  }
  return [
    { sign, text: `${path}:` },
    ...valueLines('-', before, layout, '  '),
    ...valueLines('+', after, layout, '  '),
  ];
}
