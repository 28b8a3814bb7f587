import * as z from 'zod';
import { FLEETWRIGHT_API, metadataSchema, textMap, valueMap } from './common.js';
import { entrySchema } from './entry.js';
import { fluxSettingsSchema } from './flux.js';
import { partialSource } from './source.js';

const labelSelectorSchema = z.strictObject({
  matchLabels: textMap.optional(),
  matchExpressions: z
    .array(
      z.strictObject({
        key: z.string(),
        operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist']),
        values: z.array(z.coerce.string()).optional(),
      }),
    )
    .optional(),
});

export const selectorSchema = z
  .union([z.string().min(1), labelSelectorSchema, textMap])
  .describe('The labels that a cluster must have: a map, a Kubernetes label selector, or text as for -l. {} is all.');

export const clusterGroupSchema = z.strictObject({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('ClusterGroup'),
  metadata: metadataSchema,
  spec: z.strictObject({
    selector: selectorSchema,
    priority: z
      .preprocess((value) => (typeof value === 'string' && /^[-+]?\d+$/.test(value) ? Number(value) : value), z.int())
      .optional()
      .describe('Where groups disagree, the higher wins. The default is 0.'),
    ...partialSource,
    values: valueMap.optional(),
    templates: z.array(entrySchema).optional(),
    flux: fluxSettingsSchema.optional(),
  }),
});
export type ClusterGroupResource = z.infer<typeof clusterGroupSchema>;
