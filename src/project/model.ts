import type { SourceRef } from '../yaml/locate.js';
import type { ClusterResource } from './schema/cluster.js';
import type { FluxSettings } from './schema/flux.js';
import type { Node } from './schema/node.js';
import type { ProjectDefaults, ProjectResource } from './schema/project.js';
import type { Scheduling } from './schema/scheduling.js';
import type { Substitution } from './schema/substitution.js';
import type { Preservation, TemplateKustomization, TemplateResource } from './schema/template.js';

/** Which release of Kustodian's behaviour a project follows. */
export type Dialect = '1.0' | '1.15';

/** A loaded project, with groups and values resolved for each cluster. */
export interface Project {
  readonly name: string;
  readonly dialect: Dialect;
  readonly resource: ProjectResource;
  readonly source: SourceRef;
  readonly templates: ReadonlyMap<string, Template>;
  /** The selected clusters that have no error, in the filter's order, else by name. */
  readonly clusters: readonly Cluster[];
  /** The selected clusters that have one. */
  readonly failed: readonly string[];
}

export interface Template {
  readonly name: string;
  /** From the project root, as in `templates/apps/shop`. */
  readonly folder: string;
  readonly resource: TemplateResource;
  readonly source: SourceRef;
  readonly parts: readonly TemplatePart[];
  /** Every value name that its parts declare. */
  readonly declared: ReadonlySet<string>;
}

/** One entry of a template's `kustomizations`. */
export interface TemplatePart {
  readonly name: string;
  /** The folder of its manifests, from the project root. */
  readonly path: string;
  readonly spec: TemplateKustomization;
  readonly source: SourceRef;
  /** Its own substitutions and the template's `versions`, by name. */
  readonly declarations: ReadonlyMap<string, Declaration>;
}

export interface Declaration {
  readonly name: string;
  readonly substitution: Substitution;
  readonly source: SourceRef;
  /** The value where no cluster or group gives one. Never set for a secret, whose default is not inlined. */
  readonly fallback?: Value;
}

/** Highest first. */
export type ValueLayer = 'entry' | 'cluster' | 'terraform' | 'group-entry' | 'group' | 'default' | 'versions';

export interface Value {
  readonly text: string;
  readonly layer: ValueLayer;
  /** The scalar that holds it. */
  readonly source: SourceRef;
  /** The group's name, or the Terraform output. */
  readonly via?: string;
  /** The next value down, which this one hides. */
  readonly overrides?: Value;
}

export interface Cluster {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** From the project root, as in `clusters/prod`. */
  readonly folder: string;
  readonly resource: ClusterResource;
  readonly source: SourceRef;
  /** The built-in defaults, under the project's, under the cluster's own. */
  readonly defaults: ProjectDefaults;
  /** The names of the groups that it belongs to. */
  readonly groups: readonly string[];
  /** The templates that it deploys. */
  readonly instances: readonly Instance[];
  /** Its nodes, with their profiles merged in and label keys prefixed. */
  readonly nodes: readonly Node[];
}

/** A template as one cluster deploys it. */
export interface Instance {
  readonly name: string;
  readonly template: Template;
  /** The entry that asks for it: the cluster's own, else a group's. None if the 1.0 dialect deploys it unlisted. */
  readonly source?: SourceRef;
  /** The entry's `namespace` field, if one moves the instance. */
  readonly namespaceSource?: SourceRef;
  readonly parts: readonly InstancePart[];
}

/** What becomes one Flux Kustomization. */
export interface InstancePart {
  readonly part: TemplatePart;
  /** The Flux Kustomization's name. */
  readonly name: string;
  readonly namespace: string;
  /** Each declared name that has an inline value. A secret is here only if a literal overrides its store. */
  readonly values: ReadonlyMap<string, Value>;
  readonly dependsOn: readonly Dependency[];
  readonly flux: FluxSettings;
  /** As the user wrote it, at any level. */
  readonly preservation?: Preservation;
  readonly scheduling?: Scheduling;
}

/** A Flux Kustomization to wait for. Only a raw dependency has a namespace. */
export interface Dependency {
  readonly name: string;
  readonly namespace?: string;
}
