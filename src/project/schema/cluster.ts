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
  textual,
  valueMap,
} from './common.js';
import { entrySchema } from './entry.js';
import { fluxSettingsSchema } from './flux.js';
import { globalSchema } from './global.js';
import { defaultsSchema } from './project.js';
import { schedulingSchema } from './scheduling.js';
import { kustomizationSchema } from './template.js';

const gitSchema = z
  .strictObject({
    owner: nonEmptyText.optional(),
    repository: nonEmptyText.optional(),
    url: z
      .string()
      .regex(
        /^(?:https?|ssh):\/\/./,
        'is not a URL that Flux accepts\nStart it with https:// or ssh://, as in ssh://git@host/owner/repo.',
      )
      .refine(
        (url) => !/^\w+:\/\/[^/@]*:[^/@]*@/.test(url),
        'holds a password\nPut it in a Secret, and name that in "secret_ref".',
      )
      .optional(),
    branch: nonEmptyText.default('main'),
    tag: nonEmptyText.optional().describe('Pins the cluster to this git tag.'),
    commit: textual(
      z
        .string()
        .regex(
          /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/,
          'is not a full commit id\nGive all of it, as "git rev-parse" prints it.',
        ),
    )
      .optional()
      .describe('Pins the cluster to this commit.'),
    path: text.optional().describe("The project's folder within the repository."),
    secret_ref: dnsSubdomain.optional(),
    source: dnsSubdomain.optional().describe('A GitRepository that the cluster already has; none is generated.'),
  })
  .refine(
    (git) =>
      git.url !== undefined || git.source !== undefined || (git.owner !== undefined && git.repository !== undefined),
    'names no repository\nGive "owner" and "repository", or "url", or "source".',
  )
  .refine((git) => git.tag === undefined || git.commit === undefined, 'has both "tag" and "commit"\nKeep one.')
  .refine(
    (git) => git.source === undefined || (git.tag === undefined && git.commit === undefined),
    'cannot pin a source that it does not generate\nRemove "source", or the "tag" or "commit".',
  );

const ociSchema = z
  .strictObject({
    registry: textual(
      z
        .string()
        .regex(/^[\w.[\]:-]+(?:\/[\w.-]+)*$/, 'is not a registry host\nWrite it with no scheme, as in ghcr.io.'),
    ),
    repository: nonEmptyText,
    tag_strategy: z.enum(['cluster', 'git-sha', 'version', 'manual']).default('git-sha'),
    tag: textual(
      z.string().regex(/^\w[\w.-]{0,127}$/, 'is not an OCI tag\nUse at most 128 letters, digits, "_", "." and "-".'),
    ).optional(),
    secret_ref: dnsSubdomain.optional(),
    provider: z.enum(['aws', 'azure', 'gcp', 'generic']).default('generic'),
    insecure: flag.default(false),
  })
  .refine((oci) => oci.tag_strategy !== 'manual' || oci.tag !== undefined, {
    path: ['tag_strategy'],
    message: 'needs a tag\nAdd "tag", or choose another strategy.',
  });

export const k0sConfigSchema = z.strictObject({
  k0s_version: nonEmptyText.optional(),
  telemetry_enabled: flag.optional(),
  dynamic_config: flag.optional(),
  sans: z.array(nonEmptyText).optional(),
  default_ssh: sshSchema.optional(),
});

export const clusterSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('Cluster'),
  metadata: metadataSchema.extend({
    code: text.optional(),
    context: nonEmptyText.optional().describe('The kubeconfig context that "apply" and "status" use.'),
    environment: text.optional(),
    region: text.optional(),
    timezone: text.optional(),
  }),
  spec: z
    .strictObject({
      git: gitSchema.optional(),
      oci: ociSchema.optional(),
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
    })
    .refine((spec) => spec.git !== undefined || spec.oci !== undefined, 'names no source\nAdd "git" or "oci".'),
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
