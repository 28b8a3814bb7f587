import * as z from 'zod';
import { dnsSubdomain, flag, holdsPassword, nonEmptyText, text, textual } from './common.js';

const commitId = textual(
  z
    .string()
    .regex(/^[0-9a-f]{40}(?:[0-9a-f]{24})?$/, 'is not a full commit id\nGive all of it, as "git rev-parse" prints it.'),
);
export const registryHost = textual(
  z.string().regex(/^[\w.[\]:-]+(?:\/[\w.-]+)*$/, 'is not a registry host\nWrite it with no scheme, as in ghcr.io.'),
);
export const ociTag = textual(
  z.string().regex(/^\w[\w.-]{0,127}$/, 'is not an OCI tag\nUse at most 128 letters, digits, "_", "." and "-".'),
);

const gitFields = z.strictObject({
  owner: nonEmptyText.optional(),
  repository: nonEmptyText.optional(),
  url: z
    .string()
    .regex(
      /^(?:https?|ssh):\/\/./,
      'is not a URL that Flux accepts\nStart it with https:// or ssh://, as in ssh://git@host/owner/repo.',
    )
    .refine((url) => !holdsPassword(url), 'holds a password\nPut it in a Secret, and name that in "secret_ref".')
    .optional(),
  branch: nonEmptyText.optional(),
  tag: nonEmptyText.optional().describe("Pins the cluster's templates and manifests to this git tag."),
  commit: commitId.optional().describe('Pins them to this commit.'),
  path: text.optional().describe("The project's folder within the repository."),
  secret_ref: dnsSubdomain.optional(),
  source: dnsSubdomain.optional().describe('A GitRepository that the cluster already has; none is generated.'),
  recurse_submodules: flag.optional().describe('Has Flux fetch the submodules too.'),
});

const hasOnePin = ({ tag, commit }: z.infer<typeof gitFields>): boolean => tag === undefined || commit === undefined;
const TWO_PINS = 'has both "tag" and "commit"\nKeep one.';

const ociFields = z.strictObject({
  registry: registryHost,
  repository: nonEmptyText,
  tag_strategy: z.enum(['cluster', 'git-sha', 'version', 'manual']),
  tag: ociTag.optional(),
  secret_ref: dnsSubdomain.optional(),
  provider: z.enum(['aws', 'azure', 'gcp', 'generic']),
  insecure: flag,
});

/** What one file says of a cluster's source. The cluster's groups may say the rest. */
export const partialSource = {
  git: gitFields.refine(hasOnePin, TWO_PINS).optional(),
  oci: ociFields.partial().optional(),
};
export type PartialSource = z.infer<z.ZodObject<typeof partialSource>>;

/** A cluster's source, once all files have had their say. */
export const wholeSource = {
  git: gitFields
    .extend({ branch: nonEmptyText.default('main') })
    .refine(namesRepository, 'names no repository\nGive "owner" and "repository", or "url", or "source".')
    .refine(hasOnePin, TWO_PINS)
    .refine(
      (git) => git.source === undefined || (git.tag === undefined && git.commit === undefined),
      'cannot pin a source that it does not generate\nRemove "source", or the "tag" or "commit".',
    )
    .optional(),
  oci: ociFields
    .extend({
      tag_strategy: ociFields.shape.tag_strategy.default('git-sha'),
      provider: ociFields.shape.provider.default('generic'),
      insecure: flag.default(false),
    })
    .refine((oci) => oci.tag_strategy !== 'manual' || oci.tag !== undefined, {
      path: ['tag_strategy'],
      message: 'needs a tag\nAdd "tag", or choose another strategy.',
    })
    .optional(),
};

export function namesRepository({ url, source, owner, repository }: z.infer<typeof gitFields>): boolean {
  return url !== undefined || source !== undefined || (owner !== undefined && repository !== undefined);
}

export const hasSource = ({ git, oci }: PartialSource): boolean => git !== undefined || oci !== undefined;
export const NO_SOURCE = 'names no source\nAdd "git" or "oci", here or in one of its groups.';
