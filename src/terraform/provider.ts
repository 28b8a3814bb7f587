import { isDeepStrictEqual } from 'node:util';
import { type DataPath, formatPath, isMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import { fail } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { parseResourceAddress } from './address.js';
import { type Certainty, type Evaluation, evaluate, isExpression, moduleConfiguration } from './expressions.js';
import { refuseDeepNesting } from './input.js';
import { type Plan, SENSITIVE_TEXT } from './model.js';
import { derived } from './plan.js';
import { certainSecrets, isCredential, type SecretTest, scrub } from './secrets.js';

export interface ProviderSetting {
  /** Absent if it is unresolved or sensitive. */
  readonly value?: unknown;
  readonly certainty: Certainty;
  /** The value, or part of it, is hidden. */
  readonly sensitive?: true;
  readonly references?: readonly string[];
  /** Of an unresolved value: the references that do resolve. */
  readonly candidates?: readonly { readonly reference: string; readonly value?: unknown; readonly sensitive?: true }[];
  /** Of a nested block, which is as certain as its least certain argument: each of them, by its whole path. */
  readonly nested?: Readonly<Record<string, ProviderSetting>>;
}

/** A provider's configuration, without its secrets. */
export interface ProviderSettings {
  readonly name: string;
  /** As in `registry.opentofu.org/hashicorp/aws`. */
  readonly fullName?: string;
  readonly alias?: string;
  readonly versionConstraint?: string;
  readonly moduleAddress?: string;
  readonly values: Readonly<Record<string, ProviderSetting>>;
}

interface Lookups {
  /** By module, then by the resource's address within it. */
  readonly providerKeys: Map<string, ReadonlyMap<string, string | undefined>>;
  readonly settings: Map<string, ProviderSettings>;
}

/** A program may ask about each of a plan's resources in turn, so the answers are kept. */
const newLookups = (): Lookups => ({ providerKeys: new Map(), settings: new Map() });

/** The settings of the provider that manages a resource, given by address, or by type and name in the root module. */
export function providerSettings(
  plan: Plan,
  resource: string | { readonly type: string; readonly name: string },
): ProviderSettings {
  const lookups = derived(newLookups, plan);
  const address = typeof resource === 'string' ? resource : `${resource.type}.${resource.name}`;
  const key = providerKey(plan, address, lookups) ?? '';
  return remember(lookups.settings, key, () => {
    const configuration = valueAt(plan.document, ['configuration', 'provider_config', key]);
    if (!isMap(configuration)) {
      fail('terraform-provider-unknown', `${address} uses the provider "${key}", which the plan does not describe`, {
        file: plan.file,
        hint: 'Before Terraform 1.2, a plan omits providers that are inherited or have no block. Plan with a later version.',
      });
    }
    refuseDeepNesting([configuration, plan.document.variables], plan.file);
    let isSecret: SecretTest | undefined;
    return describeProvider(plan, configuration, (text) => {
      isSecret ??= derived(certainSecrets, plan);
      return isSecret(text);
    });
  });
}

function providerKey(plan: Plan, address: string, { providerKeys }: Lookups): string | undefined {
  const parsed = parseResourceAddress(address);
  if (!parsed) {
    fail('terraform-bad-address', `${address} is not a resource address`, {
      hint: `Write it as the plan does, and quote it for the shell: 'module.site["eu"].aws_instance.web[0]'.`,
    });
  }
  const keys = remember(providerKeys, parsed.modules.join('.'), () => {
    const resources = listAt(moduleConfiguration(plan, parsed.modules), ['resources']);
    return new Map(
      resources.map((each) => [stringAt(each, ['address']) ?? '', stringAt(each, ['provider_config_key'])]),
    );
  });
  if (keys.has(parsed.resource)) return keys.get(parsed.resource);
  const addresses = plan.changes.map((change) => change.address);
  return fail('terraform-no-such-resource', `${address} is not in the plan's configuration`, {
    file: plan.file,
    hint: addresses.includes(address)
      ? 'It is being removed, and a plan keeps no provider settings for such a resource.'
      : suggest(address, addresses, 'resources'),
  });
}

function describeProvider(plan: Plan, configuration: unknown, isSecret: SecretTest): ProviderSettings {
  const moduleAddress = stringAt(configuration, ['module_address']);
  const names = moduleAddress?.split('.') ?? [];
  // Terraform 0.12 wrote `outer.inner` for `module.outer.module.inner`.
  const modules = names[0] === 'module' ? names.filter((_, position) => position % 2 === 1) : names;

  const settingAt = (node: unknown, path: DataPath): ProviderSetting => {
    if (isExpression(node)) return shownSetting(evaluate(plan, node, modules), path, isSecret);
    const members = Array.isArray(node) ? [...node.entries()] : Object.entries(mapAt(node, []));
    // An empty block in a list, such as `features {}`, looks like an expression that says nothing.
    const memberAt = (key: string | number, member: unknown): ProviderSetting =>
      typeof key === 'number' && isDeepStrictEqual(member, {})
        ? { value: {}, certainty: 'constant' }
        : settingAt(member, [...path, key]);
    const settings = members.map(([key, member]) => [key, memberAt(key, member)] as const);
    return blockSetting(settings, Array.isArray(node), path);
  };
  const expressions = Object.entries(mapAt(configuration, ['expressions']));
  return {
    name: stringAt(configuration, ['name']) ?? '',
    fullName: stringAt(configuration, ['full_name']),
    alias: stringAt(configuration, ['alias']),
    versionConstraint: stringAt(configuration, ['version_constraint']),
    moduleAddress,
    values: Object.fromEntries(expressions.map(([name, node]) => [name, settingAt(node, [name])])),
  };
}

function shownSetting(evaluation: Evaluation, path: DataPath, isSecret: SecretTest): ProviderSetting {
  const shown = ({ value, sensitive }: Evaluation): Pick<ProviderSetting, 'value' | 'sensitive'> => {
    const isHidden = sensitive || path.some((key) => isCredential(String(key), value));
    const scrubbed = isHidden ? SENSITIVE_TEXT : scrub(value, isSecret);
    if (scrubbed === SENSITIVE_TEXT) return { sensitive: true };
    return isDeepStrictEqual(scrubbed, value) ? { value } : { value: scrubbed, sensitive: true };
  };
  const { certainty, references } = evaluation;
  const from = references && { references: [...references.keys()] };
  if (certainty !== 'unresolved') return { ...shown(evaluation), certainty, ...from };
  const candidates = [...(references ?? [])]
    .filter(([, candidate]) => candidate.certainty !== 'unresolved')
    .map(([reference, candidate]) => ({ reference, ...shown(candidate) }));
  return { certainty, ...from, candidates };
}

function blockSetting(
  members: readonly (readonly [string | number, ProviderSetting])[],
  isList: boolean,
  path: DataPath,
): ProviderSetting {
  const has = (certainty: Certainty): boolean => members.some(([, member]) => member.certainty === certainty);
  const certainty = has('unresolved') ? 'unresolved' : has('inferred') ? 'inferred' : 'constant';
  const values = members.map(([key, { value = SENSITIVE_TEXT }]) => [key, value] as const);
  const nested = members.flatMap(([key, member]) =>
    member.nested ? Object.entries(member.nested) : [[formatPath([...path, key]), member] as const],
  );
  return {
    ...(certainty !== 'unresolved' && {
      value: isList ? values.map(([, value]) => value) : Object.fromEntries(values),
    }),
    certainty,
    ...(members.some(([, member]) => member.sensitive) && { sensitive: true }),
    nested: Object.fromEntries(nested),
  };
}
