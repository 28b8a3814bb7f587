import { posix } from 'node:path';
import { type DataPath, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { objectKey } from '../kubernetes/object.js';
import type { Finding } from './findings.js';

/** One finding in one cluster, described so that it stays the same when lines and files move. */
export interface Sighting {
  readonly key: string;
  readonly file: string | undefined;
  /** Empty for a finding about no cluster. */
  readonly cluster: string;
}

/** What kustomize appends to a generated name. It changes with any edit of the content. */
const NAME_HASH = /-[2456789bcdfghkmt]{10}\b/g;
const INDEX = /\[\d+\]/g;
const PLACE = /[^\s"'(]+\.(?:ya?ml|json|env|cue)\b(?::\d+)*|\bline \d+/g;

/** List items go by name, since one that is put before them moves them all. */
function stablePath(object: unknown, path: DataPath): string[] {
  return path.map((step, depth) =>
    typeof step === 'number' ? (stringAt(object, [...path.slice(0, depth + 1), 'name']) ?? '') : step,
  );
}

/** A message without its indexes and places. A file that it names as the cause, such as a missing one, keeps its name. */
function stableText(message: string, ownFile = ''): string {
  const nameOf = (place: string): string => (/\d$/.test(place) || ownFile.endsWith(place) ? '' : posix.basename(place));
  return message.replace(INDEX, '[]').replace(PLACE, nameOf);
}

export function findingKey({ severity, code, at, path, problem }: Finding): string {
  const subject = 'object' in at ? [objectKey(at.object), ...stablePath(at.object, path)] : [];
  return [severity, code, ...subject, stableText(problem, at.source.file)].join('\0').replace(NAME_HASH, '');
}

export function diagnosticKey({ severity, code, message, file }: Diagnostic): string {
  return [severity, code, stableText(message, file)].join('\0').replace(NAME_HASH, '');
}

/** The findings of another state of the files. */
export class Baseline {
  readonly #sightings: readonly Sighting[];
  readonly clusters: ReadonlySet<string>;

  constructor(sightings: readonly Sighting[], clusters: Iterable<string>) {
    this.#sightings = sightings;
    this.clusters = new Set(['', ...clusters]);
  }

  /** Those of `sightings` that the base has too. `clusters` are all that were checked now. */
  known(sightings: readonly Sighting[], clusters: ReadonlySet<string>): Set<Sighting> {
    const unclaimed = new Map<string, (string | undefined)[]>();
    const inheritable = new Set<string>();
    for (const { key, file, cluster } of this.#sightings) {
      remember(unclaimed, `${cluster}\0${key}`, () => []).push(file);
      inheritable.add(`${key}\0${cluster === '' || clusters.has(cluster) ? file : ''}`);
    }
    const known = new Set<Sighting>();
    // Each finding of the base stands for one of now. Those that stayed in their file choose first.
    for (const mayHaveMoved of [false, true]) {
      for (const sighting of sightings) {
        const files = known.has(sighting) ? [] : (unclaimed.get(`${sighting.cluster}\0${sighting.key}`) ?? []);
        const index = mayHaveMoved ? files.length - 1 : files.lastIndexOf(sighting.file);
        if (index < 0) continue;
        files.splice(index, 1);
        known.add(sighting);
      }
    }
    // A new cluster brings nothing new by applying the same file as another, or by taking the place of one that is gone.
    for (const sighting of sightings) {
      const { key, file, cluster } = sighting;
      if (!this.clusters.has(cluster) && (inheritable.has(`${key}\0${file}`) || inheritable.has(`${key}\0`)))
        known.add(sighting);
    }
    return known;
  }
}
