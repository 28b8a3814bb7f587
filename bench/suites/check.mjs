import { fleetwright, floor, race, ratio } from '../measure.mjs';

export default function suite({ fleet, repo, runs }) {
  const compare = (work, folder, limit, exitCodes) => {
    const times = race({ ours: { ...fleetwright('check', '-p', folder), exitCodes }, floor: floor(folder) }, runs);
    return ratio(work, times.ours, 'floor', times.floor, limit);
  };
  return [
    compare('check 100 × 50', fleet(100, 50), 4),
    compare('check 1,000 × 50', fleet(1000, 50), 5),
    // Someone else's repository may have faults.
    ...(repo ? [compare('check the given repository', repo, undefined, [0, 1])] : []),
  ];
}
