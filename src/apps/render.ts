import { type DataMap, withValueAt } from '../base/data.js';
import { redactQuoted } from '../cluster/redact.js';
import { emitYaml } from '../yaml/emit.js';
import { loadApp } from './definition/evaluator.js';
import { takesSecrets } from './definition/faults.js';
import { checkValues } from './definition/input.js';
import type { AppSource, AppType, EvaluatedApp, HelmRelease, HelpDocument, PortForward, Release } from './model.js';
import type { AppRequest } from './schema.js';
import { generateSshKey } from './secrets/ssh-key.js';
import { envSetting, infraSetting } from './setting.js';

/** What an app was evaluated with. */
export interface InstanceRecord {
  readonly app: string;
  readonly type: AppType;
  /** The app's `global`. */
  readonly environment: Readonly<DataMap>;
  readonly release: Release;
  /** As the user gave them. */
  readonly values: Readonly<DataMap>;
  /** With defaults, networks and generated keys filled in. */
  readonly input: Readonly<DataMap>;
}

export interface RenderedApp {
  /** One HelmRelease for each key of `helm`. */
  readonly output: Readonly<Record<string, HelmRelease>>;
  /** The same as YAML, by file name. */
  readonly files: Readonly<Record<string, string>>;
  readonly readme: string;
  readonly url: string;
  readonly portForward: readonly PortForward[];
  readonly help: readonly HelpDocument[];
  readonly record: InstanceRecord;
  readonly value: EvaluatedApp;
}

/** The fields of `global` that only one type of app has. One request file may serve apps of both. */
const OWN_GLOBALS: Record<AppType, readonly string[]> = {
  env: ['id', 'domain', 'privateDomain', 'contactEmail', 'adminPublicKey', 'nameserverIP', 'network'],
  infra: ['infraAdminPublicKey'],
};

/**
 * Evaluates an app outside any project. Values are taken as they are, secrets included, so nothing of them is cached.
 * Throws a FleetwrightError whose diagnostics about values each have a `field`.
 */
export async function renderApp(source: AppSource, request: AppRequest): Promise<RenderedApp> {
  const app = await loadApp(source);
  const { type = app.type, release, values = {} } = request;
  const foreign = OWN_GLOBALS[type === 'env' ? 'infra' : 'env'];
  const global = Object.fromEntries(Object.entries(request.global ?? {}).filter(([key]) => !foreign.includes(key)));
  const setting = type === 'env' ? envSetting(global) : infraSetting(global);
  const checked = checkValues(app.input, values, { networks: setting.networks, stored: false });
  const input = checked.missingKeys.reduce(
    (filled, path) => withValueAt(filled, path, generateSshKey()),
    checked.input,
  );
  const value = await app.evaluate({
    setting,
    release,
    checked,
    input,
    cache: false,
    redact: takesSecrets(app.input) ? redactQuoted : undefined,
  });
  const { output, readme, url, portForward, help } = value;
  const files = Object.fromEntries(Object.entries(output).map(([name, object]) => [`${name}.yaml`, emitYaml(object)]));
  const record = { app: source.name, type, environment: global, release, values, input: value.input };
  return { output, files, readme, url, portForward, help, record, value };
}
