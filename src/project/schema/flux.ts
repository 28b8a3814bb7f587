import * as z from 'zod';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { parseYaml } from '../../yaml/parse.js';
import { dnsLabel, dnsSubdomain, duration, flag, ignored, text } from './common.js';

function isYaml(source: string): boolean {
  return orNothing(() => parseYaml(source, undefined)) !== undefined;
}

const patchSchema = z.strictObject({
  patch: z
    .string()
    .min(1)
    .refine(isYaml, 'is not valid YAML\nWrite a partial object, or a list of JSON patch operations, under "patch: |".'),
  target: z
    .strictObject({
      group: text.optional(),
      version: text.optional(),
      kind: text.optional(),
      name: text.optional(),
      namespace: text.optional(),
      labelSelector: text.optional(),
      annotationSelector: text.optional(),
    })
    .optional(),
});
export type FluxPatch = z.infer<typeof patchSchema>;

/** Fields of the Flux Kustomization, in Flux's spelling. */
export const fluxSettingsSchema = z.strictObject({
  decryption: z
    .strictObject({
      provider: z.literal('sops'),
      secretRef: z.strictObject({ name: dnsSubdomain }).optional(),
      serviceAccountName: dnsSubdomain.optional(),
    })
    .optional(),
  serviceAccountName: dnsSubdomain.optional(),
  suspend: flag.optional(),
  deletionPolicy: z.enum(['MirrorPrune', 'Delete', 'WaitForTermination', 'Orphan']).optional(),
  force: flag.optional(),
  interval: duration.optional(),
  targetNamespace: dnsLabel.optional(),
  substituteFrom: z
    .array(z.strictObject({ kind: z.enum(['Secret', 'ConfigMap']), name: dnsSubdomain, optional: flag.optional() }))
    .optional(),
  patches: z.array(patchSchema).optional(),
  controllers: ignored,
});
export type FluxSettings = z.infer<typeof fluxSettingsSchema>;

export const namedFluxSettingsSchema = fluxSettingsSchema.extend({
  name: dnsLabel
    .optional()
    .describe('Replaces INSTANCE-KUSTOMIZATION, so that one already in a cluster keeps its name.'),
});
