import type { Command } from 'commander';
import type { AppDiagnostic } from '../../apps/model.js';
import type { AppRequest } from '../../apps/schema.js';
import { diagnosticsOf, error, FleetwrightError } from '../../diagnostics/diagnostic.js';
import { action } from '../action.js';
import { examples, formatOption } from '../options.js';
import { type DataFile, readAppAt, readDataFile } from './files.js';

export function defineRender(command: Command): void {
  command
    .description('Evaluate one app with a request, outside any project')
    .argument('<app>', 'a .cue file, or a folder of them')
    .requiredOption('--request <file>', 'YAML or JSON with type, global, release and values; - reads standard input')
    .addOption(formatOption())
    .addHelpText('after', examples('app render apps/notes.cue --request request.yaml'))
    .action(
      action<{ request: string }>(async ({ args: [path = ''], options }) => {
        const { renderApp } = await import('../../apps/render.js');
        const file = readDataFile(options.request, 'kustomize');
        const rendered = await renderApp(readAppAt(path), await requestIn(file)).catch((caught) => {
          throw new FleetwrightError(diagnosticsOf(caught).map((fault) => placeInRequest(file, fault)));
        });
        const { output, readme, url, portForward, help, files } = rendered;
        return {
          json: () => ({ output, readme, url, portForward, help }),
          text: () => Object.values(files).map((text) => `---\n${text}`),
        };
      }),
    );
}

async function requestIn({ data, place }: DataFile): Promise<AppRequest> {
  const [{ appRequestSchema }, { schemaFaults }] = await Promise.all([
    import('../../apps/schema.js'),
    import('../../project/read/issues.js'),
  ]);
  const request = appRequestSchema.safeParse(data).data;
  if (request) return request;
  throw new FleetwrightError(
    schemaFaults(appRequestSchema, data).map(({ code, message, hint, path }) =>
      place(error(code, message, { hint }), path),
    ),
  );
}

function placeInRequest({ place }: DataFile, fault: AppDiagnostic): AppDiagnostic {
  if (fault.field) return place(fault, ['values', ...fault.field]);
  return fault.code === 'invalid-global' ? place(fault, ['global']) : fault;
}
