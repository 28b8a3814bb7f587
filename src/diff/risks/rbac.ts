import { listAt, mapAt, stringAt } from '../../base/data.js';
import { listNames } from '../../diagnostics/wording.js';
import { groupOf, type KubeObject } from '../../kubernetes/object.js';
import { sameMeaning } from '../compare.js';
import type { Risk } from '../model.js';

/** `before` is missing for a new object. */
export function rbacRisks(before: KubeObject | undefined, after: KubeObject): Risk[] {
  if (groupOf(after.apiVersion) !== 'rbac.authorization.k8s.io') return [];
  const widenings = after.kind.endsWith('Binding') ? bindingWidenings(before, after) : roleWidenings(before, after);
  return widenings.map((message) => ({
    code: 'rbac-widened',
    severity: 'warning',
    message,
    hint: 'Check that the new access is needed, and grant no more than that.',
  }));
}

function bindingWidenings(before: KubeObject | undefined, after: KubeObject): string[] {
  const roleOf = (binding: unknown): string =>
    ['kind', 'name'].map((key) => stringAt(binding, ['roleRef', key])).join(' ');
  const subjectsOf = (binding: unknown): string[] =>
    listAt(binding, ['subjects']).map((subject) => {
      const [kind, name] = ['kind', 'name'].map((key) => stringAt(subject, [key]));
      const namespace = stringAt(subject, ['namespace']) ?? after.metadata.namespace;
      return kind === 'ServiceAccount' && namespace ? `${kind} ${namespace}/${name}` : `${kind} ${name}`;
    });
  const had = roleOf(before) === roleOf(after) ? subjectsOf(before) : [];
  const gained = subjectsOf(after).filter((subject) => !had.includes(subject));
  return gained.length > 0 ? [`RBAC widens: it grants ${roleOf(after)} to ${listNames(gained, 4)}`] : [];
}

function roleWidenings(before: KubeObject | undefined, after: KubeObject): string[] {
  const aggregates = (role: unknown): string[] =>
    Object.entries(mapAt(role, ['metadata', 'labels'])).flatMap(([key, value]) =>
      value === 'true' ? (/\/aggregate-to-(.+)/.exec(key)?.[1] ?? []) : [],
    );
  const selectors = (role: unknown): readonly unknown[] => listAt(role, ['aggregationRule', 'clusterRoleSelectors']);
  const joined = aggregates(after).filter((role) => !aggregates(before).includes(role));
  const gathersMore = selectors(after).some((added) => !selectors(before).some((old) => sameMeaning(old, added)));
  // A new role grants nothing until it is bound, which is reported on the binding; a wildcard is worth a look anyway.
  const gained = newPermissions(before, after).filter((permission) => before || permission.includes('*'));
  return [
    ...(gained.length > 0 ? [`RBAC widens: it now allows ${listNames(gained, 5)}`] : []),
    ...(joined.length > 0 ? [`RBAC widens: its rules are added to the role ${joined.join(', ')}`] : []),
    ...(before && gathersMore ? ['RBAC widens: it gathers the rules of more roles'] : []),
  ];
}

interface Permission {
  readonly verb: string;
  readonly group?: string;
  readonly resource?: string;
  readonly name?: string;
  readonly url?: string;
}

const strings = (rule: unknown, field: string): string[] => listAt(rule, [field]).map(String);

function newPermissions(before: KubeObject | undefined, after: KubeObject): string[] {
  const oldRules = listAt(before, ['rules']);
  const gained = listAt(after, ['rules'])
    .flatMap(permissionsOf)
    .filter((permission) => !oldRules.some((rule) => allows(rule, permission)))
    .map(({ verb, group, resource, name, url }) =>
      [verb, url ?? (group ? `${resource}.${group}` : resource), name].filter(Boolean).join(' '),
    );
  return [...new Set(gained)];
}

function permissionsOf(rule: unknown): Permission[] {
  const names = strings(rule, 'resourceNames');
  const targets = strings(rule, 'apiGroups').flatMap((group) =>
    strings(rule, 'resources').flatMap((resource) =>
      names.length > 0 ? names.map((name) => ({ group, resource, name })) : [{ group, resource }],
    ),
  );
  const urls = strings(rule, 'nonResourceURLs').map((url) => ({ url }));
  return strings(rule, 'verbs').flatMap((verb) => [...targets, ...urls].map((target) => ({ verb, ...target })));
}

function allows(rule: unknown, { verb, group = '', resource = '', name, url }: Permission): boolean {
  const lists = (field: string, ...values: string[]): boolean =>
    strings(rule, field).some((listed) => listed === '*' || values.includes(listed));
  if (!lists('verbs', verb)) return false;
  if (url !== undefined) {
    const covers = (listed: string): boolean =>
      listed.endsWith('*') ? url.startsWith(listed.slice(0, -1)) : listed === url;
    return strings(rule, 'nonResourceURLs').some(covers);
  }
  const names = strings(rule, 'resourceNames');
  return (
    lists('apiGroups', group) &&
    lists('resources', resource, resource.replace(/^[^/]*\//, '*/')) &&
    (names.length === 0 || (name !== undefined && names.includes(name)))
  );
}
