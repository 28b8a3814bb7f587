import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git } from '../git.mjs';
import { fleetwright, floor, race, ratio, scratchFolder } from '../measure.mjs';
import { onBothFleets } from '../scaling.mjs';

const MAX_REPORT_LINES = 60;

/** Edits one manifest, and gives the diff that must report it in few lines. */
function diffAfterEdit(folder, file, from, to, maxLines = MAX_REPORT_LINES) {
  writeFileSync(join(folder, file), readFileSync(join(folder, file), 'utf8').replace(from, to));
  const contender = fleetwright('diff', '--base', 'HEAD', '-p', folder);
  const report = execFileSync(contender.command, contender.args, { encoding: 'utf8', stdio: 'pipe' });
  if (!/^update /m.test(report)) throw new Error(`diff missed the edit to ${file}:\n${report}`);
  if (report.split('\n').length >= maxLines) throw new Error(`the report is too long:\n${report}`);
  return contender;
}

function editedFleet(folder) {
  commitAll(folder);
  // Every cluster has its own value in the edited field, which is the most work for one edit.
  return diffAfterEdit(folder, 'templates/ingress/config/configmap.yaml', 'https://', 'https://www.');
}

const GROUP = `apiVersion: fleetwright/v1
kind: ClusterGroup
metadata: {name: all}
spec:
  selector: {}
  values: {memory_limit: 300Mi}
`;

/** One line of a cluster's file, and one of a group that changes every Deployment of every cluster. */
function projectEdits({ fleet, runs }) {
  const [one, all] = [fleet(1000, 50), fleet(1000, 50)];
  mkdirSync(join(all, 'groups'));
  writeFileSync(join(all, 'groups/all.yaml'), GROUP);
  commitAll(one);
  commitAll(all);
  const [cluster] = readdirSync(join(one, 'clusters'));
  const times = race(
    {
      one: diffAfterEdit(one, `clusters/${cluster}/cluster.yaml`, /log_level: .*/, 'log_level: trace'),
      floor: floor(one),
      all: diffAfterEdit(all, 'groups/all.yaml', '300Mi', '400Mi', Infinity),
      check: fleetwright('check', '-p', all),
    },
    runs,
  );
  return [
    ratio("diff of one line in a cluster's file, 1,000 × 50", times.one, 'floor', times.floor, 2.5),
    {
      ...ratio('diff of one line in a group of all clusters, 1,000 × 50', times.all, 'check', times.check, 2),
      maxMebibytes: 512,
    },
  ];
}

export default function suite(context) {
  const { repo, runs } = context;
  const rows = [
    ...onBothFleets('diff of one edited manifest', editedFleet, { large: 2.5 }, context),
    ...projectEdits(context),
  ];
  if (!repo) return rows;

  const copy = scratchFolder();
  git(copy, 'clone', '-q', '--shared', repo, '.');
  const file = git(copy, 'grep', '-l', '^kind: HelmRelease')
    .split('\n')
    .findLast((path) => /\.ya?ml$/.test(path));
  const edited = diffAfterEdit(copy, file, /^ {2}interval: .*/m, '  interval: 59m');
  const real = race({ edited, render: fleetwright('render', '-p', copy) }, runs);
  return [...rows, ratio('diff of one edit in a real repository', real.edited, 'render', real.render, 0.8)];
}
