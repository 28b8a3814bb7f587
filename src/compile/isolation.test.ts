import { describe, expect, it } from 'vitest';
import { clusterFile, groupFile, projectFile, projectOf, templateFiles } from '../../test/support/project.js';
import { Graph } from '../graph/graph.js';
import { overlayTree } from '../workspace/tree/memory.js';
import { compileFleet } from './fleet.js';

const FILES = {
  ...templateFiles('web', { app: { substitutions: [{ name: 'host' }], depends_on: ['db/app'] } }),
  ...templateFiles('db', { app: { namespace: { default: 'db', create: true } } }),
  ...templateFiles('logs'),
  ...groupFile('shops', {
    selector: { tier: 'shop' },
    values: { host: 'a' },
    templates: [{ name: 'web' }, { name: 'db' }],
  }),
  ...clusterFile('eu', {}, { labels: { tier: 'shop' } }),
  ...clusterFile('solo', { values: { host: 'b' }, templates: [{ name: 'web' }, { name: 'db' }] }),
  ...clusterFile('tools', { templates: [{ name: 'logs' }] }),
};
const edit = (path, from, to) => ({ [path]: FILES[path].replace(from, to) });
const [DB, GROUP, SOLO, EU] = [
  'templates/db/template.yaml',
  'groups/shops.yaml',
  'clusters/solo/cluster.yaml',
  'clusters/eu/cluster.yaml',
];

describe('one broken file fails only the clusters that use it, with one error', () => {
  it.each([
    ['a template that does not parse', edit(DB, 'spec:', 'spec: ['), 'eu solo'],
    ['the same, in a folder of another name', { [DB]: null, 'templates/data/template.yaml': 'a: [' }, 'eu solo'],
    ['a template saved twice', { 'templates/db/template.yml': FILES[DB] }, 'eu solo'],
    [
      'two templates of one name',
      { 'templates/copy/template.yaml': FILES[DB], 'templates/copy/app/a.yaml': '' },
      'eu solo',
    ],
    ['a group with a misspelled key', edit(GROUP, 'values:', 'valuse:'), 'eu'],
    ['a group that lists a template twice', edit(GROUP, 'name: db', 'name: web'), 'eu'],
    ['a group that does not parse below its selector', edit(GROUP, 'host: a', 'host: "a'), 'eu'],
    [
      'a group that does not parse within its selector',
      edit(GROUP, 'tier: shop', 'tier: shop\n   zone: a: b'),
      'eu solo tools',
    ],
    [
      'a group with a misspelled selector',
      edit(GROUP, '  selector:\n    tier: shop', '  selector: "tier in ("'),
      'eu solo tools',
    ],
    ['two groups of one name', { 'groups/copy.yaml': FILES[GROUP] }, 'eu'],
    ['a cluster with a misspelled key', edit(SOLO, 'values:', 'valuse:'), 'solo'],
    ["the group's only cluster, which does not parse", edit(EU, 'spec:', 'spec: ['), 'eu'],
    ['the same, with no stated dialect', { ...edit(EU, 'spec:', 'spec: ['), ...projectFile({}) }, 'eu'],
    ['two clusters of one name', { 'clusters/copy/cluster.yaml': FILES[SOLO] }, 'solo'],
  ])('%s', async (_name, files, names) => {
    const { clusters, failed, diagnostics } = await compileFleet(projectOf(FILES, files));
    expect(diagnostics).toMatchObject([{ severity: 'error', clusters: names.split(' ') }]);
    expect([failed.join(' '), clusters.length]).toEqual([names, 3 - failed.length]);
  });
});

describe('after an edit', () => {
  it.each([
    ["one cluster's file", edit(SOLO, 'host: b', 'host: c'), ['solo']],
    ['a group', edit(GROUP, 'host: a', 'host: c'), ['eu']],
    ['a template', edit(DB, 'default: db', 'default: data'), ['eu', 'solo']],
    ['a manifest that build does not read', { 'templates/logs/app/more.yaml': '' }, []],
    [
      'a manifest that it does',
      { 'templates/db/app/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: db}\n' },
      ['eu', 'solo'],
    ],
    ['a new node', { 'clusters/eu/nodes/a.yaml': '' }, ['eu']],
  ])('to %s, only what it reaches is compiled again', async (_name, files, reached) => {
    const workspace = projectOf(FILES);
    const graph = new Graph(workspace.tree);
    const before = await compileFleet(workspace, {}, graph);
    const edited = { ...workspace, tree: overlayTree(workspace.tree, files) };
    const after = await compileFleet(edited, {}, graph.invalidate(edited.tree, Object.keys(files)));
    expect(after.clusters.filter((cluster) => !before.clusters.includes(cluster)).map(({ name }) => name)).toEqual(
      reached,
    );
    const objectsOf = ({ clusters }) => clusters.map(({ objects }) => objects.map(({ object }) => object));
    expect(objectsOf(after)).toEqual(objectsOf(await compileFleet(edited)));
  });
});
