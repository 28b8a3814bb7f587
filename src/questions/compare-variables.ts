/** The variables that make a field differ between two clusters. */

import { startsWithPath } from '../base/data.js';
import { remember } from '../base/remember.js';
import { type ClusterIndex, identityOf, type Member, type Sides } from '../cluster/index.js';
import type { RenderedObject } from '../cluster/model.js';
import { writesTo } from '../cluster/provenance.js';
import { MASK, Redactor } from '../cluster/redact.js';
import { type Difference, dataPath } from '../diff/compare.js';
import { readKustomization } from '../flux/kinds/kustomization.js';
import type { SubstitutedField, Variable } from '../flux/model.js';
import { variablesIn, variablesOf } from '../flux/variables.js';

export interface VariableCause {
  readonly name: string;
  readonly before?: string;
  readonly after?: string;
}

interface Pair {
  readonly from: Member;
  readonly to: Member;
}

export function variableCauses({ base, head }: Sides): (pair: Pair, difference: Difference) => VariableCause[] {
  const redactor = new Redactor([...base.renders, ...head.renders]);
  const [inBase, inHead] = [variableReader(base, redactor), variableReader(head, redactor)];
  const differing = ({ from, to }: Pair, names: readonly string[]): VariableCause[] =>
    names.flatMap((name) => {
      const [before, after] = [inBase(from, name), inHead(to, name)];
      return before?.text === after?.text ? [] : [{ name, before: shown(before), after: shown(after) }];
    });
  return (pair, difference) => {
    const own = sharedExpression(pair, difference);
    if (own) return differing(pair, own.names);
    const [from, to] = [throughSpec(pair.from, difference, base), throughSpec(pair.to, difference, head)];
    return from && from.place === to?.place ? differing({ from: from.owner, to: to.owner }, from.names) : [];
  };
}

/** A parent may substitute into its child's patches, which then write the field. */
function throughSpec(
  { rendered, owner }: Member,
  { path }: Difference,
  cluster: ClusterIndex,
): { owner: Member; place: string; names: string[] } | undefined {
  if (
    !owner?.definition.substitution?.fields.some((field) => field.path[0] === 'spec' && field.path[1] !== 'postBuild')
  )
    return undefined;
  const [definition] = cluster.objects.get(identityOf(owner.definition.object)) ?? [];
  const writes = writesTo(rendered, path, { ownerOf: (of) => (of === rendered ? owner.definition : undefined) });
  const last = writes.findLastIndex(({ by }) => by !== 'substitution');
  const { kustomization, file, line } = writes[last] ?? {};
  if (!definition || !kustomization || line === undefined) return undefined;
  const names = writes.slice(last + 1).flatMap(({ variable }) => variable?.name ?? []);
  return { owner: definition, place: `${file}:${line}`, names };
}

function shown(variable: Variable | undefined): string | undefined {
  return variable?.secret ? MASK : variable?.text;
}

/** Gives the value that a variable has for an object. One that is masked where it is set, as when it fills a Secret, is secret. */
function variableReader(
  { renders: [cluster] }: ClusterIndex,
  redactor: Redactor,
): (member: Member, name: string) => Variable | undefined {
  const known = new Map<object, ReadonlyMap<string, Variable>[]>();
  const read = (
    definition: RenderedObject,
    view: (holder: RenderedObject) => RenderedObject,
  ): ReadonlyMap<string, Variable> => {
    const { namespace, substituteFrom } = readKustomization(definition);
    const holders = substituteFrom.flatMap((source) => {
      const holder = cluster?.find(source.kind, namespace, source.name);
      return holder?.object.kind === source.kind ? variablesIn(view(holder)) : [];
    });
    return variablesOf(view(definition), holders).values;
  };
  return ({ owner }, name) => {
    if (!owner) return undefined;
    const [clear, masked] = remember(known, owner, () => [
      read(owner.definition, (holder) => holder),
      read(owner.definition, (holder) => ({ ...holder, object: redactor.object(holder) })),
    ]).map((variables) => variables.get(name));
    return clear?.text === masked?.text ? clear : { ...clear, secret: true };
  };
}

/** The expression that both clusters have in a field, if they have the same. */
function sharedExpression({ from, to }: Pair, { path }: Difference): SubstitutedField | undefined {
  const [left, right] = [from, to].map(({ object, rendered }) => {
    // A Secret's `stringData` is compared as its `data`.
    const at =
      dataPath(object, path) ?? (path[0] === 'data' ? dataPath(object, ['stringData', ...path.slice(1)]) : undefined);
    return at && rendered.substitution?.fields.find((field) => startsWithPath(at, field.path));
  });
  return left?.text === right?.text ? left : undefined;
}
