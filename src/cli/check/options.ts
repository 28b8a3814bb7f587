import { isUrl } from '../../check/catalogues.js';
import type { CheckSettings } from '../../check/model.js';
import type { RenderOptions } from '../../render/model.js';
import type { Workspace } from '../../workspace/workspace.js';
import { pathOnDisk } from '../entry-option.js';
import { flagOptions, type RenderCliOptions } from '../render-options.js';

export interface CheckFlags extends RenderCliOptions {
  readonly ignore?: readonly string[];
  readonly crds?: readonly string[];
  readonly policy?: readonly string[];
  readonly schemas?: readonly string[];
}

export function checkOptions(flags: CheckFlags, workspace: Workspace): RenderOptions & Required<CheckSettings> {
  const { ignore = [], crds = [], policy = [], schemas = [] } = flags;
  const onDisk = (path: string): string => pathOnDisk(path, workspace);
  return {
    ...flagOptions(flags, workspace),
    ignore,
    crds: crds.map(onDisk),
    policies: policy.map(onDisk),
    schemas: schemas.map((source) => (isUrl(source) ? source : onDisk(source))),
  };
}
