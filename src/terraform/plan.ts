import { type DataMap, type DataPath, isMap, listAt, mapAt, stringAt, valueAt } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { type Derive, newDerive } from '../graph/derive.js';
import {
  checkFormatVersion,
  type InputOrigin,
  inputFile,
  parseDocument,
  readInput,
  refuseDeepNesting,
  refuseInput,
} from './input.js';
import type { ChangeKind, OutputChange, Plan, PlannedResource, ResourceChange } from './model.js';

const REMEDY =
  'Run "terraform plan -out=tfplan", then "terraform show -json tfplan > plan.json" (or the same with tofu).';

const KINDS_BY_ACTIONS = new Map<string | undefined, ChangeKind>([
  ['no-op', 'no-op'],
  ['create', 'create'],
  ['read', 'read'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['forget', 'forget'],
  ['delete,create', 'replace'],
  ['create,delete', 'replace'],
]);

/** The key under which a plan's document keeps what is worked out from it. No listing, copy or comparison sees it. */
const DERIVE = Symbol('derive');

/** `from(plan)`, worked out only once for a plan that `parsePlan` gave, or for a shallow copy of one. */
export function derived<Value>(from: (plan: Plan) => Value, plan: Plan): Value {
  const derive: Derive | undefined = Reflect.get(plan.document, DERIVE);
  return derive ? derive(from, plan) : from(plan);
}

/** Reads the output of `show -json PLAN` from a file, or from standard input for `-`. */
export async function readPlan(path: string): Promise<Plan> {
  return parsePlan(await readInput(path), inputFile(path));
}

/** Parses the output of `show -json PLAN`. Anything but a whole, successful plan throws a FleetwrightError. */
export function parsePlan(input: string | Uint8Array, file?: string): Plan {
  const origin = { file, remedy: REMEDY };
  const document = parseDocument(input, origin);
  if (!isMap(document.planned_values) && document.errored !== true) refuseOtherDocument(document, origin);
  const formatVersion = checkFormatVersion(document, origin);
  if (document.errored === true) {
    fail('terraform-plan-errored', 'planning failed, so this plan lists only some of the changes', {
      file,
      hint: 'Fix the errors that "plan" printed, and plan again.',
    });
  }
  Object.defineProperty(document, DERIVE, { value: newDerive() });
  return {
    file,
    formatVersion,
    terraformVersion: stringAt(document, ['terraform_version']),
    changes: resourceChanges(document, 'resource_changes', origin),
    outputChanges: outputChanges(document, origin),
    drift: resourceChanges(document, 'resource_drift', origin),
    invocations: listAt(document, ['action_invocations']).map((entry) => stringAt(entry, ['address']) ?? 'action'),
    complete: document.complete !== false && listAt(document, ['deferred_changes']).length === 0,
    document,
  };
}

function refuseOtherDocument(document: DataMap, origin: InputOrigin): never {
  const isShownState = 'format_version' in document && ('values' in document || Object.keys(document).length === 1);
  if (isShownState || 'lineage' in document) {
    if (isShownState) checkFormatVersion(document, origin);
    refuseInput('terraform-state-not-plan', 'this is Terraform state, not a plan', origin);
  }
  if ('format_version' in document) checkFormatVersion(document, origin);
  return refuseInput('terraform-wrong-input', 'this JSON is not a plan: it has no planned_values', origin);
}

function refuseMalformed(place: string, problem: string, origin: InputOrigin): never {
  return refuseInput('terraform-plan-malformed', `the plan's ${place} ${problem}`, origin);
}

function resourceChanges(document: DataMap, field: string, origin: InputOrigin): ResourceChange[] {
  const entries = document[field] ?? [];
  if (!Array.isArray(entries)) return refuseMalformed(field, 'is not a list', origin);
  return entries.map((entry: unknown, position) =>
    isMap(entry) && typeof entry.address === 'string' && hasActions(entry.change)
      ? resourceChange(entry, entry.address, entry.change)
      : refuseMalformed(`${field}[${position}]`, 'lacks an address or a list of actions', origin),
  );
}

type RawChange = DataMap & { readonly actions: readonly string[] };

function hasActions(change: unknown): change is RawChange {
  return isMap(change) && Array.isArray(change.actions) && change.actions.every((each) => typeof each === 'string');
}

function kindOf(actions: readonly string[]): ChangeKind {
  return KINDS_BY_ACTIONS.get(actions.length === 1 ? actions[0] : actions.join()) ?? 'unknown';
}

const text = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

function instanceKey(index: unknown): string | number | undefined {
  return typeof index === 'string' || typeof index === 'number' ? index : undefined;
}

function resourceChange(entry: DataMap, address: string, change: RawChange): ResourceChange {
  const previousAddress = entry.previous_address === address ? undefined : text(entry.previous_address);
  const importing = isMap(change.importing);
  let kind = kindOf(change.actions);
  if (kind === 'no-op') kind = importing ? 'import' : previousAddress === undefined ? kind : 'move';
  return {
    address,
    moduleAddress: text(entry.module_address),
    mode: text(entry.mode) ?? 'managed',
    type: text(entry.type) ?? '',
    name: text(entry.name) ?? '',
    index: instanceKey(entry.index),
    deposed: text(entry.deposed),
    actions: change.actions,
    kind,
    before: change.before ?? null,
    after: change.after ?? null,
    afterUnknown: change.after_unknown ?? false,
    beforeSensitive: change.before_sensitive ?? false,
    afterSensitive: change.after_sensitive ?? false,
    previousAddress,
    importing,
    replacePaths: Array.isArray(change.replace_paths) ? change.replace_paths.map(asPath) : undefined,
    // A forgotten resource carries the reason of a deletion that will not happen.
    reason: kind === 'forget' ? undefined : text(entry.action_reason),
  };
}

function asPath(steps: unknown): DataPath {
  return [steps].flat().map((step) => instanceKey(step) ?? '*');
}

function outputChanges(document: DataMap, origin: InputOrigin): OutputChange[] {
  const entries = document.output_changes ?? {};
  if (!isMap(entries)) return refuseMalformed('output_changes', 'is not a map', origin);
  refuseDeepNesting(entries, origin.file);
  return Object.entries(entries).map(([name, change]) => {
    if (!hasActions(change)) return refuseMalformed('output_changes', 'has an entry with no list of actions', origin);
    // Plans before format 0.2 have no masks, and mark only the output itself.
    const isMarked = (...values: DataPath): boolean =>
      valueAt(document, [...values, 'outputs', name, 'sensitive']) === true;
    const afterSensitive = isMarked('planned_values') || (change.after_sensitive ?? false);
    return {
      name,
      actions: change.actions,
      kind: kindOf(change.actions),
      sensitive: afterSensitive === true,
      before: change.before ?? null,
      after: change.after ?? null,
      afterUnknown: change.after_unknown ?? false,
      beforeSensitive: isMarked('prior_state', 'values') || (change.before_sensitive ?? afterSensitive),
      afterSensitive,
    };
  });
}

/** Every resource that will exist after apply, each module's before those of the modules within it. */
export function plannedResources(plan: Plan): PlannedResource[] {
  return moduleResources(valueAt(plan.document, ['planned_values', 'root_module']));
}

/** The resources of a module of planned values or of state, and of all the modules within it. */
export function moduleResources(module: unknown): PlannedResource[] {
  const moduleAddress = stringAt(module, ['address']);
  const own = listAt(module, ['resources'])
    .filter(isMap)
    .map((resource): PlannedResource => {
      const index = instanceKey(resource.index);
      return {
        address: absoluteAddress(text(resource.address) ?? '', moduleAddress, index),
        moduleAddress,
        mode: text(resource.mode) ?? 'managed',
        type: text(resource.type) ?? '',
        name: text(resource.name) ?? '',
        index,
        values: mapAt(resource, ['values']),
        sensitiveValues: resource.sensitive_values ?? false,
      };
    });
  return own.concat(listAt(module, ['child_modules']).flatMap(moduleResources));
}

// Terraform 0.12 left the module and the key out of these addresses.
function absoluteAddress(address: string, module: string | undefined, index: string | number | undefined): string {
  const prefix = module === undefined || address.startsWith('module.') ? '' : `${module}.`;
  return `${prefix}${address}${index === undefined || address.endsWith(']') ? '' : `[${JSON.stringify(index)}]`}`;
}
