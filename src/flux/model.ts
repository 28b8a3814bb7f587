import type { DataPath } from '../base/data.js';
import type { Diagnostic, Location } from '../diagnostics/diagnostic.js';
import type { Graph } from '../graph/graph.js';
import type { KubeObject } from '../kubernetes/object.js';
import type { Step, TextRef } from '../kustomize/step.js';
import type { FileTree } from '../workspace/tree/tree.js';
import type { ScalarStyle } from '../yaml/emit-scalar.js';
import type { SourceRef } from '../yaml/locate.js';
import type { Expression, Template } from './envsubst/parse.js';

/** The files of a Flux source, as kustomize-controller gets them. */
export interface Artifact {
  /** Rooted where `spec.path` starts, and without ignored files. */
  readonly tree: FileTree;
  /** The name under which users know a path of `tree`. Diagnostics and SourceRefs use these names. */
  origin(path: string): string;
  /** The files under those names. */
  readonly originTree: FileTree;
  /** For an artifact that is put together by copy rules: the folders, by origin, that the rules pick from. */
  readonly copiedFrom?: readonly string[];
  /** The commit that the files come from, where that is not the one being worked on. */
  readonly commit?: string;
  /** The links and submodules whose content is not in `tree`, as far as they have been met. */
  readonly omitted?: ReadonlyMap<string, Omission>;
  /** The folders that Flux fills from other repositories, which are not at hand. */
  readonly included?: readonly string[];
  /** For a source that `build` makes without submodules: the error of a build that needs the one at this path. */
  readonly submoduleFault?: (path: string) => Diagnostic;
  /** The graph that keeps its builds, and a key that says all that it depends on beside the workspace's files. */
  node?: { readonly graph: Graph; readonly key: string };
}

/** What differs between installations of Flux. */
export interface FluxBehaviour {
  /** As in `2.8` or `2.9.4`. */
  readonly version: string;
  /** Nothing says which Flux the cluster runs, so `version` is the default. */
  readonly isAssumed?: true;
  /** An undefined variable fails its Kustomization. */
  readonly strict: boolean;
}

/** Where an object was written. `locateField` gives the line of one of its fields. */
export interface Provenance {
  /** The document, generator or project entry that it comes from. */
  readonly source: SourceRef;
  /** The patches that were applied to it, oldest first. */
  readonly patches?: readonly SourceRef[];
  /** The files that `source` names, where they may not be the workspace's: a pinned commit or a mapped source. */
  readonly tree?: FileTree;
  /** For an object that `build` makes: the place that gave a field, where that is not below `source`. */
  readonly writtenAt?: (path: DataPath) => SourceRef | undefined;
  /** The steps of its build, which is run again the first time that this is called. */
  readonly trace?: () => ObjectTrace | undefined;
}

/** How kustomize made one object. */
export interface ObjectTrace {
  readonly lastStep: Step;
  /** A Kustomization that asked for the build. Others with the same edits share it. */
  readonly definition: FluxObject | undefined;
  /** A step's place under the name that users know, or the field of the Kustomization that it stands for. */
  resolve(source: TextRef): TextRef | { readonly field: DataPath; readonly inline?: TextRef['inline'] };
}

/** One object as Flux would apply it. Secret data is in clear here: mask it before any output. */
export interface FluxObject extends Provenance {
  /** Equal objects of different clusters are the same object, and parts that no variable touches are shared. */
  readonly object: KubeObject;
  /** Where substitution can change it, if it is as kustomize built it. Read it with `planOf`. */
  readonly plan?: Plan;
  /** Present if it holds a `${...}` expression and went through substitution. */
  readonly substitution?: Substitution;
  /** Fields whose value is encrypted, or holds a `${NAME}` that is unknown offline. No check applies at or below them. */
  readonly unknownPaths?: readonly DataPath[];
  /** Fields into which a Secret's value was substituted. */
  readonly secretPaths?: readonly DataPath[];
  /** The values that were substituted there. */
  readonly secretValues?: readonly string[];
  /** It holds SOPS ciphertext. That is left as it is, with the `sops` block, so that a change can be seen. */
  readonly encrypted?: true;
  /** A label whose value is not text, for which Flux has dropped all the object's own. */
  readonly unreadableLabel?: string;
}

export interface Substitution {
  /** The object as kustomize built it. */
  readonly before: KubeObject;
  /** Every field that holds an expression. It is a string in `before`, and may be of any type afterwards. */
  readonly fields: readonly SubstitutedField[];
}

export interface SubstitutedField {
  /** In the object after substitution. */
  readonly path: DataPath;
  /** As it was written. */
  readonly text: string;
  readonly names: readonly string[];
  /** The expression is in the last key of `path`, not in its value. */
  readonly inKey?: true;
  /** Where the value is no longer a string: the text that YAML read as another type. It may hold a secret. */
  readonly result?: string;
}

/** A use of a variable that has neither a value nor a default. */
export interface UndefinedVariable {
  readonly name: string;
  /** The object as kustomize built it, and the field in it. */
  readonly in: FluxObject;
  readonly path: DataPath;
  /** It is written `${NAME}`, with no operator. Before Flux 2.9, strict substitution refuses only these. */
  readonly bare: boolean;
}

/** A variable's value. It has no `text` if that is encrypted or unknown offline. */
export interface Variable {
  readonly text?: string;
  readonly secret?: boolean;
}

export interface Variables {
  readonly values: ReadonlyMap<string, Variable>;
  /** A `substituteFrom` object is not available, so any other name may have a value too. */
  readonly open?: boolean;
}

/** A Kustomization's path, built by kustomize with the spec's edits. Equal builds are the same object. */
export interface FluxBuild {
  /** Before substitution; none if the build failed. */
  readonly objects: readonly FluxObject[];
  readonly diagnostics: readonly Diagnostic[];
  /** The variables that its objects name. */
  readonly variableNames: ReadonlySet<string>;
  readonly artifact: Artifact;
  /** Every path, by origin, that was read or looked for. Some may be folders, or not exist. */
  readonly inputs: ReadonlySet<string>;
  /** Whether adding, changing or removing the file at this origin path could change the build. */
  dependsOn(path: string): boolean;
  /** Why the real kustomize built it, if it did. */
  readonly handedOff?: string;
  /** The URLs that were not fetched, each with the place that names it. Their objects are missing from `objects`. */
  readonly remotes: readonly UnfetchedRemote[];
  /** The submodules, by origin, that Flux would read and this clone lacks. Their objects are missing too. */
  readonly missingSubmodules: readonly string[];
  /** One for each of those, and for each link or submodule that Flux leaves out. */
  readonly warnings: readonly Diagnostic[];
  /** Each patch entry that has a `target`, and whether that matched an object. None if the build was handed off. */
  readonly patchTargets: readonly { readonly source: SourceRef; readonly matched: boolean }[];
  /** The objects that a patch deleted, as they last were. The build is run again to find them. */
  deleted(): readonly FluxObject[];
}

export interface UnfetchedRemote extends Location {
  /** As it is written, so it may hold a login. Print it through `printableUrl`. */
  readonly url: string;
  /** What the build would do to its objects, less `images`. If two builds have equal texts, they treat it alike. */
  readonly edits: readonly { readonly file: string; readonly text: string }[];
}

/** What a Kustomization applies. */
export interface Applied {
  /** None if there is an error. */
  readonly objects: readonly FluxObject[];
  readonly undefinedVariables: readonly UndefinedVariable[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Why the content of a path is not in an artifact. Flux itself does get a `missing-submodule`; this clone lacks it. */
export type Omission = 'link' | 'submodule' | 'missing-submodule';

/** A key or string that substitution changes. */
export interface Slot extends SubstitutedField {
  readonly style: ScalarStyle;
  readonly template: Template;
  readonly expressions: readonly Expression[];
  /** Why its text, taken alone, is not valid. */
  readonly fault?: string;
}

/** Where substitution can change an object. It is worked out once, however many clusters use the object. */
export interface Plan {
  readonly slots: readonly Slot[];
  readonly names: readonly string[];
  /** Each expression reads the same in its string as in the object's YAML text, whatever the quoting and folding. */
  readonly direct: boolean;
  /** The whole object as YAML text, once that has been needed. */
  text?: Template;
}
