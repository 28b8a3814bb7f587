import { execFileSync } from 'node:child_process';
import { fleetwright, race, ratio } from '../measure.mjs';

/** Needs a real repository: the generated fleets have no overlays to trace, and no unused files. */
export default function suite({ repo, runs }) {
  if (!repo) return [];
  const { cluster, object } = subjectIn(repo);
  const run = (...args) => fleetwright(...args, '-p', repo);
  const times = race(
    {
      why: run('why', object, '-c', cluster),
      render: run('render', '-c', cluster),
      unused: run('impact', '--unused'),
      check: { ...run('check'), exitCodes: [0, 1] },
    },
    runs,
  );
  return [
    ratio('why, for every field of an object', times.why, 'render of its cluster', times.render, 1.2),
    ratio('impact --unused on the given repository', times.unused, 'check', times.check, 1),
  ];
}

/** The first cluster, and the last object of its largest Kustomization, which `why` has to build again. */
function subjectIn(repo) {
  const { command, args } = fleetwright('render', '-p', repo, '--format', 'json');
  const [{ name, kustomizations }] = JSON.parse(execFileSync(command, args, { maxBuffer: Infinity })).clusters;
  const [{ objects }] = kustomizations.toSorted((left, right) => right.objects.length - left.objects.length);
  const { kind, metadata } = objects.at(-1);
  return { cluster: name, object: [kind, metadata.namespace, metadata.name].filter(Boolean).join('/') };
}
