import { floor, race, ratio } from './measure.mjs';

/**
 * Times one command on the 100 × 50 and 1,000 × 50 fleets, each beside its floor. `prepare` takes a fleet's folder
 * and gives the contender; `limits` are the targets against the floor.
 */
export function onBothFleets(work, prepare, limits, { fleet, runs }) {
  const [small, large] = [fleet(100, 50), fleet(1000, 50)];
  const times = race(
    { small: prepare(small), smallFloor: floor(small), large: prepare(large), largeFloor: floor(large) },
    runs,
  );
  return [
    ratio(`${work}, 100 × 50`, times.small, 'floor', times.smallFloor, limits.small),
    ratio(`${work}, 1,000 × 50`, times.large, 'floor', times.largeFloor, limits.large),
    ratio(`${work}, 1,000 × 50`, times.large, '100 × 50', times.small, 10),
  ];
}
