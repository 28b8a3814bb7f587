// The public API. Everything exported here keeps working in every later release; docs/library.md describes it.

export {
  type AppInstanceResource,
  appInstanceSchema,
  type EnvironmentResource,
  environmentSchema,
} from './apps/schema.js';
export { compileFleet } from './compile/fleet.js';
export { dependencyGraph, type GraphNode } from './compile/graph.js';
export type { CompiledCluster, CompiledFleet, CompiledObject } from './compile/model.js';
export { type WriteOptions, writeBuild } from './compile/output.js';
export { type Diagnostic, FleetwrightError, hasErrors, type Location } from './diagnostics/diagnostic.js';
export { formatDiagnostic } from './diagnostics/format.js';
export type { KubeObject } from './kubernetes/object.js';
export { type ExplainedValue, explainCluster, type ValueOrigin } from './project/explain.js';
export { type LoadedProject, type LoadOptions, loadProject } from './project/load.js';
export type { Cluster, Dialect, Instance, Project, Template, Value } from './project/model.js';
export { type ClusterResource, clusterSchema } from './project/schema/cluster.js';
export { type ClusterGroupResource, clusterGroupSchema } from './project/schema/group.js';
export {
  type Node,
  type NodeProfile,
  type NodeProfileResource,
  type NodeResource,
  nodeFromResource,
  nodeProfileFromResource,
  nodeProfileSchema,
  nodeSchema,
} from './project/schema/node.js';
export { type ProjectResource, projectSchema } from './project/schema/project.js';
export {
  type DopplerSubstitution,
  type GenericSubstitution,
  type HelmSubstitution,
  isDopplerSubstitution,
  isGenericSubstitution,
  isHelmSubstitution,
  isNamespaceSubstitution,
  isOnePasswordSubstitution,
  isVersionSubstitution,
  type NamespaceSubstitution,
  type OnePasswordSubstitution,
  type Substitution,
  substitutionSchema,
  type VersionSubstitution,
} from './project/schema/substitution.js';
export { type TemplateResource, templateSchema } from './project/schema/template.js';
export type { ClusterFilter } from './project/select.js';
export {
  type Validation,
  validateCluster,
  validateClusterGroup,
  validateNode,
  validateNodeProfile,
  validateProject,
  validateTemplate,
} from './project/validate.js';
export { openWorkspace, type Workspace, withTree } from './project/workspace.js';
export { parsePlan, plannedResources, readPlan } from './terraform/plan.js';
export { providerSettings } from './terraform/provider.js';
export { selectChanges, summarisePlan } from './terraform/summary.js';
export { memoryTree, overlayTree } from './tree/memory.js';
export type { FileTree } from './tree/tree.js';
