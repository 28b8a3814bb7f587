import * as z from 'zod';
import {
  dnsLabel,
  dnsSubdomain,
  FLEETWRIGHT_API,
  flag,
  ignored,
  KUSTODIAN_API,
  metadataSchema,
  nonEmptyText,
  sshSchema,
  text,
  textMap,
  valueMap,
} from './common.js';
import { entrySchema } from './entry.js';
import { fluxSettingsSchema } from './flux.js';
import { globalSchema } from './global.js';
import { defaultsSchema } from './project.js';
import { schedulingSchema } from './scheduling.js';
import { hasSource, NO_SOURCE, partialSource, wholeSource } from './source.js';
import { kustomizationSchema } from './template.js';

export const k0sConfigSchema = z.strictObject({
  k0s_version: nonEmptyText.optional(),
  telemetry_enabled: flag.optional(),
  dynamic_config: flag.optional(),
  sans: z.array(nonEmptyText).optional(),
  default_ssh: sshSchema.optional(),
});

/** A cluster's file, which may leave its source, or part of it, to its groups. */
export const clusterFileSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('Cluster'),
  metadata: metadataSchema.extend({
    code: text.optional(),
    context: nonEmptyText.optional().describe('The kubeconfig context that "apply" and "status" use.'),
    environment: text.optional(),
    region: text.optional(),
    timezone: text.optional(),
  }),
  spec: z.strictObject({
    ...partialSource,
    code: text.optional(),
    domain: text.optional(),
    github: z
      .strictObject({ organization: nonEmptyText, repository: nonEmptyText, branch: nonEmptyText.default('main') })
      .optional(),
    values: valueMap.optional(),
    terraform: z
      .strictObject({
        dir: nonEmptyText.optional().describe("The Terraform configuration, from the cluster's folder."),
        values: textMap.describe('Value name: an output, then a path into it.'),
      })
      .optional(),
    global: globalSchema.optional(),
    defaults: defaultsSchema.optional(),
    flux: fluxSettingsSchema.optional(),
    scheduling: schedulingSchema.optional(),
    templates: z.array(entrySchema).optional(),
    kustomizations: z
      .array(kustomizationSchema)
      .optional()
      .describe("The cluster's own manifests, in the form of a template's kustomizations."),
    secrets: z
      .array(
        z.strictObject({
          name: dnsSubdomain,
          env_var: nonEmptyText,
          namespace: dnsLabel.default('default'),
          key: nonEmptyText.default('token'),
          annotations: textMap.optional(),
        }),
      )
      .optional(),
    nodes: z.array(nonEmptyText).optional().describe('Node files or folders, in place of nodes/.'),
    node_defaults: z.strictObject({ label_prefix: text.optional(), ssh: sshSchema.optional() }).optional(),
    plugins: z
      .array(z.strictObject({ name: nonEmptyText, config: z.record(z.string(), z.unknown()).optional() }))
      .optional(),
    template_sources: ignored,
  }),
});
export type ClusterDocument = z.infer<typeof clusterFileSchema>;

/** A cluster that names its whole source. */
export const clusterSchema = clusterFileSchema.extend({
  spec: clusterFileSchema.shape.spec.extend(wholeSource).refine(hasSource, NO_SOURCE),
});
export type ClusterResource = z.infer<typeof clusterSchema>;

/** `clusters/NAME/terraform.yaml`, which `terraform pull` writes. */
export const terraformOutputsSchema = z.strictObject({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('TerraformOutputs'),
  metadata: metadataSchema,
  spec: z.strictObject({
    values: textMap,
    outputs: textMap.optional().describe('The output and path that each value was read from.'),
  }),
});
export type TerraformOutputsResource = z.infer<typeof terraformOutputsSchema>;
