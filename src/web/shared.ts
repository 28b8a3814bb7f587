import type { FindingsView, FleetView, SessionView } from '../server/api.js';
import type { Remote } from './client.js';

/** What several pages need, and so is asked for once. */
export interface Shared {
  readonly session: SessionView;
  readonly fleet: Remote<FleetView>;
  readonly findings: Remote<FindingsView>;
}
