// Holds the answers of render, diff and check to what a cluster did. Each function lists the disagreements.
import { isDeepStrictEqual } from 'node:util';
import { isFilledIn } from './differences.js';
import { idOf } from './ids.js';

const HIDDEN = /\*\*(?:MASKED|SOPS|GENERATED)\*\*/;
const isEmpty = (map) => Object.keys(map).length === 0;
const hasRisk = (change, code) => change?.risks.some((risk) => risk.code === code);

export const changesById = ({ changes }, home) =>
  new Map(changes.map((change) => [idOf({ kind: change.kind, metadata: change }, home), change]));

/** A Flux object that is left behind goes on applying its objects. The repository has still left them behind. */
export function withoutStrayOwners({ objects, refused }) {
  const isDeclared = (id, seen = []) =>
    seen.includes(id) || Boolean(objects[id]?.owners?.some((owner) => isDeclared(owner, [...seen, id])));
  const entries = Object.entries(objects).map(([id, each]) => [
    id,
    isDeclared(id) ? each : { ...each, owners: undefined },
  ]);
  return { objects: Object.fromEntries(entries), refused };
}

/** `heldBack` has the objects of which `diff` said that Flux would not apply them. */
export function compareRender(result, { objects, refused }, heldBack, home) {
  const all = result.clusters.flatMap(({ kustomizations }) => kustomizations.flatMap((each) => each.objects));
  // An ExternalArtifact is in no inventory that is recorded. What is built from it is compared.
  const rendered = new Map(
    all.filter(({ kind }) => kind !== 'ExternalArtifact').map((object) => [idOf(object, home), object]),
  );
  // A release stays ready while its chart cannot be packed again.
  const hasFailed = (owner) => refused[owner] || refused[owner.replace('HelmRelease/', `HelmChart/${home}-`)];
  const found = [];
  for (const [id, { owners, manifest, held }] of Object.entries(objects)) {
    // A Flux object that has failed still holds what an earlier commit gave it.
    if (!owners || owners.some(hasFailed) || heldBack.has(id)) continue;
    if (!rendered.has(id)) found.push(`render lacks ${id}`);
    else
      for (const field of differingFields(asStored(rendered.get(id)), asStored(manifest ?? held), ''))
        found.push(`render ${id}: ${field}`);
  }
  if (isEmpty(refused))
    for (const id of rendered.keys())
      if (!objects[id]?.owners && !heldBack.has(id)) found.push(`render has ${id}, which Flux did not apply`);
  return found;
}

/** A Secret is compared by its keys, since `render` prints no value. */
function asStored(object) {
  if (object.kind !== 'Secret') return object;
  const { data, stringData, ...rest } = object;
  return { ...rest, keys: Object.keys({ ...data, ...stringData }).sort() };
}

function differingFields(ours, theirs, path) {
  if (typeof ours === 'string' && HIDDEN.test(ours) && theirs !== undefined) return [];
  if (ours === undefined && isFilledIn(path.slice(1), theirs)) return [];
  const isNested = (value) => typeof value === 'object' && value !== null;
  if (isNested(ours) && isNested(theirs) && Array.isArray(ours) === Array.isArray(theirs))
    return Object.keys({ ...ours, ...theirs })
      .sort()
      .flatMap((key) => differingFields(ours[key], theirs[key], `${path}.${key}`));
  const show = (value) => JSON.stringify(value) ?? 'absent';
  return ours === theirs ? [] : [`${path.slice(1)} is ${show(ours)}, and Flux has ${show(theirs)}`];
}

/** What became of an object between two states. One that was already left behind counts as absent. */
export function outcomeOf(before, after) {
  if (before?.hook || after?.hook) return 'hook';
  if (!before?.owners) return after?.owners ? 'created' : 'unchanged';
  if (!after) return 'deleted';
  if (after.uid !== before.uid) return 'recreated';
  if (!after.owners) return 'left behind';
  return isDeepStrictEqual(before.held, after.held) ? 'unchanged' : 'updated';
}

const immutableRisk = (change) => change.risks.find(({ code }) => code === 'immutable-field');
const isRefused = (change) => Boolean(immutableRisk(change)) && !/recreate/.test(immutableRisk(change).message);

/** The outcomes that a change allows. There are several where Flux races with itself, and `diff` warns of that. */
function predictionsOf(change, owner, isExposed) {
  if (hasRisk(owner, 'release-reinstalled') && change?.action !== 'delete') return ['recreated'];
  if (!change) return isExposed ? ['unchanged', 'recreated'] : ['unchanged'];
  // A chart's new name is shown on its release, which stays as it is.
  if (change.notApplied || change.fields[0]?.path === 'Chart.yaml: name') return ['unchanged'];
  if (change.action === 'create') return ['created'];
  if (change.action === 'delete')
    return [change.leftBehind && !hasRisk(change, 'deleted-with-parent') ? 'left behind' : 'deleted'];
  if (immutableRisk(change)) return [isRefused(change) ? 'refused' : 'recreated'];
  const mayBePruned = hasRisk(change, 'moved') || (change.movedFrom && hasRisk(owner, 'kustomization-renamed'));
  return mayBePruned ? ['updated', 'recreated'] : ['updated'];
}

/** `risks` are the codes that the step is there to show. Any other danger is a false alarm, unless a claim is lost. */
export function compareDiff(report, before, after, risks, home) {
  const changes = changesById(report, home);
  const raised = report.changes.flatMap((change) => change.risks);
  const dangers = new Set(raised.filter(({ severity }) => severity === 'danger').map(({ code }) => code));
  const ids = new Set([...Object.keys({ ...before.objects, ...after.objects }), ...changes.keys()]);
  const outcomes = [...ids].map((id) => [id, outcomeOf(before.objects[id], after.objects[id])]);
  const lost = outcomes.filter(
    ([id, outcome]) => id.startsWith('PersistentVolumeClaim/') && /deleted|recreated/.test(outcome),
  );
  const justified = lost.length > 0 ? [...risks, 'deletes-data'] : risks;
  const found = [
    ...(dangers.size === 0 ? lost.map(([id, outcome]) => `diff raises no danger, and ${id} was ${outcome}`) : []),
    ...risks.filter((code) => !raised.some((risk) => risk.code === code)).map((code) => `diff lacks the risk ${code}`),
    ...[...dangers].filter((code) => !justified.includes(code)).map((code) => `diff raises the danger ${code}`),
  ];
  const replaced = report.changes
    .filter(({ replaces }) => replaces)
    .map(({ kind, namespace, replaces }) => idOf({ kind, metadata: { namespace, name: replaces } }, home));

  for (const [id, outcome] of outcomes) {
    // Where Flux stopped midway, it is the verdict that counts.
    if (outcome === 'hook' || !isEmpty(after.refused)) continue;
    const owner = changes.get(before.objects[id]?.owners?.[0]);
    const isExposed = raised.some(
      ({ code, message }) => code === 'moved' && message.includes(id.replace('/', `/${home}/`)),
    );
    const predictions =
      replaced.includes(id) && !changes.has(id) ? ['deleted'] : predictionsOf(changes.get(id), owner, isExposed);
    if (!predictions.includes(outcome))
      found.push(`diff says ${id} is ${predictions.join(' or ')}, and it was ${outcome}`);
  }
  return found;
}

/** `warning` is the code that the step is there to show. */
export function compareWarning({ diagnostics }, { warning }) {
  const isGiven = diagnostics.some(({ severity, code }) => severity === 'warning' && code === warning);
  return warning && !isGiven ? [`check lacks the warning ${warning}`] : [];
}

/** `error` is the code that the step is there to show. With `harmful`, Flux applies it and an error is still right. */
export function compareVerdict(checked, report, { refused }, { error, harmful }) {
  const errors = [
    ...new Set(checked.diagnostics.filter(({ severity }) => severity === 'error').map(({ code }) => code)),
  ];
  const foreseen = errors.length > 0 || report?.changes.some(isRefused);
  if (isEmpty(refused) && !harmful) return errors.map((code) => `check gives the error ${code}, and Flux is ready`);
  if (!foreseen)
    return [`check passes, and Flux ${harmful ? 'does harm' : `refused ${Object.keys(refused).join(', ')}`}`];
  return error && !errors.includes(error) ? [`check gives ${errors.join(', ')} in place of ${error}`] : [];
}
