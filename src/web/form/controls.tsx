import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { InputField, InputType } from '../../apps/model.js';
import type { Control } from './labelled.js';

interface Props {
  type: InputType & Partial<InputField>;
  value: unknown;
  onChange: (value: unknown) => void;
  networks: readonly string[];
  control: Control;
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** What typed text stands for. Text of the wrong kind is passed on, for the app's schema to refuse in its own words. */
function parse(text: string, { kind }: InputType): unknown {
  if (text === '') return undefined;
  if (kind === 'string' || kind === 'network') return text;
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER ? text : value;
  } catch {
    return text;
  }
}

export function ScalarControl(props: Props): VNode {
  const { type, value, onChange, networks, control } = props;
  const choices = type.kind === 'network' && networks.length > 0 ? networks : type.choices;
  if (type.kind === 'bool' && typeof type.default === 'boolean') {
    const isOn = (value ?? type.default) === true;
    return <input {...control} type="checkbox" class="switch" checked={isOn} onChange={() => onChange(!isOn)} />;
  }
  if (!choices && type.kind !== 'bool') return <Typed {...props} />;
  const options = choices ?? [true, false];
  const fallback = typeof type.default === 'object' ? '' : asText(type.default);
  const chosen = options.findIndex((option) => asText(option).toLowerCase() === asText(value).toLowerCase());
  return (
    <select {...control} value={chosen} onChange={(event) => onChange(options[Number(event.currentTarget.value)])}>
      <option value={-1}>{type.required ? 'Choose…' : `Default${fallback && ` (${fallback})`}`}</option>
      {options.map((option, index) => (
        <option value={index}>{asText(option)}</option>
      ))}
    </select>
  );
}

function Typed({ type, value, onChange, control }: Props): VNode {
  // The text is kept apart from its value, so that "1." survives until it becomes "1.5".
  const [typed, setTyped] = useState(asText(value));
  const text = asText(parse(typed, type)) === asText(value) ? typed : asText(value);
  const shared = {
    ...control,
    value: text,
    spellcheck: false,
    autocomplete: 'off',
    placeholder: type.secret ? 'op://VAULT/ITEM/FIELD' : (type.defaultExpression ?? asText(type.default)),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void => {
      setTyped(currentTarget.value);
      onChange(parse(currentTarget.value, type));
    },
  };
  if (type.kind === 'struct') return <textarea {...shared} placeholder={shared.placeholder || '{"key": "value"}'} />;
  if (`${text}${type.default}`.includes('\n')) return <textarea {...shared} />;
  return <input {...shared} inputMode={type.kind === 'int' || type.kind === 'number' ? 'decimal' : undefined} />;
}
