import * as z from 'zod';
import { QUANTITY } from '../../kubernetes/schema/values.js';
import { flag, nonEmptyText, text, textMap } from './common.js';

export const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'] as const;
export const TAINT_EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'] as const;

const expressions = z.array(
  z.strictObject({
    key: nonEmptyText,
    operator: z.enum(['In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt']),
    values: z.array(text).optional(),
  }),
);
const labelSelector = z.strictObject({ match_labels: textMap.optional(), match_expressions: expressions.optional() });
const weight = z.int().min(1).max(100);

const nodeTerm = z.strictObject({ match_expressions: expressions.optional(), match_fields: expressions.optional() });
const podTerm = z.strictObject({
  topology_key: nonEmptyText,
  label_selector: labelSelector.optional(),
  namespaces: z.array(text).optional(),
  namespace_selector: labelSelector.optional(),
});
const podAffinity = z.strictObject({
  required: z.array(podTerm).optional(),
  preferred: z.array(z.strictObject({ weight, pod_affinity_term: podTerm })).optional(),
});

const quantities = textMap.superRefine((amounts, context) => {
  for (const [name, amount] of Object.entries(amounts)) {
    // Flux substitutes after it patches.
    if (QUANTITY.test(amount) || amount.includes('${')) continue;
    const message = 'is not a quantity\nWrite a number and a unit, as in 250m or 512Mi.';
    context.addIssue({ code: 'custom', path: [name], message });
  }
});
const resourcesSchema = z.strictObject({ requests: quantities.optional(), limits: quantities.optional() });
export type Resources = z.infer<typeof resourcesSchema>;

const placementSchema = z.strictObject({
  node_selector: textMap.optional(),
  affinity: z
    .strictObject({
      node: z
        .strictObject({
          required: z.array(nodeTerm).optional(),
          preferred: z.array(z.strictObject({ weight, preference: nodeTerm })).optional(),
        })
        .optional(),
      pod: podAffinity.optional(),
      pod_anti: podAffinity.optional(),
    })
    .optional(),
  tolerations: z
    .array(
      z.strictObject({
        key: text.optional(),
        operator: z.enum(['Equal', 'Exists']).optional(),
        value: text.optional(),
        effect: z.enum(TAINT_EFFECTS).optional(),
        toleration_seconds: z.int().optional(),
      }),
    )
    .optional(),
  topology_spread: z
    .array(
      z.strictObject({
        max_skew: z.int().positive(),
        topology_key: nonEmptyText,
        when_unsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
        label_selector: labelSelector.optional(),
        min_domains: z.int().positive().optional(),
        match_label_keys: z.array(text).optional(),
      }),
    )
    .optional(),
  priority_class: nonEmptyText.optional(),
  resources: resourcesSchema.optional().describe('For the container named "main", or else a pod\'s first container.'),
  containers: z.record(z.string(), z.strictObject({ resources: resourcesSchema.optional() })).optional(),
});
/** The part of scheduling that applies to one pod template. */
export type Placement = z.infer<typeof placementSchema>;

export const schedulingSchema = placementSchema.extend({
  disabled: flag.optional(),
  workloads: z.record(z.string(), placementSchema.extend({ kind: z.enum(WORKLOAD_KINDS).optional() })).optional(),
});
export type Scheduling = z.infer<typeof schedulingSchema>;
