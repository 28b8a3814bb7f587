import { expect, it } from 'vitest';
import { memoryTree } from '../workspace/tree/memory.js';
import { readText } from '../workspace/tree/tree.js';
import { Graph } from './graph.js';

const files = { 'a/one': '1', 'b/two': '2' };

function ask(graph) {
  const text = () => graph.node('text', [], (tree) => [readText(tree, './a/one')]);
  return {
    text: text(),
    parent: graph.node('parent', [], () => [text()]),
    listing: graph.node('listing', [], (tree) => [tree.list('b')]),
    probe: graph.node('probe', [], (tree) => [tree.kind('c')]),
    declared: graph.node('declared', [], () => [graph.dependOn((path) => path === 'b/two')]),
  };
}

it.each([
  [{ 'a/one': 'x' }, ['text', 'parent']],
  [{ 'b/two': 'x' }, ['declared']],
  [{ 'b/three': '3' }, ['listing']],
  [{ 'c/d/e': '' }, ['probe']],
  [{ 'a/other': '' }, []],
])('after %j computes only %j again', (edit, expected) => {
  for (const way of ['invalidate', 'share']) {
    const graph = new Graph(memoryTree(files));
    const before = ask(graph);
    const after = ask(graph[way](memoryTree({ ...files, ...edit }), Object.keys(edit)));
    expect(Object.keys(before).filter((name) => before[name] !== after[name])).toEqual(expected);
  }
});

it('computes a node again when an input is another object', () => {
  const graph = new Graph(memoryTree({}));
  const [one, other] = [{}, {}];
  const first = graph.node('n', [one], () => []);
  expect([graph.peek('n', [one]) === first, graph.peek('n', [other])]).toEqual([true, undefined]);
});

it('gives later nodes to a graph that shares, and not to one that followed an edit', () => {
  const graph = new Graph(memoryTree(files));
  const [after, beside] = [graph.invalidate(graph.tree, []), graph.share(graph.tree, [])];
  const { text } = ask(graph);
  expect([ask(beside).text === text, ask(after).text === text]).toEqual([true, false]);
});
