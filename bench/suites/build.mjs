import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright, floor, race, ratio } from '../measure.mjs';

export default function suite({ fleet, runs }) {
  const [small, large] = [fleet(100, 50), fleet(1000, 50)];
  const clean = (folder) => () => rmSync(join(folder, 'generated'), { recursive: true, force: true });
  const build = (folder, dialect) => ({
    ...fleetwright('build', '-p', folder, '--compatibility', dialect),
    before: clean(folder),
  });
  // The large fleet comes apart, since the disk is still busy with its output during whatever runs next.
  const times = {
    ...race(
      { floor: { ...floor(small), before: clean(small) }, old: build(small, '1.0'), current: build(small, '1.15') },
      runs,
    ),
    ...race({ largeOld: build(large, '1.0'), largeCurrent: build(large, '1.15') }, runs),
  };
  return [
    ratio('build, 100 × 50, dialect 1.0', times.old, 'floor', times.floor, 2),
    ratio('build, 100 × 50, dialect 1.15', times.current, 'floor', times.floor, 2),
    ratio('build, 1,000 × 50, dialect 1.0', times.largeOld, '100 × 50', times.old, 10),
    ratio('build, 1,000 × 50, dialect 1.15', times.largeCurrent, '100 × 50', times.current, 10),
  ];
}
