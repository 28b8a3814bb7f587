// The library's types include these, so this file imports none of the rules' own.

/** Each adds to what the settings and the project say. A relative path is in the workspace. */
export interface CheckSettings {
  /** Codes to leave out. */
  readonly ignore?: readonly string[];
  /** Files or folders of CRDs. */
  readonly crds?: readonly string[];
  /** Files or folders of ValidatingAdmissionPolicies, with their bindings and parameters. */
  readonly policies?: readonly string[];
  /** Folders or URLs of catalogues of schemas. */
  readonly schemas?: readonly string[];
}

/** What was checked, and what could not be. Amounts are totals over all clusters. */
export interface CheckSummary {
  readonly clusters: number;
  readonly kustomizations: number;
  readonly objects: number;
  /** A project's clusters that did not compile, and so were not checked. */
  readonly failedClusters: readonly string[];
  /** The Kustomizations whose objects were not seen, as `NAMESPACE/NAME`. */
  readonly notRendered: readonly string[];
  /** Every part that was not seen, with the reason: those Kustomizations, remote bases, submodules and the like. */
  readonly unseen: readonly string[];
  /** Of these, only the metadata was checked. */
  readonly kindsWithoutSchema: readonly {
    readonly apiVersion: string;
    readonly kind: string;
    readonly objects: number;
  }[];
  /** The CEL rules and policies that gave no verdict on some objects, with the reason. */
  readonly notEvaluated: readonly { readonly rule: string; readonly reason: string; readonly objects: number }[];
  readonly errors: number;
  readonly warnings: number;
  /** The findings that were silenced. */
  readonly ignored: number;
  /** The findings that the base has too. They are not among the diagnostics, errors or warnings. */
  readonly old: number;
}
