import type { Diagnostic } from '../../diagnostics/diagnostic.js';
import type { NamedImage } from '../model.js';
import type { Choice } from './choose.js';

export interface Verdict extends Partial<Choice> {
  /**
   * `outdated`: a newer version is allowed. `limited`: newer ones lie beyond the step, the constraint or the range.
   * `unchecked`: its tag has no order, or its source is not known. `failed`: its registry gave no answer.
   */
  readonly status: 'current' | 'outdated' | 'limited' | 'unchecked' | 'failed';
  readonly current?: string;
  /** The ImagePolicy that picked `allowed`, as `NAMESPACE/NAME`. */
  readonly policy?: string;
}

export interface Judged {
  readonly use: NamedImage;
  readonly verdict: Verdict;
  readonly diagnostics: readonly Diagnostic[];
}
