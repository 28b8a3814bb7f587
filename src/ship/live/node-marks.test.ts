import fc from 'fast-check';
import { expect, it } from 'vitest';
import { markNode } from './node-marks.js';

const node = (labels) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name: 'a', labels } });
const sync = (live, labels) => markNode(live, { name: 'a', labels }, 'fleet/prod').object ?? live;
const labelsFrom = (...keys) =>
  fc.dictionary(fc.constantFrom(...keys), fc.constantFrom('1', '2', ''), { noNullPrototype: true });

it("after any syncs, a node has others' labels and the last sync's", () => {
  const syncs = fc.array(labelsFrom('a', 'b', '__proto__'), { minLength: 1 });
  fc.assert(
    fc.property(labelsFrom('theirs', 'constructor'), syncs, (theirs, wishes) => {
      const last = wishes.reduce(sync, node(theirs));
      expect(Object.entries(last.metadata.labels).sort()).toEqual(
        Object.entries({ ...theirs, ...wishes.at(-1) }).sort(),
      );
      expect(sync(last, wishes.at(-1))).toBe(last);
    }),
    { seed: 1 },
  );
});

it('leaves a label that someone has changed since it was set', () => {
  const synced = sync(node({}), { disk: 'ssd' });
  const edited = { ...synced, metadata: { ...synced.metadata, labels: { disk: 'nvme' } } };
  expect(sync(edited, {}).metadata).toMatchObject({ labels: { disk: 'nvme' }, annotations: {} });
});
