import { Command, Help } from 'commander';
import { packageVersion } from '../tools/assets.js';
import { loadCommand } from './load-command.js';
import { examples, OWN_OPTIONS } from './options.js';

const COMMAND_GROUPS: Record<string, Record<string, string>> = {
  'Describe a fleet:': {
    init: 'Set up a Flux repository, or start a project',
    import: 'Move a hand-written Flux Kustomization into a template',
    build: 'Compile the project to Flux objects',
    explain: "Show where each of a cluster's values and settings comes from",
    sources: 'Copy shared templates into the project, and check the copies',
    nodes: 'List nodes, print a k0sctl file, or sync labels and taints',
    app: 'Show, install, update and remove CUE apps',
    env: 'Create and list the environments that apps run in',
    terraform: 'Read Terraform plans, and pull outputs into cluster values',
  },
  'Review it, or any Flux repository:': {
    render: 'Print what Flux would apply to each cluster',
    check: 'Find the faults that Flux or the API server would meet',
    diff: 'Show what a change will do to every cluster',
    images: 'List, set, update and promote image and chart versions',
    ui: 'Browse the fleet in a local web page',
  },
  'Ask about it, or any Flux repository:': {
    why: 'Show where an object comes from, and who wrote each field',
    compare: 'Show what differs between two clusters',
    impact: 'Show what a file reaches, or list the files that nothing reads',
    graph: 'Show the order in which Kustomizations depend on each other',
  },
  'Ship it:': {
    push: "Push the clusters' manifests as a Flux OCI artifact",
    apply: 'Push, sync secrets and apply the build to clusters',
    status: 'Show how Flux is doing on each cluster',
    secrets: 'Check secret references, and sync them to clusters',
  },
  'Set up:': {
    doctor: 'Show which optional programs are present, and what each enables',
    completion: 'Print a shell completion script',
  },
};

/** What is particular to a command comes before the options that it shares with others. */
const ownOptionsFirst: Help['groupItems'] = (all, visible, groupOf) => {
  const groups = [...new Help().groupItems(all, visible, groupOf)];
  return new Map(groups.sort(([a], [b]) => Number(b === OWN_OPTIONS) - Number(a === OWN_OPTIONS)));
};

export function createProgram(): Command {
  const program = new Command('fleetwright')
    .description('Compile, render, check, diff and ship a fleet of Kubernetes clusters run by Flux.')
    .version(packageVersion())
    .option('-p, --project <dir>', 'the project or Flux repository (default: the current folder)')
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true, groupItems: ownOptionsFirst })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
    .addHelpText('after', examples('check', 'diff --base main', 'why deploy/web image', 'init my-fleet', 'help diff'))
    .hook('preSubcommand', (_program, command) => loadCommand(command));
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, summary] of Object.entries(commands)) {
      const command = program.command(name).description(summary).helpGroup(heading);
      if (name === 'check') command.alias('validate');
    }
  }
  for (const name of ['complete', 'check-thread']) program.command(name, { hidden: true });
  return program;
}
