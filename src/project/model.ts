import type { FileTree } from '../workspace/tree/tree.js';
import type { SourceRef } from '../yaml/locate.js';
import type { ClusterResource } from './schema/cluster.js';
import type { Entry } from './schema/entry.js';
import type { FluxSettings } from './schema/flux.js';
import type { Node } from './schema/node.js';
import type { ProjectDefaults, ProjectResource } from './schema/project.js';
import type { Scheduling } from './schema/scheduling.js';
import type { PartialSource } from './schema/source.js';
import type { Substitution } from './schema/substitution.js';
import type { Preservation, TemplateKustomization, TemplateResource } from './schema/template.js';

/** Which release of Kustodian's behaviour a project follows. */
export type Dialect = '1.0' | '1.15';

/** What a project is, apart from its clusters. */
export interface SharedProject {
  readonly name: string;
  readonly dialect: Dialect;
  readonly resource: ProjectResource;
  readonly source: SourceRef;
  /** The current ones. A pinned cluster's instances have those of its pin. */
  readonly templates: ReadonlyMap<string, Template>;
  /** Those of all its clusters, selected or not. */
  readonly clusterNames: ReadonlySet<string>;
}

/** A loaded project, with groups and values resolved for each cluster. */
export interface Project extends SharedProject {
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
  /** It stands for the `kustomizations` of a cluster's own file, which is then its `source`. */
  readonly isOwn?: boolean;
}

/** One item of a template's `kustomizations`. The code calls it a part, to tell it from Flux's and kustomize's. */
export interface TemplatePart {
  readonly name: string;
  /** The folder of its manifests, from the project root. */
  readonly path: string;
  /** The same folder, as the Flux Kustomization spells it. */
  readonly fluxPath: string;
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
  /** The group's, where it has one. */
  readonly priority?: number;
  /** The next value down, which this one hides. */
  readonly overrides?: Value;
}

export interface Cluster {
  readonly name: string;
  readonly labels: Readonly<Record<string, string>>;
  /** From the project root, as in `clusters/prod`. */
  readonly folder: string;
  /** Its file, with the `git` and `oci` of its groups merged in. */
  readonly resource: ClusterResource;
  readonly source: SourceRef;
  /** The places that give it `git` or `oci`, lowest first. */
  readonly sourceBlocks: readonly SettingsBlock[];
  readonly pin?: Pin;
  /** The built-in defaults, under the project's, under the cluster's own. */
  readonly defaults: ProjectDefaults;
  /** The names of the groups that it belongs to. */
  readonly groups: readonly string[];
  /** The templates that it deploys, then its own kustomizations. */
  readonly instances: readonly Instance[];
  /** Everything that it and its groups list under `templates`, deployed or not. */
  readonly entries: readonly EntryStack[];
  /** The `flux` blocks of the project, its groups and itself, lowest first. */
  readonly fluxBlocks: readonly SettingsBlock[];
  /** Its nodes, with their profiles merged in and label keys prefixed. */
  readonly nodes: readonly Node[];
}

/** The revision that a git cluster takes its templates, apps and manifests from. */
export interface Pin {
  /** The tag or commit, as it was written. */
  readonly name: string;
  readonly commit: string;
  /** The project's folder in the repository. */
  readonly prefix: string;
  /** The project at that commit. */
  readonly tree: FileTree;
}

/** A template as one cluster deploys it. */
export interface Instance {
  readonly name: string;
  readonly template: Template;
  /** The entry that asks for it: the cluster's own, else a group's. None if the 1.0 dialect deploys it unlisted. */
  readonly source?: SourceRef;
  /** The entry's `namespace` field, if one moves the instance. */
  readonly namespaceSource?: SourceRef;
  /** Its entries, lowest first. */
  readonly written: readonly WrittenEntry[];
  /** The template's kustomizations that are enabled. */
  readonly parts: readonly InstancePart[];
}

export type SettingLayer = 'project' | 'group' | 'cluster' | 'template' | 'group-entry' | 'entry';

/** Some settings, as one place gives them. */
export interface SettingsBlock {
  /** The fields of the map at `source`. */
  readonly settings: PartialSource & {
    readonly flux?: FluxSettings;
    readonly enabled?: boolean;
    readonly path?: string;
  };
  readonly source: SourceRef;
  readonly layer: SettingLayer;
  readonly group?: GroupRank;
}

export interface GroupRank {
  readonly name: string;
  readonly priority: number;
}

/** What becomes one Flux Kustomization. */
export interface InstancePart {
  readonly part: TemplatePart;
  /** The Flux Kustomization's name. */
  readonly name: string;
  /** The namespace that the Flux Kustomization itself is in. */
  readonly fluxNamespace: string;
  /** The value of `${namespace}`. */
  readonly namespace: string;
  /** Each declared name that has an inline value. A secret is here only if a literal overrides its store. */
  readonly values: ReadonlyMap<string, Value>;
  readonly dependsOn: readonly Dependency[];
  readonly flux: FluxSettings;
  /** As the user wrote it, at any level. */
  readonly preservation?: Preservation;
  readonly scheduling?: Scheduling;
}

/** A Flux Kustomization to wait for. Without a namespace, it is in that of the one that waits. */
export interface Dependency {
  readonly name: string;
  readonly namespace?: string;
}

/** An item of `templates`, in a cluster's file or a group's. */
export interface WrittenEntry {
  readonly entry: Entry;
  readonly source: SourceRef;
  readonly group?: GroupRank;
}

/** The entries of one name in a cluster's file and its groups, which together describe one instance. */
export interface EntryStack {
  readonly name: string;
  readonly template: string;
  readonly enabled: boolean;
  /** The groups' entries by rising priority, then the cluster's own. */
  readonly written: readonly WrittenEntry[];
}
