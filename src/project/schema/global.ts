import * as z from 'zod';
import { dnsLabel, dnsSubdomain, duration, holdsPassword, nonEmptyText, text, textual } from './common.js';

export const ipAddress = z
  .string()
  .refine(
    (address) => z.union([z.ipv4(), z.ipv6()]).safeParse(address).success,
    'is not an IP address\nWrite it as in 203.0.113.10.',
  );

export const namespacePrefix = textual(
  z
    .string()
    .regex(
      /^(?:[a-z0-9][-a-z0-9]{0,40})?$/,
      'cannot start a namespace name\nUse lower-case letters, digits and "-", as in acme-.',
    ),
);

/** A Git or Helm repository that apps' charts come from. */
export const chartSourceSchema = z
  .strictObject({
    kind: z.enum(['GitRepository', 'HelmRepository']),
    name: dnsSubdomain,
    namespace: dnsLabel.optional().describe("By default the environment's name, or the cluster's pcloudEnvName."),
    url: z
      .string()
      .regex(/^(?:https?|ssh|oci):\/\/./, 'is not a URL that Flux accepts\nStart it with https://, ssh:// or oci://.')
      .refine((url) => !holdsPassword(url), 'holds a password\nPut it in a Secret, and name that in "secretRef".')
      .optional()
      .describe("A GitRepository without one is the cluster's own repository."),
    branch: nonEmptyText.optional(),
    tag: nonEmptyText.optional(),
    commit: nonEmptyText.optional(),
    interval: duration.optional(),
    secretRef: z.strictObject({ name: dnsSubdomain }).optional(),
  })
  .refine(({ kind, url }) => kind === 'GitRepository' || url !== undefined, 'names no repository\nAdd "url".')
  .refine(({ kind, url }) => !url?.startsWith(kind === 'GitRepository' ? 'oci:' : 'ssh:'), {
    path: ['url'],
    message:
      'does not suit this kind of source\nUse ssh:// only for a GitRepository, and oci:// only for a HelmRepository.',
  })
  .refine(
    ({ kind, branch, tag, commit }) =>
      [branch, tag, commit].filter(Boolean).length <= (kind === 'GitRepository' ? 1 : 0),
    'has too many revisions\nA GitRepository takes one of "branch", "tag" and "commit"; a HelmRepository takes none.',
  );
export type ChartSource = z.infer<typeof chartSourceSchema>;

/** A Cluster's `spec.global`: what its infra apps read as `global`. Its environments inherit the first two fields. */
export const globalSchema = z.strictObject({
  pcloudEnvName: dnsLabel
    .optional()
    .describe("The name of the cluster's infrastructure; by default the cluster's own."),
  publicIP: z.array(ipAddress).optional(),
  namespacePrefix: namespacePrefix.optional(),
  infraAdminPublicKey: text.optional(),
  ingressPublic: dnsSubdomain.optional().describe('The public ingress class; by default PCLOUDENVNAME-ingress-public.'),
  sources: z.array(chartSourceSchema).optional().describe("The repositories that infra apps' charts come from."),
});
