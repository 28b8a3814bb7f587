import type { Workspace } from '../workspace/workspace.js';
import type { Settings } from './model.js';

export type { Settings } from './model.js';
export type { ClusterSetting, IgnoreSetting } from './schema.js';

export const SETTINGS_FILES = ['fleetwright.yaml', 'fleetwright.yml'] as const;

export const NO_SETTINGS: Settings = { placeOf: () => ({}) };

/** Reads a workspace's settings, and throws all their faults. */
export async function loadSettings(workspace: Workspace): Promise<Settings> {
  const files = SETTINGS_FILES.filter((file) => workspace.tree.kind(file) === 'file');
  // A repository without the file does not pay for loading zod.
  return (files.length > 0 && (await import('./read.js')).readSettings(workspace, files)) || NO_SETTINGS;
}
