import * as z from 'zod';
import { parseFluxVersion } from '../flux/version.js';
import { isApiName, parseKubeVersion } from '../kubernetes/version.js';
import { FLEETWRIGHT_API, flag, nonEmptyText, textMap, textual } from '../project/schema/common.js';
import { SOURCE_KEY } from './source-key.js';

/** Text that `parse` puts in its normal form. `fault` is the cause, then a line with the remedy. */
function parsedText(parse: (text: string) => string | undefined, fault: string): z.ZodType<string> {
  const checked = z.string().refine((text) => parse(text) !== undefined, fault);
  return textual(checked.overwrite((text) => parse(text) ?? text));
}

const paths = z.array(nonEmptyText);

/** What may be set for all clusters, and again for some of them. */
const clusterFacts = {
  kubeVersion: parsedText(parseKubeVersion, 'is not a version of Kubernetes\nGive one such as "1.33".')
    .optional()
    .describe('The version of Kubernetes, as --kube-version.'),
  apiVersions: z
    .array(z.string().refine(isApiName, 'is not the name of an API\nGive GROUP/VERSION or GROUP/VERSION/KIND.'))
    .optional()
    .describe('More APIs that charts can see, as --api-versions.'),
  fluxVersion: parsedText(parseFluxVersion, 'is not a version of Flux\nGive one such as "2.9" or "2.9.4".')
    .optional()
    .describe('The version of Flux, as --flux-version.'),
  assume: paths.optional().describe('Files of objects that exist in the cluster but not in git, as --assume.'),
};

const clusterSchema = z
  .strictObject({
    entry: z
      .union([nonEmptyText, paths.min(1)])
      .optional()
      .describe('Where a cluster starts: a path, a list of paths, or a glob with one cluster for each match.'),
    name: nonEmptyText
      .optional()
      .describe("With an entry, the cluster's name. Without one, a name or glob that picks clusters."),
    labels: textMap.optional().describe('Labels for --selector.'),
    ...clusterFacts,
  })
  .refine(({ entry, name }) => entry ?? name, 'has no entry and no name\nAdd "entry" or "name".');

const ignoreSchema = z.strictObject({
  code: nonEmptyText.describe('The code of the findings to leave out.'),
  path: nonEmptyText.optional().describe('Only in this file, folder or glob.'),
  object: nonEmptyText.optional().describe('Only for this KIND/NAMESPACE/NAME or KIND/NAME, which may be a glob.'),
  clusters: z
    .union([nonEmptyText, paths.min(1)])
    .optional()
    .describe('Only in these clusters, by name or glob.'),
  reason: nonEmptyText.describe('Why the finding is acceptable.'),
});

const sourcesSchema = z.record(z.string(), nonEmptyText).check(({ value, issues }) => {
  const message = 'names no source\nWrite the key as KIND/NAMESPACE/NAME, as in GitRepository/apps/shop, or as a URL.';
  for (const key of Object.keys(value)) {
    if (!SOURCE_KEY.test(key)) issues.push({ code: 'custom', message, input: key, path: [key] });
  }
});

const specSchema = z.strictObject({
  clusters: z.array(clusterSchema).optional(),
  ...clusterFacts,
  sources: sourcesSchema.optional().describe('Local copies of Flux sources and URLs, as --source.'),
  strictSubstitute: flag.optional().describe('Whether an undefined variable is an error, as --strict-substitute.'),
  engine: z.enum(['builtin', 'kustomize']).optional().describe('What builds kustomizations, as --engine.'),
  crds: paths.optional().describe('Files or folders of CRDs to check objects against, as --crds.'),
  schemas: paths.optional().describe('Folders or URLs of schemas, as --schemas.'),
  policies: paths.optional().describe('Files or folders of ValidatingAdmissionPolicies, as --policy.'),
  dataKinds: z
    .array(
      z.string().regex(/^[A-Z]\w*(?:\.[a-z0-9-]+)*$/, 'is not a kind\nWrite KIND.GROUP, as in Ledger.example.com.'),
    )
    .optional()
    .describe('More kinds whose removal loses data, as KIND.GROUP.'),
  ignore: z.array(ignoreSchema).optional().describe('Findings to leave out, each with its reason.'),
});

export const settingsSchema = z.strictObject({
  apiVersion: z.literal(FLEETWRIGHT_API),
  kind: z.literal('Settings'),
  spec: specSchema.nullish(),
});

export type SettingsSpec = z.infer<typeof specSchema>;
export type ClusterSetting = z.infer<typeof clusterSchema>;
export type IgnoreSetting = z.infer<typeof ignoreSchema>;
