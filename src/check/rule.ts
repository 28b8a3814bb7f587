import type { RenderedKustomization, RenderedObject } from '../cluster/model.js';
import type { KindInfo, Releases } from '../kubernetes/schema/catalog.js';
import type { RenderedCluster } from '../render/model.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { Finding } from './findings.js';
import type { Inventory } from './inventory.js';
import type { PlacedFinding, Places } from './placed.js';

/** What a rule reports. The severity and code are the rule's unless it says otherwise. */
export interface Fault extends Omit<Finding, 'severity' | 'code'>, Partial<Pick<Finding, 'severity' | 'code'>> {
  /** Findings of earlier rules that are only effects of this one. One cause is one finding. */
  readonly replaces?: readonly Finding[];
}

/** What the rules of one run share. */
export interface RuleContext {
  readonly tree: FileTree;
  readonly places: Places;
  /** The objects of the files that `--policy` and the settings name. */
  readonly policies: readonly RenderedObject[];
  /** `create`'s result, made once for the run. It is the place for a rule's caches. */
  once<State>(create: (context: RuleContext) => State): State;
}

interface RuleBase {
  /** Its name in reports, in `--ignore` and in docs/check.md. */
  readonly code: string;
  /** For a rule whose faults have several codes. */
  readonly otherCodes?: readonly string[];
  /** An error means that Flux or the API server will refuse it, or that data or a secret is at stake. */
  readonly severity: Finding['severity'];
}

/** Looks at one object. The result is reused in every cluster that has the same object, schema and releases. */
export interface ObjectRule extends RuleBase {
  readonly scope: 'object';
  run(subject: Subject, earlier: readonly Finding[], context: RuleContext): readonly Fault[];
}

export interface Subject {
  readonly rendered: RenderedObject;
  readonly info: KindInfo;
  readonly releases: Releases;
}

/** Looks at one Kustomization. `earlier` are the findings of its objects. */
export interface KustomizationRule extends RuleBase {
  readonly scope: 'kustomization';
  run(
    owner: RenderedKustomization,
    earlier: readonly Finding[],
    cluster: RenderedCluster,
    context: RuleContext,
  ): readonly Fault[];
}

/** Looks at how a cluster's objects fit together. */
export interface ClusterRule extends RuleBase {
  readonly scope: 'cluster';
  run(inventory: Inventory, report: (fault: Fault) => void, context: RuleContext): void;
}

/**
 * Needs every cluster before it can judge. Clusters are not kept, and may be checked on other threads, so it takes a
 * small note of each, which must be plain data. `place` makes that of a fault which may come to be reported.
 */
export interface FleetRule<Note = unknown> extends RuleBase {
  readonly scope: 'fleet';
  /** It is passed over when some clusters were left out, or failed to load or render. */
  readonly needsWholeFleet?: boolean;
  note(inventory: Inventory, place: (fault: Fault) => PlacedFinding, context: RuleContext): Note;
  /** `notes` are by the cluster's name. Each finding comes with the clusters that it reaches. */
  run(notes: ReadonlyMap<string, Note>): Iterable<readonly [PlacedFinding, Iterable<string>]>;
}

export type Rule = ObjectRule | KustomizationRule | ClusterRule | FleetRule;
export type Reporter = (fault: Fault) => void;
