import { type DataPath, formatPath, isMap, valueAt } from '../../base/data.js';
import { suggest } from '../../diagnostics/wording.js';
import { parseTraversal } from '../../terraform/address.js';
import { fillMasked, marksAnything } from '../../terraform/masks.js';
import { UNKNOWN_TEXT } from '../../terraform/model.js';
import type { Outputs } from '../../terraform/outputs.js';
import { type SecretTest, secretTest } from '../../terraform/secrets.js';
import { joinPath } from '../../workspace/tree/tree.js';
import { emitYaml } from '../../yaml/emit.js';
import { toJson } from '../../yaml/json.js';
import { below } from '../../yaml/locate.js';
import type { ClusterFile } from '../read/clusters.js';
import { findYamlFile } from '../read/discover.js';
import { readResource } from '../read/resource.js';
import type { Report } from '../report.js';
import { type TerraformOutputsResource, terraformOutputsSchema } from '../schema/cluster.js';
import { FLEETWRIGHT_API } from '../schema/common.js';

/** A cluster value as a Terraform output gives it. */
export interface MappedValue {
  readonly name: string;
  /** The output, then the path into it, as the cluster's mapping writes it. */
  readonly output: string;
  readonly text: string;
  /** Some or all of it is known only after apply. */
  readonly unknown: boolean;
}

interface MappingFault {
  readonly code: string;
  readonly message: string;
  readonly hint: string;
}

const USE_A_SECRET =
  'Values are committed in clear. Put it in a secret store, and declare it as a secret substitution.';

/** Reads each value of a cluster's `spec.terraform.values` from the outputs, and reports those that cannot be. */
export function mapOutputs({ resource, source }: ClusterFile, outputs: Outputs, report: Report): MappedValue[] {
  const secrets = [...outputs.values()].filter(({ sensitive, value }) => sensitive && typeof value === 'string');
  const isSecret = secretTest(secrets.map(({ value }) => value));
  return Object.entries(resource?.spec.terraform?.values ?? {}).flatMap(([name, output]) => {
    const found = readOutput(output, outputs, isSecret);
    if ('text' in found) return [{ name, output, ...found }];
    report.error(found.code, found.message, {
      at: below(source, 'spec', 'terraform', 'values', name),
      hint: found.hint,
    });
    return [];
  });
}

function readOutput(
  reference: string,
  outputs: Outputs,
  isSecret: SecretTest,
): Pick<MappedValue, 'text' | 'unknown'> | MappingFault {
  const [name, ...path] = parseTraversal(reference) ?? [];
  if (typeof name !== 'string') {
    const hint = 'Write the output, then a path into it, as in network.subnets[0] or tags["cost.centre"].';
    return { code: 'terraform-bad-path', message: `"${reference}" is not an output and a path`, hint };
  }
  const output = outputs.get(name);
  if (!output) {
    const others =
      outputs.size > 0
        ? suggest(name, outputs.keys(), 'outputs')
        : 'The state has no outputs: apply the configuration first.';
    const hint = `${others} Terraform leaves out an output that is null.`;
    return { code: 'terraform-missing-output', message: `Terraform has no output "${name}"`, hint };
  }
  if (output.sensitive) {
    return { code: 'terraform-sensitive-output', message: `the output "${name}" is sensitive`, hint: USE_A_SECRET };
  }
  if (prefixes(path).some((prefix) => valueAt(output.unknown, prefix) === true)) {
    return { text: UNKNOWN_TEXT, unknown: true };
  }
  const mask = valueAt(output.unknown, path);
  const value = fillMasked(partAt(output.value, path), mask, UNKNOWN_TEXT);
  if (value === undefined || value === null) return missingPart(name, output.value, path);
  const text = typeof value === 'string' ? value : toJson(value);
  if (isSecret(text)) {
    const message = `"${reference}" holds the value of a sensitive output`;
    return { code: 'terraform-sensitive-output', message, hint: USE_A_SECRET };
  }
  return { text, unknown: marksAnything(mask) };
}

/** The empty path, each longer part of `path`, and `path` itself. */
function prefixes(path: DataPath): DataPath[] {
  return [[], ...path.map((_, index) => path.slice(0, index + 1))];
}

/** Like `valueAt`, but a list has no `length`. */
function partAt(value: unknown, path: DataPath): unknown {
  const asksLength = path.at(-1) === 'length' && Array.isArray(valueAt(value, path.slice(0, -1)));
  return asksLength ? undefined : valueAt(value, path);
}

function missingPart(name: string, value: unknown, path: DataPath): MappingFault {
  const reached = prefixes(path).findLast((prefix) => partAt(value, prefix) !== undefined) ?? [];
  const parent = partAt(value, reached);
  const place = formatPath([name, ...reached]);
  let hint = parent === null ? `${place} is null. Give it a value.` : `${place} is neither a map nor a list.`;
  if (isMap(parent)) hint = suggest(String(path[reached.length]), Object.keys(parent), `keys of ${place}`);
  if (Array.isArray(parent)) hint = `${place} is a list of ${parent.length}, counted from 0.`;
  return {
    code: 'terraform-missing-output',
    message: `Terraform has no value at ${formatPath([name, ...path])}`,
    hint,
  };
}

/** A cluster's `terraform.yaml`, and what it holds if it exists and is sound. */
export function readStoredValues(
  { folder }: ClusterFile,
  report: Report,
): { readonly file: string; readonly stored?: TerraformOutputsResource['spec'] } {
  const file = findYamlFile(folder, 'terraform', report);
  if (file === undefined) return { file: joinPath(folder, 'terraform.yaml') };
  const { resource, diagnostics } = readResource(report.tree, file, terraformOutputsSchema);
  return { file, stored: diagnostics.length === 0 ? resource?.spec : undefined };
}

export function storedValuesText(cluster: string, values: readonly MappedValue[]): string {
  const resource: TerraformOutputsResource = {
    apiVersion: FLEETWRIGHT_API,
    kind: 'TerraformOutputs',
    metadata: { name: cluster },
    spec: {
      values: Object.fromEntries(values.map(({ name, text }) => [name, text])),
      outputs: Object.fromEntries(values.map(({ name, output }) => [name, output])),
    },
  };
  return `# Written by "fleetwright terraform pull". Review and commit it; do not edit it.\n${emitYaml(resource)}`;
}
