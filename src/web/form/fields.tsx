import type { VNode } from 'preact';
import type { AppDiagnostic, InputField, InputType } from '../../apps/model.js';
import { type DataPath, isMap, stringAt, valueAt } from '../../base/data.js';
import { Icon } from '../components/icon.js';
import { ScalarControl } from './controls.js';
import { Faults, Labelled } from './labelled.js';

export interface FieldProps {
  type: InputType & Partial<InputField>;
  label: string;
  path: DataPath;
  /** Undefined where the user has given nothing, so that the app's default holds and is not stored. */
  value: unknown;
  onChange: (value: unknown) => void;
  networks: readonly string[];
  faults: readonly AppDiagnostic[];
}

const isWithin = (path: DataPath, field: DataPath = []): boolean =>
  path.every((key, depth) => `${key}` === `${field[depth]}`);

/** `adminEmail` and `admin_email` read "Admin email". */
function labelOf({ name, label }: InputField): string {
  const words = name.replace(/([a-z\d])([A-Z])(?=[a-z])/g, (_, before, letter) => `${before} ${letter.toLowerCase()}`);
  return (
    label ??
    words
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .replace(/[_-]/g, ' ')
      .replace(/^./, (first) => first.toUpperCase())
  );
}

/** The fields of a struct, in the app's order. */
export function Fields({ type, path, value, onChange, ...rest }: Omit<FieldProps, 'label'>): VNode {
  const set = (name: string, changed: unknown): void => {
    const entries = Object.entries({ ...(isMap(value) && value), [name]: changed }).filter(
      ([, item]) => item !== undefined,
    );
    onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  };
  return (
    <>
      {type.fields?.map((field) => (
        <Field
          {...rest}
          key={field.name}
          type={field}
          label={labelOf(field)}
          path={[...path, field.name]}
          value={valueAt(value, [field.name])}
          onChange={(changed) => set(field.name, changed)}
        />
      ))}
    </>
  );
}

function Field(given: FieldProps): VNode {
  const props = { ...given, faults: given.faults.filter(({ field }) => isWithin(given.path, field)) };
  const { type, label, value, faults } = props;
  if (type.kind === 'list' || type.kind === 'ssh-key' || (type.fields?.length && !type.items))
    return <Group {...props} />;
  const note = (
    <>
      {type.description && <p>{type.description}</p>}
      {type.secret && <p>A reference to a secret store, never the secret itself.</p>}
      {type.constraint && <Constraint text={type.constraint} />}
    </>
  );
  return (
    <Labelled
      label={label}
      optional={!type.required && type.kind !== 'bool' && type.name !== undefined}
      note={note}
      faults={faults}
    >
      {(control) => <ScalarControl {...props} value={value} control={control} />}
    </Labelled>
  );
}

function Group(props: FieldProps): VNode {
  const { type, label, path, value, faults } = props;
  const hasOwnControl = ({ field = [] }: AppDiagnostic): boolean => {
    const next = field[path.length];
    if (type.kind === 'list') return valueAt(value, [next ?? -1]) !== undefined;
    return type.kind !== 'ssh-key' && Boolean(type.fields?.some(({ name }) => name === next));
  };
  return (
    <fieldset>
      <legend>{label}</legend>
      {type.description && <p class="field-notes">{type.description}</p>}
      {type.kind === 'list' ? (
        <List {...props} />
      ) : type.kind === 'ssh-key' ? (
        <SshKey value={value} />
      ) : (
        <Fields {...props} />
      )}
      <Faults faults={faults.filter((fault) => !hasOwnControl(fault))} />
    </fieldset>
  );
}

function List({ type, label, path, value, onChange, ...rest }: FieldProps): VNode {
  const { items: itemType = { kind: 'any', required: true } } = type;
  const shown = value ?? type.default;
  const items: readonly unknown[] = Array.isArray(shown) ? shown : [];
  const blank = itemType.fields || itemType.kind === 'struct' ? {} : itemType.kind === 'bool' ? false : '';
  return (
    <>
      {items.map((item, index) => (
        <div class="list-item">
          <Field
            {...rest}
            type={itemType}
            label={`${label} ${index + 1}`}
            path={[...path, index]}
            value={item}
            onChange={(changed) => onChange(items.with(index, changed ?? blank))}
          />
          <button
            type="button"
            class="plain"
            aria-label={`Remove ${label} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            <Icon name="close" />
          </button>
        </div>
      ))}
      <button
        type="button"
        class="plain accent"
        aria-label={`Add to ${label}`}
        onClick={() => onChange([...items, blank])}
      >
        <Icon name="plus" />
        Add
      </button>
    </>
  );
}

function SshKey({ value }: { value: unknown }): VNode {
  const publicKey = stringAt(value, ['public']);
  if (publicKey) return <code class="place">{publicKey}</code>;
  return (
    <p class="field-notes">A key pair will be generated. Its private half stays out of git, and out of this page.</p>
  );
}

/** A lone pattern is shown without CUE's operator and quotes. */
function Constraint({ text }: { text: string }): VNode {
  const pattern = /^=~ ?"([^"\\]*)"$/.exec(text)?.[1];
  return (
    <p>
      Must {pattern ? 'match' : 'satisfy'} <code>{pattern ?? text}</code>
    </p>
  );
}
