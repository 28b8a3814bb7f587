import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetwright, race, ratio, scratchFolder } from '../measure.mjs';

const RESOURCES = 20_000;
const MODULES = 100;
const ACTIONS = [['no-op'], ['create'], ['update'], ['no-op'], ['update'], ['delete', 'create'], ['create']];

/** A plan in the shape that OpenTofu writes: each resource is in the values, the changes and the configuration. */
function largePlan() {
  const modules = Array.from({ length: MODULES }, (_, m) => {
    const resources = Array.from({ length: RESOURCES / MODULES }, (_, r) => ({
      address: `module.m${m}.aws_instance.r${r}`,
      mode: 'managed',
      type: 'aws_instance',
      name: `r${r}`,
      provider_name: 'registry.opentofu.org/hashicorp/aws',
    }));
    return { name: `m${m}`, resources };
  });
  const values = ({ address }) => ({ ami: 'ami-0abc1234', instance_type: 'm7g.large', tags: { Name: address } });
  const change = (resource, position) => {
    const actions = ACTIONS[position % ACTIONS.length];
    const before = actions[0] === 'create' ? null : values(resource);
    const masks = { after_unknown: { id: true }, before_sensitive: false, after_sensitive: { tags: {} } };
    return { ...resource, change: { actions, before, after: values(resource), ...masks } };
  };
  const configured = ({ mode, type, name }) => ({
    address: `${type}.${name}`,
    mode,
    type,
    name,
    provider_config_key: 'aws',
    expressions: { ami: { references: ['var.ami'] } },
  });
  const childModules = modules.map(({ name, resources }) => ({
    address: `module.${name}`,
    resources: resources.map((resource) => ({ ...resource, values: values(resource), sensitive_values: { tags: {} } })),
  }));
  const calls = modules.map(({ name, resources }) => [name, { module: { resources: resources.map(configured) } }]);
  return {
    format_version: '1.2',
    variables: { region: { value: 'eu-west-1' } },
    planned_values: { root_module: { child_modules: childModules } },
    resource_changes: modules.flatMap(({ resources }) => resources.map(change)),
    configuration: {
      provider_config: { aws: { name: 'aws', expressions: { region: { references: ['var.region'] } } } },
      root_module: { module_calls: Object.fromEntries(calls), variables: { region: {} } },
    },
  };
}

export default function suite({ runs }) {
  const file = join(scratchFolder(), 'plan.json');
  writeFileSync(file, JSON.stringify(largePlan()));
  const script = (source) => ({ command: process.execPath, args: ['--input-type=module', '-e', source, file] });
  const library = JSON.stringify(new URL('../../dist/lib/index.js', import.meta.url).href);
  const read = `import * as fw from ${library}; const plan = await fw.readPlan(process.argv[1]);`;
  const { parse, text, json, reading, lookUps } = race(
    {
      parse: script("import { readFileSync } from 'node:fs'; JSON.parse(readFileSync(process.argv[1], 'utf8'));"),
      text: fleetwright('terraform', 'changes', file),
      json: fleetwright('terraform', 'changes', file, '--format', 'json'),
      reading: script(read),
      lookUps: script(`${read} for (const { address } of plan.changes) fw.providerSettings(plan, address);`),
    },
    runs,
  );
  const added = { ...lookUps, seconds: Math.max(0, lookUps.seconds - reading.seconds) };
  return [
    ratio('terraform changes, 20,000 resources', text, 'JSON.parse', parse, 2),
    ratio('terraform changes, 20,000 resources, as JSON', json, 'JSON.parse', parse, 2),
    ratio('Time added by 20,000 provider look-ups', added, 'JSON.parse', parse, 2),
  ];
}
