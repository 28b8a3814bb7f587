import { expect, it } from 'vitest';
import { commitAll, git, tempFolder, writeTree } from '../../test/support/files.js';
import { clusterFile, groupFile, projectFile, templateFiles } from '../../test/support/project.js';
import { openWorkspace } from '../workspace/workspace.js';
import { listImages } from './inventory.js';
import { planPromotion } from './promote.js';

const web = (version) =>
  templateFiles('web', {
    app: { substitutions: [{ name: 'tag', type: 'version', default: version, registry: { image: 'x.io/web' } }] },
  });

it("lists a pinned cluster's default at its revision, and promotes without editing it", async () => {
  const folder = tempFolder({
    ...projectFile(),
    ...groupFile('all', { git: { url: 'https://git.example.com/fleet' }, templates: [{ name: 'web' }] }),
    ...clusterFile('dev', { git: { branch: 'main' } }),
    ...clusterFile('prod', { git: { tag: 'v1' } }),
    ...web('1.0.0'),
  });
  commitAll(folder);
  git(folder, 'tag', 'v1');
  const workspace = openWorkspace(writeTree(folder, web('1.1.0')));
  expect(
    (await listImages(workspace)).images.map(({ image, revision, clusters }) => [image, revision, clusters]),
  ).toEqual([
    ['x.io/web:1.1.0', undefined, ['dev']],
    ['x.io/web:1.0.0', 'v1', ['prod']],
  ]);
  const { edits, updates } = await planPromotion(workspace, { from: 'dev', to: ['prod'] });
  expect(updates).toMatchObject([{ newImage: 'x.io/web:1.1.0', override: true }]);
  expect(edits.map(({ file }) => file)).toEqual(['clusters/prod/cluster.yaml']);
});
