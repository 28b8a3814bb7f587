export interface Program {
  /** What Fleetwright needs it for. */
  readonly enables: string;
  readonly install: string;
  readonly versionArguments: readonly string[];
}

/** The outside programs that some features run. */
export const PROGRAMS = {
  git: {
    enables: 'diff, check --base, import, --fetch, pinned clusters, push and rollback',
    install: 'https://git-scm.com/downloads',
    versionArguments: ['--version'],
  },
  kustomize: {
    enables: 'rendering folders that use transformers, generators, vars or other rare features',
    install: 'https://kubectl.docs.kubernetes.io/installation/kustomize/',
    versionArguments: ['version'],
  },
  helm: { enables: '--helm', install: 'https://helm.sh/docs/intro/install/', versionArguments: ['version', '--short'] },
  cue: {
    enables: 'apps',
    install: 'https://cuelang.org/docs/introduction/installation/',
    versionArguments: ['version'],
  },
  tofu: {
    enables: 'terraform pull, for OpenTofu',
    install: 'https://opentofu.org/docs/intro/install/',
    versionArguments: ['version'],
  },
  terraform: {
    enables: 'terraform pull, for Terraform',
    install: 'https://developer.hashicorp.com/terraform/install',
    versionArguments: ['version'],
  },
  kubectl: {
    enables: 'apply, status, secrets sync and nodes sync',
    install: 'https://kubernetes.io/docs/tasks/tools/',
    versionArguments: ['version', '--client'],
  },
  op: {
    enables: 'secrets from 1Password',
    install: 'https://developer.1password.com/docs/cli/get-started/',
    versionArguments: ['--version'],
  },
} as const satisfies Record<string, Program>;

export type ProgramName = keyof typeof PROGRAMS;

/** The environment variable that names a program's path, as in FLEETWRIGHT_HELM. */
export function programSetting(name: ProgramName): string {
  return `FLEETWRIGHT_${name.toUpperCase()}`;
}

export function programCommand(name: ProgramName): string {
  return process.env[programSetting(name)] || name;
}
