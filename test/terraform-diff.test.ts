import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { fleetwright, fleetwrightJson, mustRun } from './support/cli.js';
import { commitAll, git, tempCopy, writeTree } from './support/files.js';
import { lacks } from './support/programs.js';

describe.skipIf(lacks('tofu'))('the example, with the real tofu', () => {
  let cwd = '';
  const tofu = (...args) => mustRun('tofu', args, { cwd: join(cwd, 'infra') });
  const DIFF = ['diff', '--base', 'HEAD', '--terraform-plan', 'production=infra/plan.json'];

  async function plan(variable) {
    await tofu('plan', '-var', variable, '-out=tfplan');
    writeFileSync(join(cwd, 'infra/plan.json'), await tofu('show', '-json', 'tfplan'));
  }

  beforeAll(async () => {
    cwd = tempCopy('examples/fleet');
    commitAll(cwd);
    await tofu('apply', '-auto-approve');
  });

  it('pulls exactly the file that the example ships', async () => {
    writeTree(cwd, { 'clusters/production/terraform.yaml': null });
    expect(await fleetwrightJson(['terraform', 'pull'], { cwd })).toMatchObject({
      code: 0,
      clusters: [{ status: 'created' }],
    });
    expect(git(cwd, 'status', '--porcelain')).toBe('');
  });

  it('shows a resource change and the manifest change that it causes in one diff', async () => {
    await plan('database_storage=200Gi');
    const { code, changes, terraform } = await fleetwrightJson([...DIFF, '--fail-on', 'danger'], { cwd });
    expect(code).toBe(0);
    expect(terraform[0].summary.changes).toContainEqual(
      expect.objectContaining({ address: 'terraform_data.database_volume', kind: 'update' }),
    );
    expect(changes.find(({ kind }) => kind === 'PersistentVolumeClaim')).toMatchObject({
      clusters: ['production'],
      outputs: ['database_storage'],
      fields: [{ path: 'spec.resources.requests.storage', before: '100Gi', after: '200Gi' }],
    });
    expect(git(cwd, 'status', '--porcelain')).toBe('');
  });

  it('shows an output that is unknown until apply, and gates on the replacement behind it', async () => {
    await plan('region=us-east');
    const { code, stdout } = await fleetwright([...DIFF, '--fail-on', 'danger'], { cwd });
    expect(code).toBe(1);
    expect(stdout).toContain('Risks: 1 danger, 0 warnings');
    expect(stdout).toMatch(/replace +terraform_data\.load_balancer/);
    expect(stdout).toContain('loadBalancerIP: 203.0.113.10 → (known after apply)');
    expect(stdout).toContain('caused by the Terraform output network.ingress_ip');
    const allowed = await fleetwright([...DIFF, '--fail-on', 'danger', '--allow', 'terraform_data.load_balancer'], {
      cwd,
    });
    expect(allowed.code).toBe(0);
  });

  it('finds the stored values stale after the apply, and pulls the real address', async () => {
    await tofu('apply', 'tfplan');
    expect((await fleetwright(['terraform', 'pull', '--check'], { cwd })).code).toBe(1);
    await fleetwright(['terraform', 'pull'], { cwd });
    const { values } = await fleetwrightJson(['explain', 'production', 'ingress_ip'], { cwd });
    expect(values).toMatchObject([{ value: '198.51.100.10', layer: 'terraform', via: 'network.ingress_ip' }]);
  });
});
