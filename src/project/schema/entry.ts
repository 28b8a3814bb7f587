import * as z from 'zod';
import { isMap } from '../../base/data.js';
import { DNS_LABEL, dnsLabel, flag, nonEmptyText, valueMap } from './common.js';
import { fluxSettingsSchema, namedFluxSettingsSchema } from './flux.js';
import { schedulingSchema } from './scheduling.js';
import { preservationSchema } from './template.js';

const anyEntry = z.strictObject({
  name: dnsLabel.describe('The template, or with "template" the name of this instance of it.'),
  template: dnsLabel.optional(),
  enabled: flag.optional(),
  namespace: dnsLabel.optional().describe("Replaces the template's namespace.default throughout this instance."),
  values: valueMap.optional(),
  scheduling: schedulingSchema.optional(),
  flux: fluxSettingsSchema.optional(),
  kustomizations: z
    .record(
      z.string(),
      z.strictObject({
        enabled: flag.optional(),
        path: nonEmptyText
          .optional()
          .describe("Replaces the kustomization's path. It starts at the template's folder."),
        preservation: preservationSchema.optional(),
        scheduling: schedulingSchema.optional(),
        flux: namedFluxSettingsSchema.optional(),
      }),
    )
    .optional(),
});
export type Entry = z.infer<typeof anyEntry>;

/** Most entries are a name and some text values. A large fleet has so many that those get a short cut past zod. */
function plainEntry(input: unknown): Entry | typeof z.INVALID {
  if (!isMap(input)) return z.INVALID;
  const { name, values } = input;
  if (typeof name !== 'string' || !DNS_LABEL.test(name)) return z.INVALID;
  const size = Object.keys(input).length;
  if (size === 1) return { name };
  const isText = size === 2 && isMap(values) && Object.values(values).every((value) => typeof value === 'string');
  return isText ? { name, values: { ...values } as Record<string, string> } : z.INVALID;
}

/** One item of a cluster's or a group's `templates`. */
export const entrySchema = z.withParser(anyEntry, plainEntry);
