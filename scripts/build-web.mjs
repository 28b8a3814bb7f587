import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const web = {
  absWorkingDir: fileURLToPath(new URL('../src/web', import.meta.url)),
  outdir: '../../dist/web',
  bundle: true,
  metafile: true,
  minify: !process.env.FLEETWRIGHT_READABLE_BUILD,
  format: 'esm',
  target: ['chrome123', 'firefox121', 'safari17.5'],
};

/** Builds the page that `ui` serves, and the module that writes `diff --format html`. */
export async function buildWeb() {
  const styles = await build({ ...web, entryPoints: ['styles/report.css'], write: false });
  return Promise.all([
    build({
      ...web,
      entryPoints: { app: 'main.tsx', index: 'index.html', icon: 'icon.svg' },
      loader: { '.html': 'copy', '.svg': 'copy' },
    }),
    build({
      ...web,
      entryPoints: ['report.tsx'],
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
      define: { REPORT_STYLES: JSON.stringify(styles.outputFiles[0].text) },
    }),
  ]);
}
