import { expect, it } from 'vitest';
import { depthFirst } from './depth-first.js';

const walk = (graph) => depthFirst(Object.keys(graph), (node) => graph[node].map((to) => ({ to })));

it('puts each node after those that it leads to, and takes a diamond for no cycle', () => {
  expect(walk({ a: ['b', 'c'], b: ['d'], c: ['d'], d: [] })).toEqual({ order: ['d', 'b', 'c', 'a'], cycles: [] });
});

it('gives each cycle without the way that led to it', () => {
  const { cycles } = walk({ a: ['b'], b: ['c'], c: ['b', 'c'] });
  expect(cycles).toEqual([[{ to: 'c' }, { to: 'b' }], [{ to: 'c' }]]);
});

it('follows a chain that is longer than the call stack', () => {
  expect(depthFirst([50_000], (node) => (node > 1 ? [{ to: node - 1 }] : [])).order).toHaveLength(50_000);
});
