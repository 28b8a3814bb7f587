import { type Diagnostic, mergeDiagnostics, warning } from '../diagnostics/diagnostic.js';
import { Ignores } from '../settings/ignores.js';
import type { Settings } from '../settings/load.js';
import { type Baseline, diagnosticKey, type Sighting } from './baseline.js';
import { DIFF_WARNINGS, misspeltRule } from './codes.js';
import { withoutEchoes } from './earlier.js';
import { type Occurrence, toDiagnostics } from './merge.js';

/** All that a check found, before anything is left out. */
export interface Found {
  /** Those of the rules. */
  readonly occurrences: readonly Occurrence[];
  /** Those of compiling, finding and rendering the clusters. */
  readonly earlier: readonly Diagnostic[];
}

export function diagnosticsIn({ occurrences, earlier }: Found): Diagnostic[] {
  return withoutEchoes(mergeDiagnostics(earlier), toDiagnostics(occurrences));
}

/** Leaves out what the settings or `codes` ignore. `unused` warns of each entry of the settings that hid nothing. */
export function withoutIgnored(
  found: Found,
  settings: Settings,
  codes: readonly string[],
): { kept: Found; ignored: number; unused: Diagnostic[] } {
  const entries = settings.ignore ?? [];
  const ignores = new Ignores([...entries, ...codes.map((code) => ({ code }))]);
  const [occurrences, hidden] = partition(found.occurrences, ({ finding, cluster }) => {
    const { code, object, stopsRender } = finding;
    if (stopsRender || !ignores.names(code)) return true;
    return !ignores.hides({ code, cluster, file: finding.place.file, objects: object ? [object] : [] });
  });
  const all = mergeDiagnostics(found.earlier);
  const earlier = ignores.filter(all);
  const unused = ignores.unused().flatMap((index) => {
    const code = entries[index]?.code;
    if (code === undefined || DIFF_WARNINGS.includes(code)) return [];
    const meant = misspeltRule(code);
    const hint = meant
      ? `Did you mean "${meant}"?`
      : 'Remove it, or correct its path, object or clusters. A danger or a failed render cannot be ignored.';
    return [
      warning('unused-ignore', `this ignore of "${code}" matches no finding`, {
        ...settings.placeOf('ignore', index, 'code'),
        hint,
      }),
    ];
  });
  return {
    kept: { occurrences, earlier },
    ignored: toDiagnostics(hidden).length + all.length - earlier.length,
    unused,
  };
}

/** One for each of the rules' occurrences, then one for each earlier diagnostic in each of its clusters. */
export function sightingsOf({ occurrences, earlier }: Found): Sighting[] {
  return [
    ...occurrences.map(({ finding, cluster }) => ({ key: finding.key, file: finding.sourceFile, cluster })),
    ...byCluster(earlier).map((each) => ({
      key: diagnosticKey(each),
      file: each.file,
      cluster: each.clusters?.[0] ?? '',
    })),
  ];
}

/** Tells what the base lacks from what it has too. `clusters` are all that there are now. */
export function againstBase(
  found: Found,
  baseline: Baseline,
  clusters: ReadonlySet<string>,
): { added: Found; old: Found } {
  const sightings = sightingsOf(found);
  const known = baseline.known(sightings, clusters);
  const isOld = sightings.map((sighting) => known.has(sighting));
  const offset = found.occurrences.length;
  const [oldOccurrences, occurrences] = partition(
    found.occurrences,
    ({ finding }, index) => isOld[index] === true && !finding.isNeverOld,
  );
  const [oldEarlier, earlier] = partition(byCluster(found.earlier), (_, index) => isOld[offset + index] === true);
  return { added: { occurrences, earlier }, old: { occurrences: oldOccurrences, earlier: oldEarlier } };
}

function byCluster(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return mergeDiagnostics(diagnostics).flatMap((each) =>
    each.clusters?.length ? each.clusters.map((cluster) => ({ ...each, clusters: [cluster] })) : each,
  );
}

function partition<Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): [Item[], Item[]] {
  const parts: [Item[], Item[]] = [[], []];
  for (const [index, item] of items.entries()) parts[test(item, index) ? 0 : 1].push(item);
  return parts;
}
