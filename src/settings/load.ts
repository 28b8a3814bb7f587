import type { DataPath } from '../base/data.js';
import type { Location } from '../diagnostics/diagnostic.js';
import type { Workspace } from '../workspace/workspace.js';
import type { SettingsSpec } from './schema.js';

export type { ClusterSetting, IgnoreSetting } from './schema.js';

export const SETTINGS_FILES = ['fleetwright.yaml', 'fleetwright.yml'] as const;

/** The `spec` of `fleetwright.yaml`. Its paths start at the workspace's root. */
export interface Settings extends Readonly<SettingsSpec> {
  /** Missing if the workspace has no settings. */
  readonly file?: string;
  /** Where a field of the spec is written, as in `placeOf('ignore', 2)`. */
  placeOf(...path: DataPath): Location;
}

export const NO_SETTINGS: Settings = { placeOf: () => ({}) };

/** Reads a workspace's settings, and throws all their faults. */
export async function loadSettings(workspace: Workspace): Promise<Settings> {
  const files = SETTINGS_FILES.filter((file) => workspace.tree.kind(file) === 'file');
  // A repository without the file does not pay for loading zod.
  return (files.length > 0 && (await import('./read.js')).readSettings(workspace, files)) || NO_SETTINGS;
}
