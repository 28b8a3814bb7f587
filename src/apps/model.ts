import type { DataMap, DataPath } from '../base/data.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { KubeObject } from '../kubernetes/object.js';

/** The project's folder of generated keys. It stays on this machine: out of git and of every artifact. */
export const PRIVATE_FOLDER = '.fleetwright';

/** An env app runs in an environment, an infra app on the cluster itself. */
export type AppType = 'env' | 'infra';

/** An app's CUE files. */
export interface AppSource {
  readonly name: string;
  /** Its file or folder, as diagnostics name it. */
  readonly path: string;
  readonly files: readonly { readonly path: string; readonly text: string }[];
}

export type InputKind =
  'string' | 'bool' | 'int' | 'number' | 'list' | 'struct' | 'network' | 'auth' | 'ssh-key' | 'any';

/** What one value may be. Plain JSON data. */
export interface InputType {
  readonly kind: InputKind;
  /** Whether the user must give it: it has no default, and Fleetwright cannot fill it in. */
  readonly required: boolean;
  readonly nullable?: boolean;
  readonly default?: unknown;
  /** A default that is computed, as CUE text. */
  readonly defaultExpression?: string;
  /** As CUE text, such as `>=1 & <=5`. */
  readonly constraint?: string;
  readonly choices?: readonly unknown[];
  /** Of a struct, auth or SSH key, in the app's order. */
  readonly fields?: readonly InputField[];
  /** Of a list, its items; of a struct that takes any key, the values of those keys. */
  readonly items?: InputType;
}

export interface InputField extends InputType {
  readonly name: string;
  /** Marked `?`, or present only under a condition. */
  readonly optional: boolean;
  /** From `@name(Label)`. */
  readonly label?: string;
  /** The comment above it. */
  readonly description?: string;
  /** Marked `@secret()`: a project must give it as a reference. */
  readonly secret?: boolean;
  /** From `@standIns("a", "b")`: two values that pass its constraint, to evaluate with in place of a secret. */
  readonly standIns?: readonly string[];
}

export interface HelpDocument {
  readonly title: string;
  readonly contents: string;
  readonly children: readonly HelpDocument[];
}

export interface PortForward {
  readonly allocator: string;
  readonly protocol: 'TCP' | 'UDP';
  readonly sourcePort: number;
  readonly targetService: string;
  readonly targetPort: number;
}

export interface Network {
  readonly name: string;
  readonly ingressClass: string;
  readonly certificateIssuer: string;
  readonly domain: string;
  readonly allocatePortAddr: string;
}

export interface Ingress {
  readonly network: Network;
  readonly subdomain: string;
  readonly service: { readonly name: string; readonly port: { readonly name?: string; readonly number?: number } };
}

export interface HelmRelease extends KubeObject {
  readonly spec: { readonly values: DataMap; readonly [field: string]: unknown };
}

/** The whole value of an app, unified with the prelude and a request. */
export interface EvaluatedApp {
  readonly name: string;
  readonly namespace: string;
  readonly readme: string;
  readonly url: string;
  readonly help: readonly HelpDocument[];
  readonly portForward: readonly PortForward[];
  readonly ingress?: Readonly<Record<string, Ingress>>;
  readonly input: DataMap;
  readonly output: Readonly<Record<string, HelmRelease>>;
  readonly [field: string]: unknown;
}

export interface Release {
  readonly appInstanceId?: string;
  readonly namespace: string;
  readonly repoAddr?: string;
  readonly appDir?: string;
}

/** A fault in an app, or in the values given to it. */
export interface AppDiagnostic extends Diagnostic {
  /** For a fault in the values: the keys and list indexes that lead to the field. */
  readonly field?: DataPath;
}
