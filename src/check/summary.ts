import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { type Inventory, kustomizationName } from './inventory.js';
import type { ObjectType } from './kinds.js';

/** What was checked, and what could not be. Amounts are totals over all clusters. */
export interface CheckSummary {
  readonly clusters: number;
  readonly kustomizations: number;
  readonly objects: number;
  /** A project's clusters that did not compile, and so were not checked. */
  readonly failedClusters: readonly string[];
  /** The Kustomizations whose objects were not seen, as `NAMESPACE/NAME`. */
  readonly notRendered: readonly string[];
  /** Of these, only the metadata was checked. */
  readonly kindsWithoutSchema: readonly {
    readonly apiVersion: string;
    readonly kind: string;
    readonly objects: number;
  }[];
  readonly errors: number;
  readonly warnings: number;
  /** The findings that were silenced. */
  readonly ignored: number;
}

export class Tally {
  #clusters = 0;
  #kustomizations = 0;
  #objects = 0;
  readonly #notRendered = new Set<string>();
  readonly #withoutSchema = new Map<ObjectType, number>();

  add({ cluster, members }: Inventory): void {
    this.#clusters++;
    this.#objects += members.length;
    for (const kustomization of cluster.kustomizations) {
      if (kustomization.status === 'rendered') this.#kustomizations++;
      else this.#notRendered.add(kustomizationName(kustomization));
    }
    for (const { info, facts } of members) {
      const isRefused = info.refusal && facts.verdict?.findings.some(({ code }) => code === info.refusal?.code);
      if (!info.schema && !isRefused)
        this.#withoutSchema.set(facts.type, (this.#withoutSchema.get(facts.type) ?? 0) + 1);
    }
  }

  summary(diagnostics: readonly Diagnostic[], failedClusters: readonly string[], ignored: number): CheckSummary {
    const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
    return {
      clusters: this.#clusters,
      kustomizations: this.#kustomizations,
      objects: this.#objects,
      failedClusters,
      notRendered: [...this.#notRendered].sort(),
      kindsWithoutSchema: [...this.#withoutSchema]
        .map(([{ apiVersion, kind }, objects]) => ({ apiVersion, kind, objects }))
        .sort((left, right) => right.objects - left.objects),
      errors,
      warnings: diagnostics.length - errors,
      ignored,
    };
  }
}
