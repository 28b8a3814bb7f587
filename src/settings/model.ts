import type { DataPath } from '../base/data.js';
import type { Location } from '../diagnostics/diagnostic.js';
import type { SettingsSpec } from './schema.js';

/** The `spec` of `fleetwright.yaml`. Its paths start at the workspace's root. */
export interface Settings extends Readonly<SettingsSpec> {
  /** Missing if the workspace has no settings. */
  readonly file?: string;
  /** Where a field of the spec is written, as in `placeOf('ignore', 2)`. */
  placeOf(...path: DataPath): Location;
}
