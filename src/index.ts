// The public API. Everything exported here keeps working in every later release; docs/library.md describes it.

export { readApp } from './apps/definition/catalog.js';
export { type AppDescription, describeApp } from './apps/definition/describe.js';
export type { AppSource, InputField, InputType } from './apps/model.js';
export { type RenderedApp, renderApp } from './apps/render.js';
export type { AppRequest } from './apps/schema.js';
export {
  type AppInstanceResource,
  appInstanceSchema,
  type EnvironmentResource,
  environmentSchema,
} from './apps/schema.js';
export { type Diagnostic, FleetwrightError, hasErrors, type Location } from './diagnostics/diagnostic.js';
export { formatDiagnostic } from './diagnostics/format.js';
export type { Change, DiffReport, Risk } from './diff/model.js';
export { type ImageMapping, imageMapping, mapImage, withImage } from './images/edit/object.js';
export type { FoundImage } from './images/find/image-fields.js';
export { findImages } from './images/find/images.js';
export { listImages } from './images/inventory.js';
export type { ListedImage } from './images/model.js';
export { findImagesInText, setImageInText } from './images/text.js';
export type { KubeObject } from './kubernetes/object.js';
export {
  type BuildOptions,
  type BuiltCluster,
  build,
  type CheckOptions,
  type CheckResult,
  type CompareOptions,
  check,
  compare,
  type DiffOptions,
  diff,
  type FleetResult,
  impact,
  type QuestionOptions,
  type RenderedCluster,
  type RenderOptions,
  render,
  unusedFiles,
  type WhyOptions,
  why,
} from './library.js';
export { formatReference, type ImageReference, parseReference } from './oci/reference.js';
export type { Dialect } from './project/model.js';
export {
  type Validation,
  validateCluster,
  validateClusterGroup,
  validateNode,
  validateNodeProfile,
  validateProject,
  validateTemplate,
} from './project/read/validate.js';
export { type ClusterResource, clusterFileSchema, clusterSchema } from './project/schema/cluster.js';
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
export type { CompareReport, FieldWrite, ImpactReport, UnusedReport, WhyReport } from './questions/model.js';
export { settingsSchema } from './settings/schema.js';
export type { Plan, PlannedResource, ResourceChange } from './terraform/model.js';
export { parsePlan, plannedResources, readPlan } from './terraform/plan.js';
export { type ProviderSettings, providerSettings } from './terraform/provider.js';
export { selectChanges } from './terraform/summary.js';
export { memoryTree, overlayTree } from './workspace/tree/memory.js';
export type { FileTree } from './workspace/tree/tree.js';
export { openWorkspace, type Workspace, withTree } from './workspace/workspace.js';
