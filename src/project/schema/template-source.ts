import * as z from 'zod';
import { FLEETWRIGHT_API, ignored, nonEmptyText, textMap, textual } from './common.js';
import { ociTag, registryHost } from './source.js';

const countSet = (...fields: unknown[]): number => fields.filter((field) => field !== undefined).length;
const matching = (pattern: RegExp, message: string) => textual(z.string().regex(pattern, message));

const path = nonEmptyText.optional().describe('The folder to copy, in place of the whole.');

const git = z.strictObject({
  url: nonEmptyText,
  ref: z
    .strictObject({ branch: nonEmptyText.optional(), tag: nonEmptyText.optional(), commit: nonEmptyText.optional() })
    .refine(
      ({ branch, tag, commit }) => countSet(branch, tag, commit) === 1,
      'must name one revision\nGive it one of "branch", "tag" and "commit".',
    ),
  path,
});

const oci = z
  .strictObject({
    registry: registryHost,
    repository: nonEmptyText,
    tag: ociTag.optional(),
    digest: matching(/^sha256:[0-9a-f]{64}$/, 'is not a digest\nWrite sha256: and 64 hexadecimal digits.').optional(),
    path,
  })
  .refine(({ tag, digest }) => countSet(tag, digest) > 0, 'names no version\nAdd "tag" or "digest".');

const http = z.strictObject({
  url: nonEmptyText,
  checksum: matching(
    /^(?:(?:sha256:)?[0-9a-fA-F]{64}|sha384:[0-9a-fA-F]{96}|sha512:[0-9a-fA-F]{128})$/,
    'is not a checksum\nWrite sha256:, sha384: or sha512:, then the hexadecimal digits.',
  ).optional(),
  headers: textMap.optional(),
  path,
});

export const templateSourceSchema = z
  .strictObject({
    name: matching(/^[A-Za-z0-9][\w-]{0,62}$/, 'cannot name a folder\nUse at most 63 letters, digits, "-" and "_".'),
    git: git.optional(),
    oci: oci.optional(),
    http: http.optional(),
    ttl: ignored,
  })
  .refine(
    (source) => countSet(source.git, source.oci, source.http) === 1,
    'must have one origin\nGive it one of "git", "oci" and "http".',
  );
export type TemplateSource = z.infer<typeof templateSourceSchema>;

/** Any other shape is accepted too, as it always was. Only the commands that fetch the sources refuse it. */
export const templateSourcesField = z
  .union([z.array(templateSourceSchema), z.unknown()])
  .optional()
  .describe('Templates that "fleetwright sources fetch" copies into templates/sources/.');

/** `templates/sources/NAME.lock`, which `sources fetch` writes. */
export const sourceLockSchema = z.object({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('TemplateSourceLock'),
  origin: z.string(),
  revision: nonEmptyText,
  files: textMap,
});
export type SourceLock = z.infer<typeof sourceLockSchema>;
