import { createInterface } from 'node:readline';
import { describeType } from '../../apps/definition/faults.js';
import type { InstanceForm, InstancePlan } from '../../apps/manage/plan.js';
import type { AppDiagnostic, InputField } from '../../apps/model.js';
import { REFERENCE_FORMS } from '../../apps/secrets/references.js';
import { type DataMap, type DataPath, formatPath, startsWithPath, valueAt, withValueAt } from '../../base/data.js';
import { diagnosticsOf, fail } from '../../diagnostics/diagnostic.js';
import type { Paint } from '../../diagnostics/format.js';
import { printableLine } from '../../diagnostics/wording.js';
import { toJson } from '../../yaml/json.js';
import { scalarReaders } from '../../yaml/scalars.js';
import { styleFor } from '../terminal.js';
import { allows, defaultText, isWhole } from './text.js';

interface Terminal {
  say(paint: Paint, text: string): void;
  read(prompt: string): Promise<string>;
  close(): void;
}

interface Question {
  readonly path: DataPath;
  readonly field: InputField;
}

/** One question for each value that a user can type. Keys are generated, and fixed values need no asking. */
function questionsOf(fields: readonly InputField[], above: DataPath = []): Question[] {
  return fields.flatMap((field) => {
    const path = [...above, field.name];
    if (field.kind === 'ssh-key' || field.choices?.length === 1) return [];
    return field.fields?.length && !isWhole(field) ? questionsOf(field.fields, path) : [{ path, field }];
  });
}

/**
 * Asks for values until the instance evaluates: for all of them if none was given, else for those that are missing.
 * An answer that the app refuses is asked for again.
 */
export async function planWithPrompts(
  form: InstanceForm,
  given: DataMap,
  terminal: Terminal = openTerminal(),
): Promise<InstancePlan> {
  const questions = questionsOf(form.input.fields ?? []);
  const questionOf = ({ field = [] }: AppDiagnostic): Question | undefined =>
    questions.find(({ path }) => startsWithPath(field, path));
  const answered = new Set<Question>();
  let changes = given;
  let open = Object.keys(given).length === 0 ? questions : [];
  let faults: readonly AppDiagnostic[] = [];
  try {
    for (;;) {
      for (const question of open) {
        const refusal = answered.has(question) && faults.find((fault) => questionOf(fault) === question);
        if (refusal) terminal.say('red', refusal.message);
        const answer = await ask(question, form, terminal);
        answered.add(question);
        if (answer !== undefined || refusal) changes = withValueAt(changes, question.path, answer);
      }
      try {
        return await form.plan(changes);
      } catch (caught) {
        faults = diagnosticsOf(caught);
        const canAsk = (fault: AppDiagnostic, question = questionOf(fault)): boolean =>
          question !== undefined && (fault.code === 'missing-input' || answered.has(question));
        // A wrong flag or file is for the user to correct there.
        if (!faults.every((fault) => canAsk(fault))) throw caught;
        open = questions.filter((question) => faults.some((fault) => questionOf(fault) === question));
      }
    }
  } finally {
    terminal.close();
  }
}

/** `undefined` keeps the present value or the default. */
async function ask({ path, field }: Question, form: InstanceForm, terminal: Terminal): Promise<unknown> {
  const current = valueAt(form.values, path);
  const required = field.required && current === undefined;
  const fallback = current === undefined ? defaultText(field).replace(/^\((.*)\)$/, '$1') : toJson(current);
  const name = field.label ? `${field.label} (${formatPath(path)})` : formatPath(path);
  terminal.say('dim', [field.description, whatToType(field, form)].filter(Boolean).join(' '));
  for (;;) {
    const answer = await terminal.read(required ? name : `${name} [${fallback}]`);
    if (answer !== '' || !required) return readAnswer(field, answer);
  }
}

function openTerminal(): Terminal {
  const style = styleFor(process.stderr);
  const reader = createInterface({ input: process.stdin, output: process.stderr });
  reader.on('SIGINT', () => reader.close());
  // Unlike `question`, an iterator keeps the lines that are typed or pasted ahead.
  const lines = reader[Symbol.asyncIterator]();
  return {
    say: (paint, text) => void process.stderr.write(`${style(paint, printableLine(text))}\n`),
    async read(prompt) {
      reader.setPrompt(`${style('bold', printableLine(prompt))}: `);
      reader.prompt();
      const { done, value } = await lines.next();
      if (!done) return value.trim();
      process.stderr.write('\n');
      return fail('cancelled', 'cancelled, and no file was changed');
    },
    close: () => reader.close(),
  };
}

function whatToType(field: InputField, { networks }: InstanceForm): string {
  if (field.secret) return `Give a reference: ${REFERENCE_FORMS}.`;
  if (field.kind === 'bool') return 'Give yes or no.';
  if (field.kind === 'network') return `Give ${describeType(field, networks)}.`;
  const form = field.kind === 'list' ? ', as in [a, b]' : field.fields ? ', as in {key: value}' : '';
  return `Give ${allows(field)}${form}.`;
}

function readAnswer({ kind }: InputField, answer: string): unknown {
  if (answer === '') return undefined;
  return kind === 'bool' ? scalarReaders.kubernetes(answer) : (scalarReaders.verbatim(answer) ?? answer);
}
