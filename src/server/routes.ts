import { basename } from 'node:path';
import { Hono } from 'hono';
import { checkFleet } from '../check/fleet.js';
import { orNothing } from '../diagnostics/diagnostic.js';
import { sidesFromGit } from '../diff/base.js';
import { diffFleet } from '../diff/fleet.js';
import { currentBranch, git } from '../workspace/git.js';
import { isWithin } from '../workspace/tree/tree.js';
import type { BasesView, ComparisonView, FindingsView, SessionView } from './api.js';
import { appRoutes } from './app-routes.js';
import { changesView } from './changes-view.js';
import { clusterView, objectView } from './cluster-view.js';
import { fleetView } from './fleet-view.js';
import type { Session, Snapshot } from './session.js';
import { valuesView } from './values-view.js';

const MOST_BASES = 50;

export function apiRoutes(session: Session): Hono {
  const cachedView = <View>(key: string, make: (snapshot: Snapshot) => Promise<View>): Promise<View> => {
    const snapshot = session.snapshot();
    return snapshot.cached(key, () => make(snapshot));
  };
  return new Hono()
    .get('/revision', async (c) => c.json(await session.revisionAfter(Number(c.req.query('after')))))
    .get('/session', async (c) => c.json(await cachedView('session', sessionView)))
    .get('/fleet', async (c) => c.json(await cachedView('fleet', async ({ renderer }) => fleetView(await renderer()))))
    .get('/findings', async (c) => c.json(await cachedView('findings', findingsView)))
    .get('/clusters/:name', async (c) => c.json(await clusterView(session.snapshot(), c.req.param('name'))))
    .get('/clusters/:name/values', async (c) => c.json(await valuesView(session.snapshot(), c.req.param('name'))))
    .get('/clusters/:name/object', async (c) =>
      c.json(await objectView(session.snapshot(), c.req.param('name'), c.req.query('id') ?? '')),
    )
    .get('/bases', (c) => c.json(basesView(session.snapshot())))
    .get('/changes', async (c) =>
      c.json(await comparisonView(session.snapshot(), c.req.query('base'), Boolean(c.req.query('full')))),
    )
    .route('/apps', appRoutes(session));
}

async function sessionView({ workspace: { kind, root, gitRoot } }: Snapshot): Promise<SessionView> {
  return { name: basename(root), kind, branch: gitRoot && branchIfKnown(gitRoot) };
}

/** Only the Changes page needs git, and that page says so if it is missing. */
function branchIfKnown(gitRoot: string): string | undefined {
  return orNothing(() => currentBranch(gitRoot));
}

async function findingsView({ workspace, options, renderer, pause }: Snapshot): Promise<FindingsView> {
  const { fleet } = await renderer();
  const { diagnostics } = await checkFleet(workspace, { ...options, fleet, onProgress: pause });
  // Templates may nest, and the deepest folder is the one that holds the file.
  const templates = [...(fleet?.project?.templates.values() ?? [])].sort((a, b) => b.folder.length - a.folder.length);
  const findings = diagnostics.map((diagnostic) => ({
    ...diagnostic,
    template: templates.find(({ folder }) => isWithin(folder, diagnostic.file ?? ''))?.name,
  }));
  return { findings: findings.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error')) };
}

function basesView({ workspace: { gitRoot } }: Snapshot): BasesView {
  if (gitRoot === undefined) return { bases: [] };
  const newest = ['for-each-ref', '--sort=-creatordate', `--count=${MOST_BASES}`, '--format=%(refname:short)'];
  const refs = git(gitRoot, [...newest, 'refs/heads', 'refs/remotes', 'refs/tags']).toString();
  return { bases: ['HEAD', 'HEAD~1', ...refs.split('\n').filter(Boolean)] };
}

async function comparisonView(
  snapshot: Snapshot,
  revision: string | undefined,
  full: boolean,
): Promise<ComparisonView> {
  const { base, head, label, suspects } = sidesFromGit(snapshot.workspace, revision);
  // The label holds the commit, so a branch that has moved is compared again.
  const report = await snapshot.cached(`diff ${label}`, () => diffFleet(base, head, { ...snapshot.options, suspects }));
  return { ...changesView(report, { full }), base: label };
}
