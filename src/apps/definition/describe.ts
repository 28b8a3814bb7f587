import { FleetwrightError, fail } from '../../diagnostics/diagnostic.js';
import { contentKey, readCached, writeCached } from '../cue/cache.js';
import { ANYTHING, conjuncts, membersOf, parseDefinition, type Shape } from '../cue/definition.js';
import { findField } from '../cue/errors.js';
import { type CueModule, cueModule, runCue } from '../cue/run.js';
import type { AppSource, AppType, HelpDocument, InputType } from '../model.js';
import { appFaults } from './faults.js';
import { inputSchema } from './input-schema.js';

/** What evaluation needs to know of an app beforehand. */
export interface AppOutline {
  readonly type: AppType;
  readonly input: InputType;
  readonly hasIngress: boolean;
}

/** An app as a catalog shows it. In its texts, `<subdomain>` stands for a value that an instance will give. */
export interface AppDescription {
  /** Its name in the catalog, which an instance refers to. */
  readonly id: string;
  readonly path: string;
  readonly type: AppType;
  readonly name: string;
  readonly description: string;
  /** SVG text, as the app wrote it. Show it as an image, never as markup. */
  readonly icon: string;
  readonly namespace: string;
  readonly url: string;
  readonly readme: string;
  readonly help: readonly HelpDocument[];
  readonly input: InputType;
}

const FIELDS = [
  'input',
  'appType',
  'ingress',
  'name',
  'description',
  'icon',
  'namespace',
  'url',
  'readme',
  'help',
] as const;
type Definitions = (field: (typeof FIELDS)[number]) => Shape;

export async function outlineApp(app: AppSource): Promise<AppOutline> {
  return outlineOf(app, await readDefinitions(cueModule(app, 'describe')));
}

/** An app's metadata and input schema. Throws a FleetwrightError if the app is broken. */
export async function describeApp(app: AppSource): Promise<AppDescription> {
  const module = cueModule(app, 'describe');
  const [definitions, computed] = await Promise.all([
    readDefinitions(module),
    query(module, ['export', 'query.cue', '-e', 'metadata']),
  ]);
  const { type, input } = outlineOf(app, definitions);
  return {
    id: app.name,
    path: app.path,
    type,
    name: textOf(definitions('name')),
    description: textOf(definitions('description')),
    icon: '',
    namespace: textOf(definitions('namespace')),
    ...(JSON.parse(computed) as Partial<AppDescription>),
    url: textOf(definitions('url')),
    readme: textOf(definitions('readme')),
    help: helpOf(definitions('help')),
    input,
  };
}

async function query(module: CueModule, args: readonly string[]): Promise<string> {
  const key = contentKey(module.key, ...args);
  const cached = readCached(key);
  if (typeof cached === 'string') return cached;
  const result = await runCue(module, args);
  if ('errors' in result) throw new FleetwrightError(appFaults(module.app, result.errors));
  writeCached([[key, result.stdout]]);
  return result.stdout;
}

async function readDefinitions(module: CueModule): Promise<Definitions> {
  // With no request, a field elsewhere in the app may well fail. An error in one of these is still reported.
  const printed = await query(module, ['def', './app', '--ignore', ...FIELDS.flatMap((field) => ['-e', field])]);
  const sections = printed.split(/^\/\/ ---$/m);
  return (field) => parseDefinition(sections[FIELDS.indexOf(field)] ?? '');
}

function outlineOf(app: AppSource, definitions: Definitions): AppOutline {
  const input = inputSchema(definitions('input'));
  const isComputed = conjuncts(definitions('input')).some(({ type }) => type === 'expression');
  if (isComputed && !input.fields?.length && !input.items) {
    fail('invalid-app', `app "${app.name}": its input is computed, so its fields cannot be read`, {
      ...findField(app, ['input']),
      hint: 'Write "input" as a struct, or as a reference to one.',
    });
  }
  return {
    type: textOf(definitions('appType')) === 'infra' ? 'infra' : 'env',
    input,
    hasIngress: membersOf(definitions('ingress')).length > 0,
  };
}

function textOf(shape: Shape): string {
  for (const part of conjuncts(shape)) {
    if (part.type === 'literal') return String(part.value);
    if (part.type === 'template') return part.template;
    if (part.type === 'expression' && !/^(?:string|_)$/.test(part.text)) return `<${part.text}>`;
  }
  return '';
}

function helpOf(shape: Shape): HelpDocument[] {
  const documents = conjuncts(shape).flatMap((part) => (part.type === 'list' ? part.items : []));
  return documents.map((document) => {
    const field = (name: string): Shape => ({
      type: 'all',
      parts: membersOf(document).map((member) => (member.name === name ? member.shape : ANYTHING)),
    });
    return { title: textOf(field('title')), contents: textOf(field('contents')), children: helpOf(field('children')) };
  });
}
