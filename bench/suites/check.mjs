import { fleetwright } from '../measure.mjs';
import { onBothFleets } from '../scaling.mjs';

export default function suite(context) {
  return onBothFleets('check', (folder) => fleetwright('check', '-p', folder), { small: 3, large: 3.5 }, context);
}
