import * as z from 'zod';
import { anyValue, dnsSubdomain, flag, ignored, nonEmptyText, text, variableName } from './common.js';

const named = { name: variableName, default: text.optional() };
const versionRules = {
  constraint: text.optional().describe('A semver range, such as ^1.2.0.'),
  tag_pattern: text.optional().describe('A regular expression that tags must match.'),
  exclude_prerelease: flag.default(true),
};

const registrySchema = z.strictObject({ image: nonEmptyText, type: z.enum(['dockerhub', 'ghcr']).optional() });
const chartSchema = z
  .strictObject({
    chart: nonEmptyText,
    repository: z
      .string()
      .regex(/^[a-z]+:\/\/./, 'is not a URL\nWrite it in full, as in https://charts.example.com.')
      .optional(),
    oci: z
      .string()
      .regex(/^oci:\/\/./, 'is not an OCI URL\nStart it with oci://.')
      .optional(),
  })
  .refine(
    (chart) => chart.repository !== undefined || chart.oci !== undefined,
    'names no repository\nAdd "repository" or "oci".',
  );

const generic = z.strictObject({
  type: z.literal('generic').optional(),
  ...named,
  default: anyValue.optional(),
  secret: dnsSubdomain.optional().describe('An existing Secret that holds the value.'),
  preserve_case: ignored,
});
// Kustodian lets a version go without its registry; such a value is deployed but never updated.
const version = z.strictObject({
  type: z.literal('version'),
  ...named,
  registry: registrySchema.optional(),
  ...versionRules,
});
const helm = z.strictObject({ type: z.literal('helm'), ...named, helm: chartSchema.optional(), ...versionRules });
const namespace = z.strictObject({ type: z.literal('namespace'), ...named });
const onePassword = z.strictObject({
  type: z.literal('1password'),
  ...named,
  ref: z
    .string()
    .regex(
      /^op:\/\/[^/]+\/[^/]+(?:\/[^/]+){1,2}$/,
      'is not a 1Password reference\nWrite op://vault/item/field or op://vault/item/section/field.',
    ),
});
const doppler = z.strictObject({
  type: z.literal('doppler'),
  ...named,
  project: nonEmptyText,
  config: nonEmptyText,
  secret: nonEmptyText,
});

export const substitutionSchema = z.discriminatedUnion('type', [
  generic,
  version,
  helm,
  namespace,
  onePassword,
  doppler,
]);

export const versionEntrySchema = z
  .strictObject({ ...named, registry: registrySchema.optional(), helm: chartSchema.optional(), ...versionRules })
  .refine(
    (entry) => (entry.registry === undefined) !== (entry.helm === undefined),
    'must be either an image or a chart\nGive it one of "registry" and "helm".',
  );

export type Substitution = z.infer<typeof substitutionSchema>;
export type GenericSubstitution = z.infer<typeof generic>;
export type VersionSubstitution = z.infer<typeof version>;
export type HelmSubstitution = z.infer<typeof helm>;
export type NamespaceSubstitution = z.infer<typeof namespace>;
export type OnePasswordSubstitution = z.infer<typeof onePassword>;
export type DopplerSubstitution = z.infer<typeof doppler>;

export function isGenericSubstitution(substitution: Substitution): substitution is GenericSubstitution {
  return substitution.type === undefined || substitution.type === 'generic';
}

export function isVersionSubstitution(substitution: Substitution): substitution is VersionSubstitution {
  return substitution.type === 'version';
}

export function isHelmSubstitution(substitution: Substitution): substitution is HelmSubstitution {
  return substitution.type === 'helm';
}

export function isNamespaceSubstitution(substitution: Substitution): substitution is NamespaceSubstitution {
  return substitution.type === 'namespace';
}

export function isOnePasswordSubstitution(substitution: Substitution): substitution is OnePasswordSubstitution {
  return substitution.type === '1password';
}

export function isDopplerSubstitution(substitution: Substitution): substitution is DopplerSubstitution {
  return substitution.type === 'doppler';
}

/** Whether the value comes from a Secret in the cluster, and is never written out. */
export function isSecretSubstitution(substitution: Substitution): boolean {
  return substitution.type === '1password' || 'secret' in substitution;
}

/** The Secret that Flux reads a secret substitution from: the one that it names, else the one that `secrets sync` fills. */
export function secretHolder(substitution: Substitution, kustomization: string): string {
  return (isGenericSubstitution(substitution) && substitution.secret) || `${kustomization}-secrets`;
}
