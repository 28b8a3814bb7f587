import { isCollection, isMap, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import type { RenderedObject } from '../../cluster/model.js';
import { locateField, writtenIn } from '../../flux/locate.js';
import type { SubstitutedField } from '../../flux/model.js';
import { isSecret } from '../../kubernetes/object.js';
import { schemaAt } from '../../kubernetes/schema/schema.js';
import { describeType } from '../../kubernetes/schema/values.js';
import { type FileTree, readText } from '../../workspace/tree/tree.js';
import { fieldName, isHidden, samePath } from '../fields.js';
import type { Finding } from '../findings.js';
import type { Fault, ObjectRule, RuleContext } from '../rule.js';

/** Strings that substitution turned into something else. Where that is why the schema refuses a field, the two are one finding. */
export const typeChanges: ObjectRule = {
  code: 'type-change',
  severity: 'error',
  scope: 'object',
  run({ rendered, info }, earlier, context) {
    const faults: Fault[] = [];
    for (const field of rendered.substitution?.fields ?? []) {
      if (field.inKey) continue;
      const value = valueAt(rendered.object, field.path);
      const refusal = earlier.find(({ code, path }) => code !== 'unknown-field' && samePath(path, field.path));
      if (!refusal && (typeof value === 'string' || value === undefined)) continue;
      const fieldSchema = schemaAt(info.schema, field.path);
      const wantsString = fieldSchema?.type === 'string' || (!fieldSchema && field.path[0] === 'metadata');
      if (refusal) {
        const isCause = refusal.code === 'wrong-type' && wantsString;
        const fault = isCause
          ? typeChange('error', rendered, field, value)
          : { ...refusal, example: exampleOf(rendered, field, value) };
        faults.push({ ...fault, replaces: [refusal] });
      } else if (wantsString || !fieldSchema || fieldSchema.type === 'any') {
        const severity = judge(field, value, () => wantsString || context.once(quoteFinder)(rendered, field));
        if (severity) faults.push(typeChange(severity, rendered, field, value));
      }
    }
    return faults;
  },
};

/** For a field whose schema takes the new type, as Helm values take any. Only its author knows which was meant. */
function judge(field: SubstitutedField, value: unknown, meantString: () => boolean): Finding['severity'] | undefined {
  if (isMap(value) || Array.isArray(value)) return undefined;
  const text = field.result?.trim() ?? '';
  const isDamaged = value === null ? text !== '' : text !== String(value);
  if (meantString()) return isDamaged ? 'error' : 'warning';
  if (!isDamaged || typeof value === 'boolean' || value === null) return undefined;
  return /(?:tag|version)$/i.test(String(field.path.at(-1))) ? 'error' : 'warning';
}

function typeChange(severity: Finding['severity'], at: RenderedObject, field: SubstitutedField, value: unknown): Fault {
  const { path, text, names } = field;
  // The rest of a Secret's field may be secret too.
  const written = isSecret(at.object) || text.length > 80 ? names.map((name) => `\${${name}}`).join('') : text;
  return {
    severity,
    at,
    path,
    problem: `substitution turns ${fieldName(at, path)} from a string into ${describeType(value)}`,
    example: exampleOf(at, field, value),
    hint: `Flux drops the quotes around a variable. To keep a string, write ${inQuotes(written, value)}.`,
  };
}

/**
 * Flux writes an object out again before it substitutes, which drops the quotes that its text does not need. The
 * default of a variable that no one sets puts them back afterwards. A map or list is likely JSON, full of double quotes.
 */
function inQuotes(text: string, value: unknown): string {
  const [inner, outer] = isCollection(value) ? `'"` : `"'`;
  return `${outer}\${_q:=${inner}}${text}\${_q:=${inner}}${outer}`;
}

function exampleOf(
  rendered: RenderedObject,
  { path, text, result }: SubstitutedField,
  value: unknown,
): string | undefined {
  const isShowable = !isSecret(rendered.object) && !isHidden(rendered, path);
  if (!isShowable || isCollection(value)) return undefined;
  const given = JSON.stringify(typeof value === 'string' ? value : (result ?? ''));
  const read = typeof value === 'string' ? '' : `, which is read as ${value}`;
  return text.length + given.length > 120 ? undefined : `${text} gives ${given}${read}`;
}

type QuoteFinder = (rendered: RenderedObject, field: SubstitutedField) => boolean;

/** Tells whether a field's author put it in quotes. That needs its line, so the answer is kept for each place. */
function quoteFinder({ tree: workspaceTree }: RuleContext): QuoteFinder {
  const answers = new Map<string, boolean>();
  return (rendered, field) =>
    remember(answers, JSON.stringify([rendered.source, rendered.patches, field.path]), () =>
      isQuoted(workspaceTree, rendered, field),
    );
}

function isQuoted(workspaceTree: FileTree, rendered: RenderedObject, { path, text }: SubstitutedField): boolean {
  const { tree = workspaceTree, source } = rendered;
  const isQuotedIn = (yaml: string | undefined): boolean =>
    [`"${text}"`, `'${text}'`, `!!str ${text}`].some((form) => yaml?.includes(form));
  if (!writtenIn(rendered).some((file) => isQuotedIn(readText(tree, file)))) return false;
  const { file = source.file, line = 1 } = locateField(workspaceTree, rendered, path);
  return isQuotedIn(readText(tree, file)?.split('\n', line)[line - 1]);
}
