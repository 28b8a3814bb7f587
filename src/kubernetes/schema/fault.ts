import type { DataPath } from '../../base/data.js';
import type { Program } from '../cel/program.js';

export type FaultCode = 'unknown-field' | 'wrong-type' | 'missing-field' | 'invalid-value' | 'duplicate-item';

/** A reason for the API server to refuse an object. */
export interface SchemaFault {
  readonly code: FaultCode;
  readonly path: DataPath;
  /** Follows the field's name, as in "must be a string". It never holds a value, which could be a secret. */
  readonly problem: string;
  readonly hint: string;
}

/** An entry of `x-kubernetes-validations`. */
export interface CelRule {
  readonly program: Program;
  readonly message: string;
  readonly fieldPath: DataPath;
  /** The server runs it only on an update, so failing proves nothing about a new object. */
  readonly isTransition: boolean;
}

/** A CEL rule that gave no verdict on an object. */
export interface NotEvaluated {
  readonly rule: string;
  /** Follows the rule's name, as in "needs the live object". */
  readonly reason: string;
}

/** Records a fault at, or at `below` within, the value being judged. */
export type Report = (code: FaultCode, problem: string, hint: string, ...below: DataPath) => void;
