import { check, diff, openWorkspace, render } from '../../src/index.js';
import {
  changesById,
  compareDiff,
  compareRender,
  compareVerdict,
  compareWarning,
  outcomeOf,
  withoutStrayOwners,
} from './compare.js';
import { knownDifferences } from './differences.js';
import { minorOf, withoutPorts } from './recording.js';
import { openRepository } from './repository.js';

/**
 * Takes a scenario's steps in a new repository, and compares our answers with each run.
 * Gives the disagreements that were `found` and those that are `known`.
 */
export async function replay(scenario, runs, servers) {
  // Each run has ciphertext of its own, so they cannot share a repository.
  const groups = runs[0].sealed ? runs.map((run) => [run]) : [runs];
  const results = [];
  for (const group of groups) results.push(await replayTogether(scenario, group, servers));
  return { found: results.flatMap(({ found }) => found), known: results.flatMap(({ known }) => known) };
}

async function replayTogether(scenario, runs, servers) {
  const home = scenario.name;
  const sealed = [...(runs[0].sealed ?? [])];
  const repository = openRepository(scenario, servers, () => sealed.shift());
  const cursors = runs.map((run) => ({ run, base: undefined, heldBack: new Set() }));
  const [found, known] = [[], []];

  for (const [index, step] of scenario.steps.entries()) {
    const commit = await repository.take(step);
    for (const cursor of cursors) {
      const { run, base, heldBack } = cursor;
      const state = withoutStrayOwners(run.steps[index]);
      const workspace = openWorkspace(repository.folder);
      const options = { helm: scenario.helm, fluxVersion: run.versions.flux };
      const rendered = withoutPorts(await render(workspace, options), servers);
      const checked = await check(workspace, { ...options, ignore: ['clear-secret'] });
      const report = base && (await diff(workspace, { ...options, base: base.commit }));

      for (const id of heldBack)
        if (outcomeOf(base.state.objects[id], state.objects[id]) !== 'unchanged') heldBack.delete(id);
      for (const [id, change] of report ? changesById(report, home) : []) if (change.notApplied) heldBack.add(id);
      // Where Flux would go on and do harm, a render may stop with an error, and then the verdict is all there is.
      const hasStopped = step.harmful && rendered.diagnostics.some(({ severity }) => severity === 'error');
      const disagreements = [
        ...(hasStopped ? [] : compareRender(rendered, state, heldBack, home)),
        ...(report && !hasStopped ? compareDiff(report, base.state, state, step.risks ?? [], home) : []),
        ...compareVerdict(checked, report, state, step),
        ...compareWarning(checked, step),
      ];
      const placed = (text) => `Flux ${minorOf(run.versions)}, ${step.title}: ${text}`;
      found.push(...disagreements.sort().map(placed));
      known.push(...knownDifferences(home, step.title).sort().map(placed));
      // The base of a diff stands in for the cluster, which a refused commit does not.
      if (Object.keys(state.refused).length === 0 && !hasStopped) cursor.base = { commit, state };
    }
  }
  return { found, known };
}
