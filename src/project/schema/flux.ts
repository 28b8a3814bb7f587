import * as z from 'zod';
import { orNothing } from '../../diagnostics/diagnostic.js';
import { parseYaml } from '../../yaml/parse.js';
import { dnsLabel, dnsSubdomain, duration, flag, ignored, nonEmptyText, text, textMap } from './common.js';

function isYaml(source: string): boolean {
  return orNothing(() => parseYaml(source, undefined)) !== undefined;
}

const patchFields = z.strictObject({
  patch: z
    .string()
    .min(1)
    .refine(isYaml, 'is not valid YAML\nWrite a partial object, or a list of JSON patch operations, under "patch: |".')
    .default(''),
  path: nonEmptyText.optional().describe("A file that holds the patch, from this file's folder."),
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
const patchSchema = patchFields.refine(
  ({ patch, path }) => (patch === '') !== (path === undefined),
  'must be either text or a file\nGive it one of "patch" and "path".',
);
/** Once a project is loaded, `patch` holds the text of the file at `path`. */
export type FluxPatch = z.infer<typeof patchSchema>;

const imageSchema = z.strictObject({
  name: nonEmptyText,
  newName: nonEmptyText.optional(),
  newTag: nonEmptyText.optional(),
  digest: nonEmptyText.optional(),
});
export type FluxImage = z.infer<typeof imageSchema>;

const metadataSchema = z.strictObject({ labels: textMap.optional(), annotations: textMap.optional() });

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
  retryInterval: duration.optional(),
  timeout: duration.optional(),
  prune: flag.optional(),
  wait: flag.optional(),
  targetNamespace: dnsLabel.optional(),
  namePrefix: nonEmptyText.optional(),
  nameSuffix: nonEmptyText.optional(),
  commonMetadata: metadataSchema.optional(),
  metadata: metadataSchema.optional().describe('Of the Flux Kustomization itself, not of its manifests.'),
  substitute: flag.optional().describe('With false, Flux replaces no variable in the manifests.'),
  healthChecks: z
    .array(
      z.strictObject({
        apiVersion: nonEmptyText.optional(),
        kind: nonEmptyText,
        name: nonEmptyText,
        namespace: nonEmptyText.optional(),
      }),
    )
    .optional(),
  healthCheckExprs: z
    .array(
      z.strictObject({
        apiVersion: nonEmptyText,
        kind: nonEmptyText,
        current: nonEmptyText,
        inProgress: nonEmptyText.optional(),
        failed: nonEmptyText.optional(),
      }),
    )
    .optional(),
  components: z
    .array(nonEmptyText)
    .optional()
    .describe("Folders, from the kustomization's path, or with a leading / from the project's root."),
  images: z.array(imageSchema).optional(),
  substituteFrom: z
    .array(z.strictObject({ kind: z.enum(['Secret', 'ConfigMap']), name: dnsSubdomain, optional: flag.optional() }))
    .optional(),
  patches: z.array(patchSchema).optional(),
  controllers: ignored,
});
export type FluxSettings = z.infer<typeof fluxSettingsSchema>;

export const namedFluxSettingsSchema = fluxSettingsSchema.extend({
  name: dnsSubdomain
    .optional()
    .describe('Replaces INSTANCE-KUSTOMIZATION, so that one already in a cluster keeps its name.'),
  namespace: dnsLabel.optional().describe('The namespace of the Flux Kustomization itself, not of its manifests.'),
});
export type NamedFluxSettings = z.infer<typeof namedFluxSettingsSchema>;
