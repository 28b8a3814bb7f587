// Seeded series of everyday edits, to reach the combinations that nobody thought of.
import { claim, configMap, kustomization, marked, scenario, step } from './parts.js';

const SEEDS = [1, 2, 3, 4, 5, 6];
const STEPS = 8;
const MARKS = [{ prune: 'disabled' }, { ssa: 'IfNotPresent' }, { substitute: 'disabled' }, { force: 'enabled' }];
const POLICIES = ['MirrorPrune', 'Orphan', 'Delete'];

function series(seed) {
  let state = seed;
  const pick = (list) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return list[(state >>> 16) % list.length];
  };
  let serial = 0;
  const newItem = () => ({
    name: `item-${++serial}`,
    isClaim: pick([true, false, false]),
    text: 'first',
    mark: pick([undefined, undefined, ...MARKS]),
  });
  const newGroup = () => ({
    name: `group-${++serial}`,
    spec: {
      prune: pick([true, true, false]),
      deletionPolicy: pick(POLICIES),
      postBuild: { substitute: { TIER: 'first' } },
    },
    items: [newItem(), newItem(), newItem()],
  });
  const groups = [newGroup(), newGroup()];
  const take = (list) => list.splice(list.indexOf(pick(list)), 1);

  // A group gets one edit in a step, since the order in which Flux meets a new spec and new files is left to chance.
  const edits = {
    'add an object': ({ items }) => items.push(newItem()),
    'remove an object': ({ items }) => take(items),
    'change an object': ({ items }) => Object.assign(pick(items) ?? {}, { text: `text-${++serial}` }),
    'rename an object': ({ items }) => Object.assign(pick(items) ?? {}, { name: `item-${++serial}` }),
    'mark an object': ({ items }) => Object.assign(pick(items.filter(({ mark }) => !mark)) ?? {}, { mark: MARKS[0] }),
    'change a variable': ({ spec }) => Object.assign(spec.postBuild.substitute, { TIER: `tier-${++serial}` }),
    'flip prune': ({ spec }) => Object.assign(spec, { prune: !spec.prune }),
    'set a prefix': ({ spec }) => Object.assign(spec, { namePrefix: `p${++serial}-` }),
    'replace a Kustomization': (group) => Object.assign(group, newGroup()),
  };
  const objectOf = ({ name, isClaim, text, mark }) => {
    const metadata = { ...(mark ? marked(name, mark) : { name }), labels: { text } };
    return isClaim ? claim(metadata) : configMap(metadata, { tier: 'is ${TIER}' });
  };
  const files = () =>
    structuredClone({
      'clusters/lab/apps.yaml': groups.map(({ name, spec }) => kustomization(name, spec)),
      ...Object.fromEntries(
        groups.map(({ name, items }) => [`${name}/all.yaml`, [configMap(name), ...items.map(objectOf)]]),
      ),
    });

  const steps = [step('start', files())];
  while (steps.length <= STEPS) {
    const titles = groups.map((group) => {
      const title = pick(Object.keys(edits));
      edits[title](group);
      return title;
    });
    steps.push(step(`${steps.length}: ${titles.join(', ')}`, files()));
  }
  return steps;
}

export const RANDOM = SEEDS.map((seed) => scenario(`random-${seed}`, series(seed)));
