import { remember } from '../../base/remember.js';
import type { RenderedObject } from '../../cluster/model.js';
import type { Graph } from '../../graph/graph.js';
import type { KubeObject } from '../../kubernetes/object.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { RenderOptions } from '../model.js';
import { artifactGenerator } from './artifact-generator.js';
import { helmRelease } from './helm-release.js';
import type { Expand, Expander, Expansion } from './model.js';
import { resourceSet } from './resource-set.js';

const EXPANDERS: readonly Expander[] = [artifactGenerator, helmRelease, resourceSet];

export function expanderOf(object: KubeObject): Expander | undefined {
  return EXPANDERS.find((expander) => expander.matches(object));
}

/** Expands any mix of objects, each with its own expander. */
export function openExpanders(workspace: Workspace, options: RenderOptions, graph: Graph): Expand {
  const opened = new Map<Expander, Promise<Expand>>();
  return async (objects, cluster) => {
    const expansions = new Map<RenderedObject | undefined, Expansion>();
    for (const expander of EXPANDERS) {
      const own = objects.filter(({ object }) => expander.matches(object));
      if (own.length === 0) continue;
      const expand = await remember(opened, expander, () => expander.open(workspace, options, graph));
      for (const [index, expansion] of (await expand(own, cluster)).entries()) expansions.set(own[index], expansion);
    }
    return objects.map((object) => expansions.get(object) ?? { objects: [], diagnostics: [] });
  };
}
