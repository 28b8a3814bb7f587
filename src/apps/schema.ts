import * as z from 'zod';
import { type DataMap, isMap } from '../base/data.js';
import {
  dnsLabel,
  dnsSubdomain,
  FLEETWRIGHT_API,
  metadataSchema,
  nonEmptyText,
  text,
} from '../project/schema/common.js';
import { chartSourceSchema, ipAddress, namespacePrefix } from '../project/schema/global.js';

const ipv4 = z.ipv4('is not an IPv4 address\nWrite it as in 10.1.0.1.');

/** Checked later, against the app's own schema. It is not a zod record, which would drop a `__proto__` key. */
const values: z.ZodType<DataMap> = z
  .unknown()
  .transform((input, context) => {
    if (isMap(input)) return input;
    if (input !== null) context.issues.push({ code: 'invalid_type', expected: 'object', input });
    return {};
  })
  .meta({ type: 'object' });

const chartSchema = z.strictObject({
  chart: nonEmptyText,
  version: nonEmptyText.optional(),
  sourceRef: z.strictObject({
    kind: z.enum(['GitRepository', 'HelmRepository']),
    name: dnsSubdomain,
    namespace: dnsLabel.optional().describe("By default the environment's name."),
  }),
});

const networkSchema = z.strictObject({
  name: nonEmptyText.optional().describe('What a user gives for a network input.'),
  ingressClass: dnsSubdomain.optional(),
  certificateIssuer: text.optional(),
  domain: dnsSubdomain.optional(),
  allocatePortAddr: text.optional(),
});

const addressesSchema = z.strictObject({
  dns: ipv4,
  dnsInClusterIP: ipv4,
  ingress: ipv4,
  headscale: ipv4,
  servicesFrom: ipv4,
  servicesTo: ipv4,
});
export type EnvironmentAddresses = z.infer<typeof addressesSchema>;

/** `clusters/CLUSTER/environments/ID.yaml` */
export const environmentSchema = z.strictObject({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('Environment'),
  metadata: metadataSchema,
  spec: z.strictObject({
    domain: dnsSubdomain,
    privateDomain: dnsSubdomain.optional().describe('By default p.DOMAIN.'),
    contactEmail: text.optional(),
    adminPublicKey: text.optional(),
    pcloudEnvName: dnsLabel.optional().describe("By default the cluster's."),
    publicIP: z.array(ipAddress).optional().describe("By default the cluster's."),
    nameserverIP: z.array(ipAddress).optional(),
    namespacePrefix: namespacePrefix.optional().describe('By default the name and "-".'),
    network: addressesSchema.optional(),
    networks: z.strictObject({ public: networkSchema.optional(), private: networkSchema.optional() }).optional(),
    ingress: z.strictObject({ chart: chartSchema.optional() }).optional(),
    authProxy: z
      .strictObject({
        chart: chartSchema.optional(),
        image: z
          .strictObject({
            registry: nonEmptyText.optional(),
            repository: nonEmptyText,
            name: nonEmptyText,
            tag: nonEmptyText,
            pullPolicy: z.enum(['Always', 'IfNotPresent', 'Never']).optional(),
          })
          .optional(),
        whoAmIAddr: text.optional(),
        loginAddr: text.optional(),
        membershipAddr: text.optional(),
      })
      .optional(),
    sources: z.array(chartSourceSchema).optional().describe("The repositories that its apps' charts come from."),
  }),
});
export type EnvironmentResource = z.infer<typeof environmentSchema>;

/** `clusters/CLUSTER/apps/ID.yaml` */
export const appInstanceSchema = z.strictObject({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('AppInstance'),
  metadata: metadataSchema,
  spec: z.strictObject({
    app: nonEmptyText.describe('An app of the catalog: apps/NAME.cue or apps/NAME/.'),
    type: z.enum(['env', 'infra']).optional().describe("Overrides the app's appType."),
    environment: dnsLabel.optional().describe('For an env app.'),
    namespace: dnsLabel,
    values: values.optional(),
  }),
});
export type AppInstanceResource = z.infer<typeof appInstanceSchema>;

/** The file that `app render` reads. The prelude checks the rest of `global`. */
export const appRequestSchema = z.strictObject({
  type: z.enum(['env', 'infra']).optional(),
  global: values.optional(),
  release: z.strictObject({
    appInstanceId: text.optional(),
    namespace: text,
    repoAddr: text.optional(),
    appDir: text.optional(),
  }),
  values: values.optional(),
});
export type AppRequest = z.infer<typeof appRequestSchema>;
