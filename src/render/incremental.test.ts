import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workspaceOf } from '../../test/support/diff.js';
import { PROJECT, REPOSITORY } from '../../test/support/entangled.js';
import { checkFleet } from '../check/fleet.js';
import { Graph } from '../graph/graph.js';
import { withTree } from '../workspace/workspace.js';
import { renderFleet } from './renderer.js';

/** Whatever changes a shared object throws. */
function freeze(value) {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

async function resultsOf(workspace, graph) {
  const { clusters, failed, diagnostics } = await renderFleet(workspace, { graph });
  const objects = clusters.map(({ entry, kustomizations }) =>
    [entry, ...kustomizations.map((one) => one.objects)].map((list) =>
      list.map(({ object, source }) => [freeze(object), source.file]),
    ),
  );
  return { objects, failed, diagnostics, checked: await checkFleet(workspace, { graph }) };
}

/** Files that can be edited while they are read: `onRead` is called before each question. */
function disk(files, onRead) {
  let current = workspaceOf(files);
  const open = () =>
    withTree(
      current,
      Object.fromEntries(['kind', 'list', 'read'].map((ask) => [ask, (path) => onRead() ?? current.tree[ask](path)])),
    );
  const write = (path, content) => {
    files[path] = content;
    current = workspaceOf(files);
  };
  return { open, write };
}

describe.each([
  ['a Flux repository', REPOSITORY],
  ['a project', PROJECT],
])('in %s', (_name, choices) => {
  it('a graph that has followed any edits, some made while it worked, gives what a new one does', async () => {
    const pick = (path) => fc.constantFrom(...choices[path]);
    const edit = fc
      .constantFrom(...Object.keys(choices))
      .chain((path) =>
        fc.record({ path: fc.constant(path), content: pick(path), afterReads: fc.option(fc.nat(40), { freq: 2 }) }),
      );
    const start = fc.record(Object.fromEntries(Object.keys(choices).map((path) => [path, pick(path)])));
    let editsDuringWork = 0;

    const property = fc.asyncProperty(start, fc.array(edit, { minLength: 2, maxLength: 6 }), async (initial, edits) => {
      const files = { ...initial };
      let onRead = () => {};
      const { open, write } = disk(files, () => onRead());
      let workspace = open();
      let graph = new Graph(workspace.tree);
      await resultsOf(workspace, graph);
      let changed = [];
      const refresh = () => {
        workspace = open();
        graph = graph.invalidate(workspace.tree, changed);
        changed = [];
      };

      for (const { path, content, afterReads } of edits) {
        if (afterReads !== null) {
          // Work that has to read this file again, during which it is saved.
          changed.push(path);
          refresh();
          let reads = 0;
          onRead = () => {
            if (reads++ !== afterReads) return;
            editsDuringWork++;
            write(path, content);
          };
          await resultsOf(workspace, graph).catch(() => 'a mix of two states may be at fault');
          onRead = () => {};
        }
        write(path, content);
        changed.push(path);
        refresh();
        expect(await resultsOf(workspace, graph)).toEqual(await resultsOf(workspaceOf(files)));
      }
    });
    await fc.assert(property, { seed: 14, numRuns: 25 });
    expect(editsDuringWork).toBeGreaterThan(10);
  });
});
