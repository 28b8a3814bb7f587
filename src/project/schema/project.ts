import * as z from 'zod';
import {
  dnsLabel,
  dnsSubdomain,
  duration,
  ignored,
  KUSTODIAN_API,
  metadataSchema,
  nonEmptyText,
  text,
  textual,
} from './common.js';
import { fluxSettingsSchema } from './flux.js';
import { preservationModeSchema } from './template.js';
import { templateSourcesField } from './template-source.js';

export const defaultsSchema = z.strictObject({
  preservation: preservationModeSchema.exclude(['custom']).optional(),
  flux_namespace: dnsLabel.optional(),
  oci_repository_name: dnsSubdomain.optional(),
  oci_registry_secret_name: dnsSubdomain.optional(),
  flux_reconciliation_interval: duration.optional(),
  flux_reconciliation_timeout: duration.optional(),
  flux_reconciliation_retry_interval: duration.optional(),
});

export const BUILT_IN_DEFAULTS = {
  flux_namespace: 'flux-system',
  oci_repository_name: 'kustodian-oci',
  oci_registry_secret_name: 'kustodian-oci-registry',
  flux_reconciliation_interval: '10m',
  flux_reconciliation_timeout: '5m',
};
export type ProjectDefaults = Readonly<z.infer<typeof defaultsSchema> & typeof BUILT_IN_DEFAULTS>;

export const projectSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('Project'),
  // The project's name reaches no object, so it may be any text.
  metadata: metadataSchema.extend({ name: nonEmptyText }),
  spec: z
    .strictObject({
      compatibility: textual(z.enum(['1.0', '1.15']))
        .optional()
        .describe("Which release of Kustodian's behaviour to follow."),
      defaults: defaultsSchema.optional(),
      flux: fluxSettingsSchema.optional(),
      check: z
        .strictObject({
          ignore: z.array(nonEmptyText).optional().describe('Codes of rules that "check" leaves out.'),
          crds: z.array(nonEmptyText).optional().describe('Files or folders of CRDs to check objects against.'),
        })
        .optional(),
      flux_namespace: text.optional().describe('Has no effect; use defaults.flux_namespace.'),
      oci_repository: ignored,
      template_sources: templateSourcesField,
    })
    .nullish(),
});
export type ProjectResource = z.infer<typeof projectSchema>;
