import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

const INSTANCES = 1000;
const PEER_SAMPLE = 40;

const here = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const valuesOf = (index) => ({
  subdomain: `notes-${index}`,
  auth: { enabled: index % 2 === 0 },
  replicas: 1 + (index % 5),
});

/** The example project, with many different instances of its web app. */
function project() {
  const folder = scratchFolder();
  cpSync(here('examples/apps'), folder, { recursive: true });
  for (let index = 0; index < INSTANCES; index++) {
    const name = `notes-${index}`;
    const spec = {
      app: 'notes',
      environment: 'acme',
      namespace: name,
      values: { network: 'Public', ...valuesOf(index) },
    };
    const instance = { apiVersion: 'fleetwright/v1', kind: 'AppInstance', metadata: { name }, spec };
    writeFileSync(join(folder, `clusters/home/apps/${name}.yaml`), JSON.stringify(instance));
  }
  return folder;
}

/** A shell loop that runs `cue export` on the same app and prelude, once for each instance of a sample. */
function oneProcessEach() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'requests'));
  for (const name of ['common.cue', 'env.cue']) cpSync(here(`assets/cue/${name}`), join(folder, name));
  writeFileSync(join(folder, 'app.cue'), `package app\n${readFileSync(here('examples/apps/apps/notes.cue'), 'utf8')}`);
  const network = { name: 'Public', ingressClass: 'public', domain: 'example.com', allocatePortAddr: '' };
  const chart = { chart: 'chart', sourceRef: { kind: 'GitRepository', name: 'catalog', namespace: 'acme' } };
  const image = { repository: 'example', name: 'proxy', tag: '1' };
  const authProxy = { chart, image, whoAmIAddr: '', loginAddr: '', membershipAddr: '' };
  const platform = { networks: { public: network, private: network }, ingress: { chart }, authProxy };
  writeFileSync(join(folder, 'platform.cue'), `package app\n#platform: ${JSON.stringify(platform)}\n`);
  for (let index = 0; index < PEER_SAMPLE; index++) {
    const request = {
      input: { network, ...valuesOf(index) },
      global: { id: 'acme' },
      release: { namespace: `notes-${index}` },
    };
    writeFileSync(join(folder, `requests/${index}.json`), JSON.stringify(request));
  }
  return {
    command: 'sh',
    args: ['-ec', 'for request in requests/*; do cue export *.cue "$request"; done'],
    cwd: folder,
  };
}

export default function apps({ runs }) {
  const build = fleetwright('build', '-p', project());
  const cached = { ...build, env: { FLEETWRIGHT_CACHE_DIR: scratchFolder() } };
  race({ cached }, 1);
  // With no cue to run, this build fails unless the cache answers for every instance.
  const warm = { ...cached, env: { ...cached.env, FLEETWRIGHT_CUE: join(scratchFolder(), 'absent') } };
  const times = race({ cold: build, warm, sample: oneProcessEach() }, runs);
  const peer = { seconds: (times.sample.seconds / PEER_SAMPLE) * INSTANCES };
  const peerName = `one cue process each, extrapolated from ${PEER_SAMPLE}`;
  return [
    ratio('Build 1,000 app instances', times.cold, peerName, peer, 0.25),
    ratio('Build them again, unchanged', times.warm, peerName, peer),
  ];
}
