import { stringAt } from '../../base/data.js';
import { listNames } from '../../diagnostics/wording.js';
import { below } from '../../yaml/locate.js';
import type { ClusterFile } from '../read/clusters.js';
import { findYamlFile } from '../read/discover.js';
import { readResource } from '../read/resource.js';
import type { Report } from '../report.js';
import type { ValueSet } from '../resolve/values.js';
import { terraformOutputsSchema } from '../schema/cluster.js';

/** The values that `terraform pull` stored for a cluster. The cluster's mapping decides which of them count. */
export function readTerraformValues(cluster: ClusterFile, report: Report): ValueSet | undefined {
  const { name, folder, resource, source } = cluster;
  const mapping = resource?.spec.terraform?.values;
  if (!mapping) return undefined;
  reportValueClashes(cluster, report);
  const file = findYamlFile(folder, 'terraform', report);
  const stored = file === undefined ? undefined : readResource(report.tree, file, terraformOutputsSchema);
  report.add(...(stored?.diagnostics ?? []));
  const { values = {}, outputs } = stored?.resource?.spec ?? {};
  const isCurrent = (value: string): boolean =>
    Object.hasOwn(values, value) && (stringAt(outputs, [value]) ?? mapping[value]) === mapping[value];
  const lacking = Object.keys(mapping).filter((value) => !isCurrent(value));
  if (lacking[0] !== undefined && !stored?.diagnostics.length) {
    report.error(
      'terraform-not-pulled',
      `${file ?? `${folder}/terraform.yaml`} does not hold the current ${listNames(lacking)}`,
      {
        at: below(source, 'spec', 'terraform', 'values', lacking[0]),
        hint: `Run "fleetwright terraform pull -c ${name}" and commit the file.`,
      },
    );
  }
  return (
    stored && {
      layer: 'terraform',
      values: Object.fromEntries(Object.entries(values).filter(([value]) => Object.hasOwn(mapping, value))),
      source: below(stored.source, 'spec'),
      via: (value) => mapping[value],
    }
  );
}

export function reportValueClashes({ resource, source }: ClusterFile, report: Report): void {
  for (const value of Object.keys(resource?.spec.terraform?.values ?? {})) {
    if (!Object.hasOwn(resource?.spec.values ?? {}, value)) continue;
    report.error('terraform-value-clash', `"${value}" comes from Terraform and is also set in the cluster's values`, {
      at: below(source, 'spec', 'terraform', 'values', value),
      onKey: true,
      hint: 'Keep one of the two.',
    });
  }
}
