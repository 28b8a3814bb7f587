import { below, type SourceRef } from '../../yaml/locate.js';
import type { Dialect, EntryStack, GroupRank } from '../model.js';
import type { Entry } from '../schema/entry.js';

interface GroupEntries extends GroupRank {
  readonly spec: { readonly templates?: readonly Entry[] };
  readonly source: SourceRef;
}

/** A cluster's entries over those of its groups, by name. */
export function stackEntries(
  own: readonly Entry[] | undefined,
  source: SourceRef,
  groups: readonly GroupEntries[],
): EntryStack[] {
  const stacks = new Map<string, EntryStack>();
  const stack = (entries: readonly Entry[] | undefined, spec: SourceRef, group?: GroupRank): void => {
    entries?.forEach((entry, index) => {
      const { name } = entry;
      const lower = stacks.get(name);
      const written = { entry, source: below(spec, 'templates', index), group };
      stacks.set(name, {
        name,
        template: entry.template ?? lower?.template ?? name,
        enabled: entry.enabled ?? lower?.enabled ?? true,
        written: lower ? [...lower.written, written] : [written],
      });
    });
  };
  for (const group of groups) stack(group.spec.templates, group.source, group);
  stack(own, source);
  return [...stacks.values()];
}

/** All of a cluster's entries, with what its dialect adds. */
export function stacksOf(
  listed: readonly EntryStack[],
  templates: Iterable<string>,
  dialect: Dialect,
): readonly EntryStack[] {
  return dialect === '1.0' ? [...listed, ...unlistedEntries(listed, templates)] : listed;
}

/** What the 1.0 dialect adds: each template that no entry mentions. */
export function unlistedEntries(stacks: readonly EntryStack[], templates: Iterable<string>): EntryStack[] {
  const listed = new Set(stacks.map(({ template }) => template));
  return [...templates]
    .filter((name) => !listed.has(name))
    .map((name) => ({ name, template: name, enabled: true, written: [] }));
}
