import { createRequire } from 'node:module';
import type { ClusterPlanSummary, DiffReport } from '../diff/model.js';
import { packagePath } from '../tools/assets.js';
import type { ChangesView } from './api.js';
import { changesView } from './changes-view.js';

interface ReportModule {
  reportPage(view: ChangesView): string;
}

/** The UI's Changes view as one HTML file. It has no script and loads nothing, so any CI system can show it. */
export function diffPage(report: DiffReport, plans: readonly ClusterPlanSummary[] = []): string {
  // Built from src/web/report.tsx, with the page's own components and styles.
  const { reportPage }: ReportModule = createRequire(import.meta.url)(packagePath('dist/web/report.cjs'));
  return reportPage(changesView(report, { full: true }, plans));
}
