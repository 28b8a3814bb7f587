import { emitYaml } from '../yaml/emit.js';

/** A value as YAML has it, so that `"1"` and `1` can be told apart. Text of several lines stays as it is. */
export function valueText(value: unknown): string {
  return (typeof value === 'string' && /\S\s+\S/.test(value) ? value : emitYaml(value)).trimEnd();
}
