import * as z from 'zod';
import { dnsSubdomain, KUSTODIAN_API, metadataSchema, nonEmptyText, sshSchema, text, textMap } from './common.js';
import { TAINT_EFFECTS } from './scheduling.js';

const taintSchema = z.strictObject({ key: nonEmptyText, value: text.optional(), effect: z.enum(TAINT_EFFECTS) });

const marks = { labels: textMap.optional(), taints: z.array(taintSchema).optional(), annotations: textMap.optional() };

export const nodeSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('Node'),
  metadata: metadataSchema.extend({ name: dnsSubdomain, cluster: nonEmptyText }),
  spec: z.strictObject({
    role: z.enum(['controller', 'worker', 'controller+worker']),
    address: nonEmptyText,
    profile: nonEmptyText.optional(),
    ssh: sshSchema.optional(),
    ...marks,
  }),
});
export type NodeResource = z.infer<typeof nodeSchema>;

export const nodeProfileSchema = z.strictObject({
  apiVersion: z.literal(KUSTODIAN_API),
  kind: z.literal('NodeProfile'),
  metadata: metadataSchema,
  spec: z.strictObject({ name: nonEmptyText.optional(), description: text.optional(), ...marks }),
});
export type NodeProfileResource = z.infer<typeof nodeProfileSchema>;

/** A node, flat: its name beside the fields of its spec. */
export type Node = { name: string } & NodeResource['spec'];

export type NodeProfile = { name: string; display_name?: string } & Omit<NodeProfileResource['spec'], 'name'>;

export function nodeFromResource({ metadata, spec }: NodeResource): Node {
  return { name: metadata.name, ...spec };
}

export function nodeProfileFromResource({ metadata, spec }: NodeProfileResource): NodeProfile {
  const { name: display_name, ...rest } = spec;
  return { name: metadata.name, ...(display_name !== undefined && { display_name }), ...rest };
}
