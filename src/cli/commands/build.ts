import { join, relative, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { clusterEmitter } from '../../compile/emit.js';
import { compileFleet } from '../../compile/fleet.js';
import type { CompiledFleet } from '../../compile/model.js';
import { leftoverWarnings, staleErrors, writeBuild } from '../../compile/output.js';
import { diagnosticsOf, hasErrors } from '../../diagnostics/diagnostic.js';
import { count, listNames } from '../../diagnostics/wording.js';
import { GENERATED_FOLDER } from '../../project/source.js';
import { action, type Context, type Outcome } from '../action.js';
import { dryRunLines } from '../dry-run.js';
import {
  addProjectOptions,
  dryRunOption,
  examples,
  formatOption,
  loadOptions,
  type ProjectOptions,
} from '../options.js';

interface BuildOptions extends ProjectOptions {
  readonly out?: string;
  readonly check?: boolean;
  readonly print?: boolean;
  readonly allowEmpty?: boolean;
  readonly dryRun?: boolean;
}

export function define(command: Command): void {
  addProjectOptions(command)
    .option('--out <dir>', `where to write (default: ${GENERATED_FOLDER}/ in the project)`)
    .option('--check', 'write nothing, and exit 1 if the output folder is stale')
    .addOption(new Option('--print', 'print the objects, and write no file').conflicts('check'))
    .option('--allow-empty', 'allow a build that leaves a cluster with nothing to run')
    .addOption(dryRunOption())
    .addOption(formatOption())
    .addHelpText('after', examples('build', 'build -c staging --print', 'build --check'))
    .action(
      action<BuildOptions>(async (context) => {
        const fleet = await compileFleet(context.workspace(), loadOptions(context.options));
        // A pin that this clone lacks says nothing against the project, so it holds up no other cluster.
        const faults = fleet.diagnostics.filter(({ code }) => code !== 'unknown-revision');
        const isEmpty = fleet.clusters.length === 0 && hasErrors(fleet.diagnostics);
        if (hasErrors(faults) || isEmpty) return refused(fleet.diagnostics, fleet);
        return context.options.print ? print(fleet) : write(fleet, context);
      }),
    );
}

function refused(diagnostics: CompiledFleet['diagnostics'], fleet?: CompiledFleet): Outcome {
  const others =
    fleet?.clusters.length && fleet.failed.length
      ? ` Only ${listNames(fleet.failed)} failed: -c or -l builds the others.`
      : '';
  return {
    json: () => ({ clusters: [] }),
    diagnostics,
    summary: `The build failed, and nothing was written.${others}`,
  };
}

function print({ clusters, diagnostics }: CompiledFleet): Outcome {
  return {
    json: () => ({
      clusters: clusters.map(({ name, objects }) => ({ name, objects: objects.map(({ object }) => object) })),
    }),
    *text() {
      const emit = clusterEmitter();
      for (const cluster of clusters) yield emit(cluster).replace('---\n', `---\n# Cluster ${cluster.name}\n`);
    },
    diagnostics,
  };
}

function write(fleet: CompiledFleet, { options, workspace }: Context<BuildOptions>): Outcome {
  const { check, allowEmpty } = options;
  const out = options.out === undefined ? join(workspace().root, GENERATED_FOLDER) : resolve(options.out);
  const dryRun = options.dryRun || check;
  try {
    const files = writeBuild(
      workspace(),
      { ...fleet, diagnostics: [] },
      {
        ...loadOptions(options),
        out,
        dryRun,
        check,
        allowEmpty: allowEmpty || check,
      },
    );
    const changed = files.filter(({ action }) => action !== 'unchanged');
    const objects = fleet.clusters.reduce((total, cluster) => total + cluster.objects.length, 0);
    const result =
      changed.length === 0 ? 'up to date' : `${count(changed.length, 'file')} ${dryRun ? 'would change' : 'changed'}`;
    const left = fleet.failed.length > 0 ? ` Not built: ${listNames(fleet.failed)}.` : '';
    const shown = options.out ?? relative('.', out);
    return {
      json: () => ({ clusters: fleet.clusters.map(({ name }) => ({ name })), files }),
      text: () => (dryRun ? dryRunLines(changed, shown) : ''),
      diagnostics: [
        ...fleet.diagnostics,
        ...(check ? staleErrors(changed, relative(workspace().root, out)) : []),
        ...(dryRun ? [] : leftoverWarnings(changed, out)),
      ],
      summary: `${count(fleet.clusters.length, 'cluster')}, ${count(objects, 'object')} in ${shown}: ${result}.${left}`,
    };
  } catch (caught) {
    return refused([...fleet.diagnostics, ...diagnosticsOf(caught)]);
  }
}
