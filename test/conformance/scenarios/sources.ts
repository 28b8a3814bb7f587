// Which files of a repository reach Flux.
import {
  applies,
  bootstrap,
  claim,
  configMap,
  gitSource,
  kustomization,
  OWN_SOURCE,
  object,
  scenario,
  start,
  step,
} from './parts.js';

const DATA = 'apps/data.yaml';
const LOSS = { risks: ['deletes-data'] };
// A source fetches the commit that changes its spec while it still has the old one.
const EXPOSED = { risks: ['moved'], filesFirst: true };
const LIBRARY = { others: { library: { 'data.yaml': claim('data'), 'more.yaml': configMap('more') } } };
const WATCHER = { needs: 'source-watcher' };
const OPERATOR = { needs: 'flux-operator' };

const named = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, configMap(path.toLowerCase().replace(/\W+/g, '-'))]));
const pinned = (ref) => ({
  'clusters/lab/pinned.yaml': gitSource('pinned', { ref }),
  ...applies('apps', { sourceRef: { kind: 'GitRepository', name: 'pinned' } }),
});
const generator = (artifacts, spec) => ({
  'clusters/lab/generator.yaml': object('source.extensions.fluxcd.io/v1beta1', 'ArtifactGenerator', 'parts', {
    spec: { sources: [{ alias: 'repo', ...OWN_SOURCE }], artifacts, ...spec },
  }),
});
const copying = (...copy) => ({
  ...generator([{ name: 'bundle', copy }]),
  ...applies('apps', { path: './', sourceRef: { kind: 'ExternalArtifact', name: 'bundle' } }),
});
const resourceSet = (teams) =>
  object('fluxcd.controlplane.io/v1', 'ResourceSet', 'teams', {
    spec: {
      inputs: teams.map((team) => ({ team })),
      resources: [claim('<< inputs.team >>'), configMap('<< inputs.team >>', { a: '<< inputs.team | upper >>' })],
    },
  });
const tenants = (teams) =>
  object('fluxcd.controlplane.io/v1', 'ResourceSet', 'teams', {
    spec: {
      inputs: teams.map((team) => ({ team })),
      resources: [
        kustomization(
          {
            name: '<< inputs.team >>',
            annotations: {
              'fluxcd.controlplane.io/prune': '<< if eq inputs.team "kept" >>disabled<< else >>enabled<< end >>',
            },
          },
          { path: './team', postBuild: { substitute: { TEAM: '<< inputs.team >>' } } },
        ),
      ],
    },
  });

export const SOURCES = [
  scenario('ignore-defaults', [
    start(
      named(
        'apps/.github/a.yaml',
        'apps/.sops.yaml',
        'apps/.gitlab-ci.yml',
        'apps/.flux.yaml',
        'apps/.hidden/b.yaml',
        'apps/cloudbuild.yaml',
      ),
    ),
    step('add a rule of its own', { '.sourceignore': 'docs/\n' }),
    step('move the rule to the source', { '.sourceignore': null, ...bootstrap({ ignore: 'docs/\n' }) }, EXPOSED),
  ]),
  scenario('ignore-files', [
    start({
      ...named('apps/a.yaml', 'apps/deep/b.yaml', 'apps/deep/c.yaml', 'apps/test/d.yaml'),
      [DATA]: claim('data'),
    }),
    step('ignore a folder, and a name at any depth', { '.sourceignore': '# tests\n/apps/test/\nb.yaml\n' }),
    step('bring one back in a deeper file', { 'apps/deep/.sourceignore': '!b.yaml\nc.yaml\n' }),
    step('bring one back from an ignored folder', { '.sourceignore': '/apps/test/\n!/apps/test/d.yaml\n' }),
    step('ignore a claim in the source', bootstrap({ ignore: 'data.yaml\n!c.yaml\n' }), LOSS),
  ]),
  scenario('ignore-all-but', [
    start({ ...bootstrap({ ignore: '/*\n!/clusters\n!/apps/one\n' }), ...named('apps/one/a.yaml', 'apps/two/b.yaml') }),
  ]),
  scenario('ignored-but-listed', [
    start({ 'apps/kustomization.yaml': { resources: ['keep.yaml'] } }),
    step('ignore the listed file', { '.sourceignore': 'keep.yaml\n' }),
  ]),
  scenario('link-to-file', [
    start({ [DATA]: claim('data') }),
    step('make the file a link', { 'common/data.yaml': claim('data'), [DATA]: { link: '../common/data.yaml' } }, LOSS),
    step('list the link', { 'apps/kustomization.yaml': { resources: ['keep.yaml', 'data.yaml'] } }),
  ]),
  scenario('link-to-folder', [
    start({ [DATA]: claim('data') }),
    step(
      'move the claim behind a link',
      { [DATA]: null, 'common/data.yaml': claim('data'), 'apps/common': { link: '../common' } },
      LOSS,
    ),
    step(
      'make the path a link',
      { ...applies('apps', { path: './current' }), current: { link: 'apps' } },
      { error: 'path-not-found' },
    ),
  ]),
  scenario('submodule-not-fetched', [
    start({ [DATA]: claim('data') }),
    step(
      'move the claim into a submodule',
      { [DATA]: null, 'apps/library': { submodule: 'library' } },
      { ...LIBRARY, ...LOSS },
    ),
  ]),
  scenario('submodule-fetched-too-late', [
    start({ [DATA]: claim('data') }),
    step(
      'move the claim into a submodule, and have it fetched',
      { ...bootstrap({ recurseSubmodules: true }), [DATA]: null, 'apps/library': { submodule: 'library' } },
      { ...LIBRARY, ...EXPOSED },
    ),
  ]),
  scenario('submodule-fetched', [
    start({ ...bootstrap({ recurseSubmodules: true }), 'apps/library': { submodule: 'library' } }, LIBRARY),
    step(
      'move to a commit without the claim',
      { 'apps/library': { submodule: 'library' } },
      { others: { library: { 'data.yaml': null } }, ...LOSS },
    ),
  ]),
  scenario('sparse-checkout', [
    start({ ...named('apps/web/a.yaml', 'apps/web-2/b.yaml'), 'apps/db/data.yaml': claim('data') }),
    step('leave the claim out', bootstrap({ sparseCheckout: ['clusters', 'apps/web'] }), LOSS),
    step('write the folders with dots and slashes', bootstrap({ sparseCheckout: ['./clusters/', './apps/web/'] })),
    step('name a folder that is not there', bootstrap({ sparseCheckout: ['clusters', 'apps/web', 'missing'] }), {
      error: 'missing-sparse-folder',
    }),
  ]),
  scenario('sparse-checkout-and-ignore', [
    start({
      ...bootstrap({ sparseCheckout: ['clusters', 'apps'] }),
      '.sourceignore': 'a.yaml\n',
      'apps/.sourceignore': 'b.yaml\n',
      ...named('apps/a.yaml', 'apps/b.yaml'),
    }),
  ]),
  scenario('ref-tag', [
    start({ ...pinned({ tag: 'v1.0.0' }), [DATA]: claim('data') }, { tag: 'v1.0.0' }),
    step('remove the claim after the tag', { [DATA]: null }, { tag: 'v1.1.0' }),
    step('move to the next tag', pinned({ tag: 'v1.1.0' }), LOSS),
  ]),
  scenario('ref-branch', [
    start({ ...pinned({ branch: 'main' }), [DATA]: claim('data') }, { branches: { lean: { [DATA]: null } } }),
    step('follow a branch without the claim', pinned({ branch: 'lean' }), LOSS),
  ]),
  scenario('path-above-root', [
    start(applies('apps', { path: '../apps' })),
    step('start with a slash', applies('apps', { path: '/apps/' })),
  ]),
  scenario(
    'artifact-copy',
    [
      start({
        ...named('base/a.yaml', 'base/deep/b.yaml', 'base/deep/skip.yaml', 'extra/c.yaml'),
        ...copying({ from: '@repo/base/**', to: '@artifact/' }),
      }),
      step(
        'exclude a file, and add one',
        copying(
          { from: '@repo/base/**', to: '@artifact/', exclude: ['**/skip.yaml'] },
          { from: '@repo/extra/c.yaml', to: '@artifact/' },
        ),
      ),
      step('merge one file into another', {
        'extra/a.yaml': { data: { b: 'two' } },
        ...copying(
          { from: '@repo/base/a.yaml', to: '@artifact/a.yaml' },
          { from: '@repo/extra/a.yaml', to: '@artifact/a.yaml', strategy: 'Merge' },
        ),
      }),
    ],
    WATCHER,
  ),
  scenario(
    'artifact-copy-edges',
    [
      start({
        ...named('base/main.yaml', 'base/drafts/draft.yaml'),
        ...copying({ from: '@repo/base/**', to: '@artifact/', exclude: ['drafts/**'] }),
      }),
      step(
        'exclude by the path in the source',
        copying({ from: '@repo/base/**', to: '@artifact/', exclude: ['base/drafts/draft.yaml'] }),
      ),
      step('merge folders', {
        'one/sub/it.yaml': configMap('it', { a: 'one' }),
        'two/sub/it.yaml': configMap('it', { b: 'two' }),
        ...copying(
          { from: '@repo/one/**', to: '@artifact/' },
          { from: '@repo/two/**', to: '@artifact/', strategy: 'Merge' },
        ),
      }),
    ],
    WATCHER,
  ),
  scenario(
    'artifact-path-pattern',
    [
      start({
        'services/shop/all.yaml': [configMap('shop'), claim('data')],
        ...generator([{ name: '{app}', copy: [{ from: '@repo/services/{app}/**', to: '@artifact/' }] }], {
          pathPattern: '@repo/services/{app}',
        }),
        ...applies('apps', { path: './', sourceRef: { kind: 'ExternalArtifact', name: 'shop' } }),
      }),
      step('remove the claim', { 'services/shop/all.yaml': configMap('shop') }, LOSS),
    ],
    { ...WATCHER, since: '2.9' },
  ),
  scenario(
    'resource-set',
    [
      start({ 'apps/teams.yaml': resourceSet(['red', 'blue']) }),
      step('drop an input', { 'apps/teams.yaml': resourceSet(['red']) }, LOSS),
      step('delete the set', { 'apps/teams.yaml': null }, LOSS),
    ],
    OPERATOR,
  ),
  scenario(
    'resource-set-of-kustomizations',
    [
      start({
        'apps/teams.yaml': tenants(['red', 'blue', 'kept']),
        'team/data.yaml': claim('${TEAM}'),
      }),
      step('drop a protected one', { 'apps/teams.yaml': tenants(['red', 'blue']) }, { risks: ['left-behind'] }),
      step('drop another', { 'apps/teams.yaml': tenants(['red']) }, LOSS),
    ],
    OPERATOR,
  ),
];
