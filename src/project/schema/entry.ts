import * as z from 'zod';
import { dnsLabel, flag, textMap } from './common.js';
import { fluxSettingsSchema, namedFluxSettingsSchema } from './flux.js';
import { schedulingSchema } from './scheduling.js';
import { preservationSchema } from './template.js';

/** One item of a cluster's or a group's `templates`. */
export const entrySchema = z.strictObject({
  name: dnsLabel.describe('The template, or with "template" the name of this instance of it.'),
  template: dnsLabel.optional(),
  enabled: flag.optional(),
  namespace: dnsLabel.optional().describe("Replaces the template's namespace.default throughout this instance."),
  values: textMap.optional(),
  scheduling: schedulingSchema.optional(),
  flux: fluxSettingsSchema.optional(),
  kustomizations: z
    .record(
      z.string(),
      z.strictObject({
        preservation: preservationSchema.optional(),
        scheduling: schedulingSchema.optional(),
        flux: namedFluxSettingsSchema.optional(),
      }),
    )
    .optional(),
});
export type Entry = z.infer<typeof entrySchema>;
