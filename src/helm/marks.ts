// A chart may put a value anywhere, in any form. To learn which fields come from a secret, from SOPS ciphertext or
// from a placeholder, the release is rendered again with those values changed, and what differs is marked.
import { isDeepStrictEqual } from 'node:util';
import { type DataPath, forEachText, mapAt } from '../base/data.js';
import type { RenderedObject } from '../cluster/model.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { ChartRenderer, Outcome } from './chart-renderer.js';
import type { ChartTraits } from './chart-traits.js';
import { withStandIns } from './ciphertext.js';
import type { HelmController } from './controller.js';
import { checksValues, installationOf } from './installation.js';
import type { Chart, ChartObject, HelmCluster } from './model.js';
import { withNumbers, withPlaceholdersTraced } from './placeholders.js';
import { differingPaths, withheld, withoutSecrets } from './secrets.js';
import type { Values } from './values.js';

interface ReadyRelease {
  readonly manifest: RenderedObject;
  readonly chart: Chart;
  readonly traits: ChartTraits;
  readonly values: Values;
  /** The same, with decoys for what is secret. */
  readonly decoy: Values;
  readonly apiVersions: readonly string[];
  /** Some of its values are unknown offline. */
  readonly incomplete: boolean;
}

/** The release's objects, with their secret and unknown fields marked, or its faults, with no secret in them. */
export async function renderMarked(
  { cluster, controller, renderer }: { cluster: HelmCluster; controller: HelmController; renderer: ChartRenderer },
  { manifest, chart, traits, values, decoy, apiVersions, incomplete }: ReadyRelease,
): Promise<Outcome> {
  const isSecret = Boolean(manifest.secretPaths?.length) || !isDeepStrictEqual(values.values, decoy.values);
  const render = (release: KubeObject, from: Values, validates: boolean, otherStandIns = false): Promise<Outcome> => {
    const standIns = withStandIns(from.values, otherStandIns);
    const isOpen = from.unknown.some(({ isWhole }) => isWhole);
    return renderer.render(chart, {
      installation: installationOf(release, controller),
      values: standIns.values,
      integers: from.integers,
      gaps: {
        paths: [...standIns.paths, ...(incomplete ? pathsWith(standIns.values, /\$\{/) : [])],
        fixed: isOpen ? mapAt(release, ['spec', 'values']) : undefined,
      },
      validatesValues: validates && checksValues(release),
      kubeVersion: cluster.kubeVersion,
      apiVersions,
      traits,
      isSecret,
    });
  };

  const real = await render(manifest.object, values, true);
  // Decoys need not fit the chart's schema, so it applies to them only to compare failures.
  const withDecoys = isSecret ? await render(withoutSecrets(manifest), decoy, Boolean(real.faults)) : real;
  if (real.faults) {
    const isHarmless = ({ message }: Diagnostic): boolean =>
      withDecoys.faults?.some((other) => other.message === message) ?? false;
    return { faults: real.faults.map((fault) => (isHarmless(fault) ? fault : withheld(fault))) };
  }

  const isEncrypted = manifest.encrypted && withStandIns(values.values, false).paths.length > 0;
  const withOtherStandIns = isEncrypted ? await render(manifest.object, values, false, true) : real;
  const [secret, encrypted] = [withDecoys, withOtherStandIns].map((other) =>
    other === real ? [] : differingPaths(real.objects, other.objects ?? []),
  );

  const numbered = withNumbers(incomplete ? values.values : {});
  const ofNumbers =
    numbered.numbers.size > 0
      ? await render(manifest.object, { ...values, values: numbered.values }, false)
      : undefined;
  const traced = ofNumbers?.objects ? withPlaceholdersTraced(real.objects, ofNumbers.objects, numbered) : real.objects;

  const objects = traced.map((item, index) => ({
    ...withEncrypted(item, encrypted?.[index] ?? []),
    ...(secret?.[index]?.length && { secretPaths: secret[index] }),
  }));
  return { objects: incomplete ? objects.map(withUnknownPassedOn) : objects };
}

function pathsWith(value: unknown, pattern: RegExp): DataPath[] {
  const paths: DataPath[] = [];
  forEachText(value, (text, path, inKey) => !inKey && pattern.test(text) && paths.push([...path]));
  return paths;
}

function withEncrypted(item: ChartObject, paths: readonly DataPath[]): ChartObject {
  return paths.length > 0 ? { ...item, encrypted: true, unknownPaths: [...(item.unknownPaths ?? []), ...paths] } : item;
}

/** Marks the fields that a placeholder reached, or ciphertext that is not among the values, as in a post-renderer. */
function withUnknownPassedOn(item: ChartObject): ChartObject {
  const unknownPaths = [...(item.unknownPaths ?? []), ...pathsWith(item.object, /\$\{/)];
  return withEncrypted({ ...item, unknownPaths }, pathsWith(item.object, /ENC\[AES256_GCM,/));
}
