import type { DataMap, DataPath } from '../base/data.js';

export const CHANGE_KINDS = [
  'delete',
  'replace',
  'unknown',
  'forget',
  'update',
  'create',
  'import',
  'move',
  'read',
  'no-op',
] as const;

/** What a list of actions amounts to. `CHANGE_KINDS` has the most destructive first. */
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** A mask has the shape of its value, with `true` at the parts that it marks. */
export interface ValueChange {
  readonly actions: readonly string[];
  readonly kind: ChangeKind;
  /** In clear, secrets included. An integer that a number cannot hold is a bigint. */
  readonly before: unknown;
  readonly after: unknown;
  /** The mask of the parts of `after` that are known only after apply. */
  readonly afterUnknown: unknown;
  readonly beforeSensitive: unknown;
  readonly afterSensitive: unknown;
}

export interface ResourceIdentity {
  readonly address: string;
  /** Absent in the root module. */
  readonly moduleAddress?: string;
  /** `managed` or `data`. */
  readonly mode: string;
  readonly type: string;
  readonly name: string;
  /** Its key under `count` or `for_each`. */
  readonly index?: string | number;
}

export interface ResourceChange extends ResourceIdentity, ValueChange {
  /** Set for an old object that an interrupted create-before-destroy left behind. */
  readonly deposed?: string;
  readonly previousAddress?: string;
  readonly importing: boolean;
  /** The attributes that force a replacement. */
  readonly replacePaths?: readonly DataPath[];
  /** Terraform's `action_reason`. */
  readonly reason?: string;
}

export interface OutputChange extends ValueChange {
  readonly name: string;
  readonly sensitive: boolean;
}

export interface PlannedResource extends ResourceIdentity {
  /** In clear, less what is known only after apply. */
  readonly values: Readonly<DataMap>;
  /** The mask of the sensitive parts of `values`. */
  readonly sensitiveValues: unknown;
}

/** A Terraform or OpenTofu plan. It holds secrets in clear: show it through `summarisePlan`. */
export interface Plan {
  readonly file?: string;
  readonly formatVersion: string;
  readonly terraformVersion?: string;
  /** In file order, no-ops included. */
  readonly changes: readonly ResourceChange[];
  readonly outputChanges: readonly OutputChange[];
  /** What changed outside Terraform since the last apply. The plan does not make these changes. */
  readonly drift: readonly ResourceChange[];
  /** The addresses of the provider actions that applying will run. */
  readonly invocations: readonly string[];
  /** False if the plan is targeted or defers changes, so that another plan must follow. */
  readonly complete: boolean;
  /** The whole parsed document. */
  readonly document: Readonly<DataMap>;
}

export const UNKNOWN_TEXT = '(known after apply)';
export const SENSITIVE_TEXT = '(sensitive value)';
