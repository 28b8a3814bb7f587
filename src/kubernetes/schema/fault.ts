import type { DataPath } from '../../base/data.js';

export type FaultCode = 'unknown-field' | 'wrong-type' | 'missing-field' | 'invalid-value' | 'duplicate-item';

/** A reason for the API server to refuse an object. */
export interface SchemaFault {
  readonly code: FaultCode;
  readonly path: DataPath;
  /** Follows the field's name, as in "must be a string". It never holds a value, which could be a secret. */
  readonly problem: string;
  readonly hint: string;
  /** The message of the CEL rule that found it, if one did. */
  readonly celRule?: string;
}

/** A CEL rule that gave no verdict on an object. */
export interface NotEvaluated {
  readonly rule: string;
  /** Follows the rule's name, as in "needs the live object". */
  readonly reason: string;
}

/** Records a fault at, or at `below` within, the value being judged. */
export type Report = (code: FaultCode, problem: string, hint: string, ...below: DataPath) => void;
