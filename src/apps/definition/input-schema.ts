import { groupBy } from '../../base/group-by.js';
import { ANYTHING, conjuncts, type Member, membersOf, type Shape } from '../cue/definition.js';
import { stringValue, tokenize } from '../cue/tokens.js';
import type { InputField, InputKind, InputType } from '../model.js';

/** Structs that Fleetwright fills in, known by their fields so that an app may spell one out. */
const KINDS_BY_FIELDS = new Map<string, InputKind>([
  ['allocatePortAddr certificateIssuer domain ingressClass name', 'network'],
  ['enabled groups', 'auth'],
  ['private public', 'ssh-key'],
]);

const KINDS_BY_EXPRESSION: readonly (readonly [RegExp, InputKind])[] = [
  [
    /^(?:string$|[=!]~|(?:[<>]=?|!=) ?"|strings\.|net\.(?:IP|FQDN)|time\.(?:Time|Duration|Format)|"|uuid\.Valid)/,
    'string',
  ],
  [/^bool$/, 'bool'],
  [/^(?:u?int\d*|rune)$/, 'int'],
  [/^(?:number$|float\d*$|(?:[<>]=?|!=) ?-?\d|math\.MultipleOf)/, 'number'],
  [/^list\.(?:M..Items|UniqueItems|MatchN)/, 'list'],
];

const PLAIN_TYPE = /^(?:string|bool|int|number|_)$/;
/** A type or a validator, as against an expression that computes the value from other fields. */
const LEAVES_VALUE_OPEN =
  /^(?:[<>=!]|(?:string|bytes|bool|number|u?int\d*|rune|float\d*|_|net\.\w+)$|\w+\.(?:M..Runes|MultipleOf)\()/;

/** The schema of an app's `input`, from what `cue def` says of it. */
export function inputSchema(shape: Shape): InputType {
  const { fields = [], items, required } = structOf([shape]);
  return { kind: 'struct', required, fields, items };
}

function typeOf(shape: Shape): InputType {
  const type = nonNullTypeOf(shape);
  return alternatives(shape).some((option) => literalOf(option) === null) ? { ...type, nullable: true } : type;
}

function nonNullTypeOf(shape: Shape): InputType {
  const parts = conjuncts(shape);
  const kind = kindOf(shape);
  const fallback = defaultOf(shape);
  const hasDefault = 'default' in fallback || 'defaultExpression' in fallback;
  const constraint = constraintOf(shape) || undefined;
  if (kind === 'struct') {
    const struct = structOf(parts);
    const names = struct.fields?.map(({ name }) => name).sort();
    const known = KINDS_BY_FIELDS.get(names?.join(' ') ?? '');
    if (known === 'network') return { kind: known, required: struct.required && !hasDefault, ...fallback };
    if (known) return { ...struct, kind: known, required: known === 'auth' && struct.required, ...fallback };
    // A struct that names no field is there to take any.
    const items = struct.items ?? (names?.length ? undefined : typeOf(ANYTHING));
    return { ...struct, items, required: struct.required && !hasDefault, ...fallback };
  }
  if (kind === 'list')
    return { kind, required: !hasDefault && needsItems(shape), ...fallback, constraint, items: itemsOf(shape) };
  const computed = parts.some(
    (part) => part.type === 'template' || (part.type === 'expression' && !LEAVES_VALUE_OPEN.test(part.text)),
  );
  const choices = choicesOf(shape);
  return { kind, required: !hasDefault && !computed, ...fallback, ...(choices ? { choices } : { constraint }) };
}

function kindOf(shape: Shape): InputKind {
  switch (shape.type) {
    case 'struct':
    case 'list':
      return shape.type;
    case 'template':
      return 'string';
    case 'expression':
      return KINDS_BY_EXPRESSION.find(([pattern]) => pattern.test(shape.text))?.[1] ?? 'any';
    case 'literal':
      if (typeof shape.value === 'number') return Number.isInteger(shape.value) ? 'int' : 'number';
      return typeof shape.value === 'boolean' ? 'bool' : typeof shape.value === 'string' ? 'string' : 'any';
    case 'all': {
      const kinds = shape.parts.map(kindOf).filter((kind) => kind !== 'any');
      return kinds.includes('int') ? 'int' : (kinds[0] ?? 'any');
    }
    case 'either': {
      // `null`, or a computed default, says nothing of the kind that a user would give.
      const telling = shape.options.filter(
        (option) => literalOf(option) !== null && (option !== shape.preferred || kindOf(option) !== 'any'),
      );
      const kinds = new Set(telling.map(kindOf));
      if (kinds.has('number')) kinds.delete('int');
      return kinds.size === 1 ? ([...kinds][0] ?? 'any') : 'any';
    }
  }
}

/** The value of a shape that is written out in full; otherwise `undefined`. */
function literalOf(shape: Shape): unknown {
  const parts = conjuncts(shape);
  const values = (shapes: readonly Shape[]): unknown[] | undefined => {
    const literals = shapes.map(literalOf);
    return literals.includes(undefined) ? undefined : literals;
  };
  for (const part of parts) {
    if (part.type === 'literal') return part.value;
    if (part.type === 'list' && !part.others) return values(part.items);
  }
  if (!parts.every((part) => part.type === 'struct' && !part.others)) return undefined;
  const members = membersOf(shape);
  const literals = values(members.map((member) => member.shape));
  return literals && Object.fromEntries(members.map(({ name }, index) => [name, literals[index]]));
}

function defaultOf(shape: Shape): Pick<InputType, 'default' | 'defaultExpression'> {
  const parts = conjuncts(shape);
  const preferred = parts.flatMap((part) => (part.type === 'either' && part.preferred ? [part.preferred] : []));
  const [chosen] = [...parts.filter(({ type }) => type === 'literal'), ...preferred];
  if (!chosen) return {};
  const value = literalOf(chosen);
  if (value !== undefined) return { default: value };
  const texts = conjuncts(chosen).flatMap((part) => ('text' in part ? [part.text] : []));
  return { defaultExpression: texts.join(' & ') || 'set by the app' };
}

function choicesOf(shape: Shape): unknown[] | undefined {
  for (const part of conjuncts(shape)) {
    if (part.type === 'literal') return [part.value];
    const choices = part.type === 'either' ? part.options.map(choicesOf) : [undefined];
    if (!choices.includes(undefined)) return [...new Set(choices.flat())];
  }
  return undefined;
}

function constraintOf(shape: Shape): string {
  if (shape.type === 'expression') return PLAIN_TYPE.test(shape.text) ? '' : shape.text;
  if (shape.type === 'literal') return JSON.stringify(shape.value);
  if (shape.type === 'all') {
    const parts = [...new Set(shape.parts.map(constraintOf).filter(Boolean))];
    return parts.map((part) => (parts.length > 1 && part.includes(' | ') ? `(${part})` : part)).join(' & ');
  }
  if (shape.type !== 'either') return '';
  const options = shape.options.filter((option) => option !== shape.preferred);
  if (options.length === 1) return options.map(constraintOf).join('');
  return options.map((option) => constraintOf(option) || kindOf(option)).join(' | ');
}

/** Every shape within `shape`, whichever of its alternatives a value takes. */
function alternatives(shape: Shape): Shape[] {
  return conjuncts(shape).flatMap((part) => (part.type === 'either' ? part.options.flatMap(alternatives) : [part]));
}

function itemsOf(shape: Shape): InputType {
  // A list of fixed length may have another type at each place, which is left for CUE to judge.
  const options = alternatives(shape).flatMap((part) => (part.type === 'list' ? (part.others ?? []) : []));
  const [only = ANYTHING] = options;
  return typeOf(options.length > 1 ? { type: 'either', options } : only);
}

function needsItems(shape: Shape): boolean {
  return conjuncts(shape).some((part) =>
    part.type === 'list'
      ? part.items.some((item) => typeOf(item).required)
      : part.type === 'expression' && /^list\.MinItems\([1-9]/.test(part.text),
  );
}

function structOf(parts: readonly Shape[]): InputType {
  const namesakes = groupBy(parts.flatMap(membersOfAny), ({ name }) => name);
  const fields = namesakes.map((members) => fieldOf(members[0].name, members));
  const others = parts.flatMap(alternatives).flatMap((part) => (part.type === 'struct' ? (part.others ?? []) : []));
  const items = others.length > 0 ? typeOf({ type: 'all', parts: others }) : undefined;
  return { kind: 'struct', required: fields.some(({ required }) => required), fields, items };
}

/** Of several possible structs, each one's fields are optional, and a field that they share may be like any's. */
function membersOfAny(shape: Shape): Member[] {
  return conjuncts(shape).flatMap((part): Member[] => {
    if (part.type !== 'either') return membersOf(part);
    const structs = part.options.filter((option) => kindOf(option) === 'struct');
    const candidates = structs.filter((option) => structs.length === 1 || literalOf(option) === undefined);
    const members = structs.flatMap(membersOfAny);
    const covers = (option: Shape): boolean =>
      members.every(({ name }) => membersOf(option).some((own) => own.name === name));
    if (candidates.length === 1 && candidates.every(covers)) return candidates.flatMap(membersOfAny);
    return members.map((member) => {
      const options = members.filter(({ name }) => name === member.name).map((same) => same.shape);
      return { ...member, optional: true, shape: options.length > 1 ? { type: 'either', options } : member.shape };
    });
  });
}

function fieldOf(name: string, members: readonly Member[]): InputField {
  // What is said of a field under a condition does not always hold, so it counts only if nothing else is said.
  const always = members.filter(({ conditional }) => !conditional).map(({ shape }) => shape);
  const options = members.map(({ shape }) => shape);
  const hasFields = options.some((shape) => kindOf(shape) === 'struct');
  const parts = hasFields || options.length === 1 ? options : always;
  const type = typeOf(parts.length > 0 ? { type: 'all', parts } : { type: 'either', options });
  const optional = members.every((member) => member.optional);
  const attributes = members.flatMap((member) => member.attributes);
  const argumentsOf = (attribute: string): string | undefined =>
    attributes.find((text) => text.startsWith(`@${attribute}(`))?.slice(attribute.length + 2, -1);
  const strings = (text: string): string[] =>
    tokenize(text).flatMap((token) => (token.type === 'string' ? [stringValue(token)] : []));
  const label = argumentsOf('name');
  const standIns = argumentsOf('standIns');
  return {
    name,
    label: label?.startsWith('"') ? strings(label)[0] : label,
    description: members.find(({ comment }) => comment)?.comment,
    ...type,
    required: type.required && !optional,
    optional,
    secret: argumentsOf('secret') === undefined ? undefined : true,
    standIns: standIns === undefined ? undefined : strings(standIns),
  };
}
