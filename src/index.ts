export { type Diagnostic, FleetwrightError } from './diagnostics/diagnostic.js';
export type { KubeObject } from './kubernetes/object.js';
export { openWorkspace, type Workspace } from './project/workspace.js';
