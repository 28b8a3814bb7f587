import { createInterface } from 'node:readline';
import { describeType } from '../../apps/faults.js';
import type { InstanceForm, InstancePlan } from '../../apps/manage/plan.js';
import type { AppDiagnostic, InputField } from '../../apps/model.js';
import { REFERENCE_FORMS } from '../../apps/references.js';
import { withValueAt } from '../../apps/values.js';
import { diagnosticsOf, fail } from '../../diagnostics/diagnostic.js';
import { printableLine } from '../../diagnostics/wording.js';
import { type DataMap, type DataPath, formatPath, valueAt } from '../../yaml/data.js';
import { toJson } from '../../yaml/json.js';
import { scalarReaders } from '../../yaml/scalars.js';
import { styleFor } from '../terminal.js';
import { allows, defaultText } from './text.js';

interface Question {
  readonly path: DataPath;
  readonly field: InputField;
}

/** One question for each value that a user can type. Keys are generated, and fixed values need no asking. */
function questionsOf(fields: readonly InputField[], above: DataPath = []): Question[] {
  return fields.flatMap((field) => {
    const path = [...above, field.name];
    if (field.kind === 'ssh-key' || field.choices?.length === 1) return [];
    return field.fields?.length && !field.optional ? questionsOf(field.fields, path) : [{ path, field }];
  });
}

/**
 * Asks for values until the instance evaluates: for all of them if none was given, else for those that are missing.
 * An answer that the app refuses is asked for again.
 */
export async function planWithPrompts(form: InstanceForm, given: DataMap): Promise<InstancePlan> {
  const style = styleFor(process.stderr);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on('SIGINT', () => terminal.close());
  // Unlike `question`, an iterator keeps the lines that are typed or pasted ahead.
  const lines = terminal[Symbol.asyncIterator]();
  const questions = questionsOf(form.input.fields ?? []);
  const asked = new Set<Question>();
  let changes = given;

  async function ask(question: Question): Promise<void> {
    const { path, field } = question;
    const current = valueAt(form.values, path);
    const fallback = current === undefined ? defaultText(field) : toJson(current);
    const about = [field.description, whatToType(field, form)].filter(Boolean).join(' ');
    process.stderr.write(`${style('dim', printableLine(about))}\n`);
    const name = field.label ? `${field.label} (${formatPath(path)})` : formatPath(path);
    terminal.setPrompt(
      `${style('bold', printableLine(name))}${fallback === '(required)' ? '' : ` [${printableLine(fallback)}]`}: `,
    );
    terminal.prompt();
    const { done, value } = await lines.next();
    if (done) {
      process.stderr.write('\n');
      fail('cancelled', 'cancelled, and no file was changed');
    }
    const answer = String(value).trim();
    if (answer === '' && fallback === '(required)') return ask(question);
    asked.add(question);
    if (answer !== '' || valueAt(changes, path) !== undefined)
      changes = withValueAt(changes, path, readAnswer(field, answer));
  }

  const questionFor = ({ field = [] }: AppDiagnostic): Question | undefined =>
    questions.find(({ path }) => path.every((key, index) => key === field[index]));

  try {
    if (Object.keys(given).length === 0) for (const question of questions) await ask(question);
    for (;;) {
      try {
        return await form.plan(changes);
      } catch (caught) {
        const faults = diagnosticsOf(caught).map((fault) => ({ fault, question: questionFor(fault) }));
        // A wrong flag or file is for the user to correct there.
        if (!faults.every(({ fault, question }) => question && (fault.code === 'missing-input' || asked.has(question))))
          throw caught;
        for (const { fault, question } of faults) {
          if (question && asked.has(question)) process.stderr.write(`${style('red', printableLine(fault.message))}\n`);
        }
        for (const question of new Set(faults.flatMap((each) => each.question ?? []))) await ask(question);
      }
    }
  } finally {
    terminal.close();
  }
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
