import picomatch from 'picomatch';
import { remember } from '../base/remember.js';
import type { RenderedKustomization, RenderedObject } from '../cluster/model.js';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { suggest } from '../diagnostics/wording.js';
import { FLUX_NAMESPACE } from '../flux/kinds/kustomization.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { KustomizationChoice, RenderedCluster } from './model.js';

/** Each is a list of names or globs, of which any may match. An empty list matches everything. */
export interface ObjectFilter {
  /** `NAME` or `NAMESPACE/NAME`. */
  readonly kustomizations?: readonly string[];
  readonly namespaces?: readonly string[];
  /** In any case. */
  readonly kinds?: readonly string[];
}

/** A project's apps belong to no Kustomization. They are listed under this name, which no real one can have. */
const APPS = 'fleetwright:apps';

export interface ListedKustomization<Item = RenderedObject>
  extends Pick<RenderedKustomization, 'name' | 'namespace' | 'status'> {
  readonly objects: readonly Item[];
}

/** One kind of filter. It notes what it has been shown, so that a pattern that never matched can be reported. */
class Criterion {
  private readonly tests: ReadonlyMap<string, (text: string) => boolean>;
  private readonly unmatched: Set<string>;
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly what: string,
    patterns: readonly string[] = [],
    nocase = false,
  ) {
    this.tests = new Map(patterns.map((pattern) => [pattern, pattern ? picomatch(pattern, { nocase }) : () => false]));
    this.unmatched = new Set(patterns);
  }

  get isSet(): boolean {
    return this.tests.size > 0;
  }

  matches(text: string): boolean {
    if (!this.isSet) return true;
    return remember(this.verdicts, text, () => {
      const matching = [...this.tests].filter(([, test]) => test(text));
      for (const [pattern] of matching) this.unmatched.delete(pattern);
      return matching.length > 0;
    });
  }

  faults(): Diagnostic[] {
    const known = [...this.verdicts.keys()].filter((text) => text !== '' && !text.includes('/'));
    return [...this.unmatched].map((pattern) =>
      error('no-match', `no ${this.what} matches "${pattern}"`, { hint: suggest(pattern, known, `${this.what}s`) }),
    );
  }
}

/** Picks what `render` lists from the clusters, as they come. */
export class ObjectPicker {
  private readonly kustomizations: Criterion;
  private readonly namespaces: Criterion;
  private readonly kinds: Criterion;
  private listedAny = false;

  constructor(filter: ObjectFilter) {
    this.kustomizations = new Criterion('Kustomization', filter.kustomizations);
    this.namespaces = new Criterion('namespace', filter.namespaces);
    this.kinds = new Criterion('kind', filter.kinds, true);
  }

  /** For the renderer, so that it skips what will not be listed. */
  get choice(): KustomizationChoice | undefined {
    if (!this.kustomizations.isSet) return undefined;
    return ({ object: { metadata } }) => this.isChosen(metadata.name, metadata.namespace || FLUX_NAMESPACE);
  }

  of(cluster: RenderedCluster): { readonly kustomizations: readonly ListedKustomization[] } {
    const apps = cluster.entry.filter(({ app }) => app);
    const namespace = cluster.compiled?.cluster.defaults.flux_namespace ?? FLUX_NAMESPACE;
    const all: readonly ListedKustomization[] =
      apps.length > 0
        ? [...cluster.kustomizations, { name: APPS, namespace, status: 'rendered', objects: apps }]
        : cluster.kustomizations;
    const kustomizations = all.flatMap((listed) =>
      this.isChosen(listed.name, listed.namespace) ? this.narrowed(listed) : [],
    );
    this.listedAny ||= kustomizations.length > 0;
    return { kustomizations };
  }

  /** After the last cluster: the filters that matched nothing. */
  faults(): Diagnostic[] {
    const faults = this.kustomizations.faults();
    if (faults.length === 0) faults.push(...this.namespaces.faults(), ...this.kinds.faults());
    if (faults.length > 0 || this.listedAny || !(this.namespaces.isSet && this.kinds.isSet)) return faults;
    return [
      error('no-match', 'no object has both that namespace and that kind', { hint: 'Leave out one of the filters.' }),
    ];
  }

  private isChosen(name: string, namespace: string): boolean {
    if (!this.kustomizations.isSet) return true;
    return [name, `${namespace}/${name}`].filter((text) => this.kustomizations.matches(text)).length > 0;
  }

  /** One that was not rendered stays in the list, since it may have held a match. */
  private narrowed(listed: ListedKustomization): ListedKustomization | [] {
    if (listed.status !== 'rendered' || !(this.namespaces.isSet || this.kinds.isSet)) return listed;
    const objects = listed.objects.filter((rendered) => this.isWanted(rendered));
    return objects.length > 0 ? { ...listed, objects } : [];
  }

  private isWanted({ object }: RenderedObject): boolean {
    const verdicts = [this.namespaces.matches(namespaceOf(object)), this.kinds.matches(object.kind)];
    return verdicts.every(Boolean);
  }
}

/** A Namespace goes with what is in it. */
function namespaceOf({ apiVersion, kind, metadata }: KubeObject): string {
  return String((apiVersion === 'v1' && kind === 'Namespace' ? metadata.name : metadata.namespace) ?? '');
}
