import { type Command, InvalidArgumentError, Option } from 'commander';
import { hasErrors } from '../../diagnostics/diagnostic.js';
import { allowedByTrailers, isTerraformAddress } from '../../diff/allow.js';
import { sidesFromFolder, sidesFromGit } from '../../diff/base.js';
import { diffFleet } from '../../diff/fleet.js';
import { DEFAULT_MARKDOWN_BYTES, formatDiffMarkdown, MIN_MARKDOWN_BYTES } from '../../diff/format/markdown.js';
import { formatDiffText } from '../../diff/format/text.js';
import { type Gate, gateVerdict } from '../../diff/gate.js';
import type { DiffOptions } from '../../diff/open.js';
import { action } from '../action.js';
import type { PlanFile } from '../diff/plans.js';
import { addVerifyOptions, type VerifyCliOptions, withVerified } from '../diff/verified.js';
import { examples, failOnOption, formatOption, repeated, wholeNumber } from '../options.js';
import {
  addObjectOptions,
  addRenderOptions,
  type ObjectOptions,
  objectFilter,
  type RenderCliOptions,
  renderOptions,
} from '../render-options.js';

interface Options extends RenderCliOptions, ObjectOptions, VerifyCliOptions {
  readonly base?: string;
  readonly baseDir?: string;
  readonly failOn?: Gate;
  readonly full?: boolean;
  readonly maxSize: number;
  readonly terraformPlan?: readonly PlanFile[];
  readonly allow?: readonly string[];
  readonly allowTrailers?: boolean;
}

function planFile(text: string, previous: readonly PlanFile[] = []): PlanFile[] {
  const [, cluster, file] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (cluster && file) return [...previous, { cluster, file }];
  throw new InvalidArgumentError('Give CLUSTER=FILE, as in prod=plan.json.');
}

const ACCEPTING = 'To accept a danger that is meant, add --allow KIND/NAMESPACE/NAME.';

/** Names the flags, of those not given, that bring outside content into the comparison. */
function seeingMore({ helm, fetch }: Options): string | undefined {
  const flags = [!helm && '--helm for charts', !fetch && '--fetch for other sources'].filter(Boolean);
  return flags.length > 0 ? `To compare more, add ${flags.join(' or ')}.` : undefined;
}

export function define(command: Command): void {
  command
    .option('--base <revision>', 'compare with this commit (default: the merge base with the default branch)')
    .addOption(new Option('--base-dir <dir>', 'compare with the files in this folder').conflicts('base'))
    .addOption(failOnOption('exit 1 on a danger, or on any change; either way, on an unseen file'))
    .option(
      '--terraform-plan <cluster=file>',
      "add a plan's changes, and what its outputs change (repeatable)",
      planFile,
    )
    .option(
      '--allow <object-or-file>',
      'let the dangers of this object, file or Terraform address pass (repeatable)',
      repeated,
    )
    .addOption(
      new Option('--allow-trailers', "also allow what the commits' Fleetwright-Allow trailers name").conflicts(
        'baseDir',
      ),
    );
  addRenderOptions(addObjectOptions(addVerifyOptions(command)))
    .addOption(formatOption('markdown', 'html'))
    .option('--full', 'show long values, every variant and every cluster name')
    .option('--max-size <bytes>', 'trim Markdown to this size', wholeNumber(MIN_MARKDOWN_BYTES), DEFAULT_MARKDOWN_BYTES)
    .addHelpText(
      'after',
      examples(
        'diff',
        'diff --base v1.4.0 -c "prod-*"',
        'diff --format markdown --fail-on danger',
        'diff --terraform-plan prod=plan.json',
      ),
    )
    .action(
      action<Options>(async (context) => {
        const { options, workspace, style, progress } = context;
        const { baseDir, terraformPlan, failOn, full, format } = options;
        const opened =
          baseDir === undefined ? await sidesFromGit(workspace(), options.base) : sidesFromFolder(workspace(), baseDir);
        const {
          commit,
          head: { gitRoot },
        } = opened;
        const trailers = options.allowTrailers && gitRoot && commit ? allowedByTrailers(gitRoot, commit) : [];
        const allowed = [...(options.allow ?? []), ...trailers];
        const addresses = terraformPlan ? allowed.filter(isTerraformAddress) : [];
        const planned =
          terraformPlan && (await (await import('../diff/plans.js')).withPlans(opened, terraformPlan, addresses));
        const { base, head, label, suspects } = planned?.sides ?? opened;
        const comparing: DiffOptions = {
          ...(await renderOptions(options, workspace())),
          objects: objectFilter(options),
          suspects,
          // Earlier commits are read through the head's unchanged files, which a plan's values would alter.
          commit: planned?.values.length ? undefined : commit,
          allow: allowed.filter((text) => !addresses.includes(text)),
          plannedValues: planned?.values,
          onProgress: (done, total) => progress.show(`Comparing cluster ${done + 1} of ${total}`),
        };
        const compared = await diffFleet(base, head, comparing);
        const { report: found, ...checked } = await withVerified(compared, { base, head }, comparing, context);
        const diagnostics = [...(planned?.diagnostics ?? []), ...found.diagnostics];
        const report = { ...found, diagnostics };
        const plans = planned?.plans;
        const page =
          format === 'html' && (await import('../../server/diff-page.js')).diffPage(report, plans, opened, comparing);
        const verdict = failOn && gateVerdict(failOn, report, plans);
        return {
          json: () => ({
            base: label,
            summary: report.summary,
            changes: report.changes,
            terraform: plans,
            ...checked.json,
          }),
          text: () =>
            page ||
            checked.append(
              format === 'markdown'
                ? formatDiffMarkdown(report, { full, plans, maxBytes: checked.room })
                : formatDiffText(report, style, { full, plans }),
            ),
          diagnostics,
          failed: verdict !== undefined,
          summary: [
            hasErrors(diagnostics) ? `Could not compare all with ${label}.` : `Compared with ${label}.`,
            verdict,
            verdict && failOn === 'danger' && report.summary.dangers > 0 && ACCEPTING,
            report.summary.notCompared.length > 0 && seeingMore(options),
          ]
            .filter(Boolean)
            .join(' '),
        };
      }),
    );
}
