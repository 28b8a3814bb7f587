import { compareText } from '../base/compare-text.js';
import { groupBy } from '../base/group-by.js';
import { remember } from '../base/remember.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { mergeDiagnostics } from '../diagnostics/diagnostic.js';
import { count } from '../diagnostics/wording.js';
import { Ignores } from '../settings/ignores.js';
import { Allowances, unusedAllowance } from './allow.js';
import type { ClusterChange } from './cluster.js';
import type { ClusterDiff } from './comparer.js';
import { objectName } from './format/present.js';
import { ChangeGroups, summarise } from './group.js';
import type { DiffReport, DiffSummary, Unseen, UnseenFile } from './model.js';
import { conceal } from './tokens.js';

/** Gathers what the comparison of each cluster found into one report. */
export class ReportBuilder {
  private readonly groups = new ChangeGroups();
  private readonly unseen: (Unseen & { readonly cluster?: string })[] = [];
  private readonly notCompared = new Map<string, Set<string>>();
  private readonly incomplete: string[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private readonly allowances: Allowances;

  constructor(
    allow?: readonly string[],
    private readonly ignores = new Ignores([]),
  ) {
    this.allowances = new Allowances(allow);
  }

  add(cluster: string | undefined, found: Partial<ClusterDiff>): void {
    for (const unseen of found.unseen ?? []) this.unseen.push({ ...unseen, cluster });
    for (const diagnostic of found.diagnostics ?? [])
      this.diagnostics.push(cluster ? { ...diagnostic, clusters: [cluster] } : diagnostic);
    if (cluster === undefined) return;
    if (found.incomplete) this.incomplete.push(cluster);
    for (const what of found.notCompared ?? []) remember(this.notCompared, conceal(what), () => new Set()).add(cluster);
    for (const change of found.changes ?? [])
      this.groups.add(cluster, this.withAcceptance(this.withoutIgnored(change, cluster)));
  }

  /** `isRead` tells the files that some cluster was seen to read. */
  finish(
    clusters: Pick<DiffSummary, 'clusters' | 'added' | 'removed'>,
    isRead = (_file: string): boolean => false,
  ): DiffReport {
    const changes = this.groups.changes();
    const byFile = groupBy(
      this.unseen.filter(({ file, unlessRead }) => !(unlessRead && isRead(file))),
      ({ file }) => file,
    );
    const unseen = byFile
      .map((entries) => this.verdict(entries))
      .sort((left, right) => compareText(left.file, right.file));
    const notCompared = [...this.notCompared].map(([what, names]) => ({
      what,
      reason: `${what} was not compared`,
      clusters: [...names].sort(),
    }));
    return {
      summary: { ...summarise(changes, { ...clusters, incomplete: this.incomplete }), unseen, notCompared },
      changes,
      diagnostics: mergeDiagnostics([
        ...this.ignores.filter(this.diagnostics),
        ...this.allowances.unmatched.map(unusedAllowance),
      ]),
    };
  }

  /** The change itself always shows, and so does a danger. */
  private withoutIgnored(change: ClusterChange, cluster: string): ClusterChange {
    const risks = change.risks.filter(
      ({ code, severity }) =>
        severity === 'danger' ||
        !this.ignores.hides({ code, cluster, file: change.file, objects: [objectName(change)] }),
    );
    return risks.length === change.risks.length ? change : { ...change, risks };
  }

  private withAcceptance(change: ClusterChange): ClusterChange {
    if (this.allowances.isEmpty || !change.risks.some(({ severity }) => severity === 'danger')) return change;
    if (!this.allowances.accepts(objectName(change), [change.file, ...(change.causes?.() ?? [])])) return change;
    return {
      ...change,
      risks: change.risks.map((risk) => (risk.severity === 'danger' ? { ...risk, accepted: true } : risk)),
    };
  }

  private verdict(entries: ReportBuilder['unseen']): UnseenFile {
    const open = entries.filter(({ object, file }) => !this.allowances.accepts(object, [file]));
    const shown = open.length > 0 ? open : entries;
    const { file = '', reason, remedy = '' } = shown[0] ?? {};
    const others = new Set(shown.map(({ object }) => object)).size - 1;
    return {
      file,
      reason: conceal(`${reason}${others > 0 ? ` (and ${count(others, 'like case')})` : ''}`),
      clusters: [...new Set(shown.flatMap(({ cluster }) => cluster ?? []))].sort(),
      remedy,
      ...(open.length === 0 && { accepted: true }),
    };
  }
}
