import { basename } from 'node:path';
import { Hono } from 'hono';
import { orNothing } from '../diagnostics/diagnostic.js';
import { sidesFromGit } from '../diff/base.js';
import { diffFleet } from '../diff/fleet.js';
import { currentBranch } from '../workspace/git/branches.js';
import { git } from '../workspace/git/run.js';
import type { BasesView, ComparisonView, SessionView } from './api.js';
import { appRoutes } from './app-routes.js';
import { changesView } from './changes-view.js';
import { clusterView } from './cluster-view.js';
import { compareView } from './compare-view.js';
import { checkedView, findingsView } from './findings-view.js';
import { fleetView } from './fleet-view.js';
import { objectView, whyView } from './object-view.js';
import { describeScope } from './scope.js';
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
    .get('/fleet', async (c) => c.json(await cachedView('fleet', fleetView)))
    .get('/findings', async (c) => c.json(await cachedView('findings', findingsView)))
    .get('/clusters/:name', async (c) => c.json(await clusterView(session.snapshot(), c.req.param('name'))))
    .get('/clusters/:name/values', async (c) => c.json(await valuesView(session.snapshot(), c.req.param('name'))))
    .get('/clusters/:name/object', async (c) =>
      c.json(await objectView(session.snapshot(), c.req.param('name'), c.req.query('id') ?? '')),
    )
    .get('/clusters/:name/why', async (c) => {
      const { id = '', field = '' } = c.req.query();
      return c.json(await whyView(session.snapshot(), c.req.param('name'), id, field));
    })
    .get('/clusters/:name/checked', async (c) => c.json(await checkedView(session.snapshot(), c.req.param('name'))))
    .get('/compare', async (c) => {
      const { from = '', to = '' } = c.req.query();
      return c.json(await compareView(session.snapshot(), from, to));
    })
    .get('/bases', (c) => c.json(basesView(session.snapshot())))
    .get('/changes', async (c) =>
      c.json(await comparisonView(session.snapshot(), c.req.query('base'), Boolean(c.req.query('full')))),
    )
    .route('/apps', appRoutes(session));
}

async function sessionView({ workspace: { kind, root, gitRoot }, options }: Snapshot): Promise<SessionView> {
  return { name: basename(root), kind, branch: gitRoot && branchIfKnown(gitRoot), scope: describeScope(options) };
}

/** Only the Changes page needs git, and that page says so if it is missing. */
function branchIfKnown(gitRoot: string): string | undefined {
  return orNothing(() => currentBranch(gitRoot));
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
  const { base, head, label, suspects, commit } = await sidesFromGit(snapshot.workspace, revision);
  // The label holds the commit, so a branch that has moved is compared again.
  const report = await snapshot.cached(`diff ${label}`, () =>
    diffFleet(base, head, { ...snapshot.options, suspects, commit }),
  );
  return { ...changesView(report, { full }), base: label };
}
