import { BUILDING } from './building.js';
import { HELM_CHARTS } from './helm-charts.js';
import { HELM_RELEASES } from './helm-releases.js';
import { PRUNING } from './pruning.js';
import { RANDOM } from './random.js';
import { SOPS } from './sops.js';
import { SOURCES } from './sources.js';
import { UPDATING } from './updating.js';
import { VARIABLES } from './variables.js';

const RELEASES = ['2.8', '2.9'];

export const SCENARIOS = [
  PRUNING,
  UPDATING,
  SOURCES,
  BUILDING,
  VARIABLES,
  SOPS,
  HELM_RELEASES,
  HELM_CHARTS,
  RANDOM,
].flat();

/** A scenario with `since` uses a field that earlier releases lack. */
export const releasesOf = ({ since = RELEASES[0] }) => RELEASES.slice(RELEASES.indexOf(since));
