import * as z from 'zod';
import {
  dnsLabel,
  dnsSubdomain,
  duration,
  flag,
  ignored,
  KUSTODIAN_API,
  metadataSchema,
  nonEmptyText,
  text,
} from './common.js';
import { namedFluxSettingsSchema } from './flux.js';
import { substitutionSchema, versionEntrySchema } from './substitution.js';

export const preservationModeSchema = z.enum(['none', 'stateful', 'custom']);

export const preservationSchema = z.strictObject({
  mode: preservationModeSchema.default('stateful'),
  keep_resources: z.array(nonEmptyText).optional().describe('The kinds that "custom" keeps.'),
});
export type Preservation = z.infer<typeof preservationSchema>;

export const kustomizationSchema = z.strictObject({
  name: dnsLabel,
  path: nonEmptyText.describe("The folder of its manifests, from this file's folder."),
  enabled: flag.optional().describe('With false, it runs only where an entry turns it on.'),
  namespace: z.strictObject({ default: dnsLabel, create: flag.optional() }).optional(),
  depends_on: z
    .array(
      z.union([nonEmptyText, z.strictObject({ raw: z.strictObject({ name: dnsSubdomain, namespace: dnsLabel }) })]),
    )
    .optional()
    .describe('NAME within this template, INSTANCE/NAME, or {raw: {name, namespace}}.'),
  substitutions: z.array(substitutionSchema).optional(),
  health_checks: z
    .array(
      z.strictObject({
        kind: nonEmptyText,
        name: nonEmptyText,
        namespace: nonEmptyText.optional(),
        api_version: nonEmptyText.optional(),
      }),
    )
    .optional()
    .describe('Flux ignores these unless "wait" is false.'),
  health_check_exprs: z
    .array(
      z.strictObject({
        api_version: nonEmptyText,
        kind: nonEmptyText,
        current: nonEmptyText,
        failed: nonEmptyText.optional(),
        namespace: ignored,
      }),
    )
    .optional(),
  prune: flag.default(true),
  wait: flag.default(true),
  timeout: duration.optional(),
  retry_interval: duration.optional(),
  preservation: preservationSchema.optional(),
  flux: namedFluxSettingsSchema.optional(),
  auth: ignored,
});
export type TemplateKustomization = z.infer<typeof kustomizationSchema>;

export const templateSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('Template'),
  metadata: metadataSchema,
  spec: z.strictObject({
    requirements: z
      .array(
        z.strictObject({
          type: z.literal('nodeLabel'),
          key: nonEmptyText,
          value: text.optional(),
          atLeast: z.int().positive().default(1),
        }),
      )
      .optional(),
    versions: z
      .array(versionEntrySchema)
      .optional()
      .describe('Versions that every kustomization of the template gets.'),
    kustomizations: z.array(kustomizationSchema).min(1),
  }),
});
export type TemplateResource = z.infer<typeof templateSchema>;
