import type { Command } from 'commander';
import type { SetRequest } from '../../images/text.js';
import type { Dialect } from '../../project/model.js';
import { action } from '../action.js';
import { compatibilityOption, dryRunOption, examples, formatOption, wholeNumber } from '../options.js';
import { openPaths } from './options.js';

interface SetCliOptions extends Omit<SetRequest, 'container' | 'image'> {
  readonly compatibility?: Dialect;
  readonly dryRun?: boolean;
}

export function defineSet(command: Command): void {
  command
    .argument('<file>', 'a YAML file')
    .argument('<container>', 'as "images list" names it')
    .argument('<image>', '[HOST/]PATH[:TAG][@DIGEST]')
    .option('--object <name>', 'the object meant, as NAME, KIND/NAME or KIND/NAMESPACE/NAME')
    .option('--line <n>', 'the image meant, by the line that "images list" gives', wholeNumber(1))
    .option('--unpin', 'drop the digest of a pinned image')
    .addOption(compatibilityOption())
    .addOption(dryRunOption('show the edit, and write nothing'))
    .addOption(formatOption())
    .addHelpText(
      'after',
      examples(
        'images set apps/web.yaml chart-image ghcr.io/acme/web:1.5.0',
        'images set apps/all.yaml app nginx:1.27.0 --object Deployment/web',
      ),
    )
    .action(
      action<SetCliOptions>(async (context) => {
        const [path = '', container = '', image = ''] = context.args;
        const { workspace, paths } = openPaths(context, [path]);
        const [{ planSet }, { carryOut }] = await Promise.all([import('../../images/set.js'), import('./plan.js')]);
        const plan = await planSet(workspace, paths[0] ?? path, { ...context.options, container, image });
        return carryOut(plan, workspace, context);
      }),
    );
}
