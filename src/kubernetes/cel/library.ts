import type { Environment } from '@marcbachmann/cel-js';

type CelLibrary = typeof import('@marcbachmann/cel-js');

/** Functions by their CEL signature. */
export type Functions = Readonly<Record<string, (...args: never[]) => unknown>>;

/** One of the libraries that Kubernetes adds to CEL. */
export interface Extension {
  /** The class of each type that it adds, and a value that is equal for equal instances. */
  readonly types?: Readonly<Record<string, readonly [new (...args: never[]) => object, (value: never) => unknown]>>;
  readonly functions: Functions;
}

/** The library is set up on first use, so a run with no CEL pays nothing for it. */
export function celLibrary(): CelLibrary {
  return require('@marcbachmann/cel-js') as CelLibrary;
}

export function extend(environment: Environment, { types = {}, functions }: Extension): void {
  for (const [name, [type, identity]] of Object.entries(types)) {
    environment.registerType(name, { ctor: type, fields: {} });
    environment.registerOperator(
      `${name} == ${name}`,
      (left, right) => identity(left as never) === identity(right as never),
    );
  }
  for (const [signature, handler] of Object.entries(functions)) {
    environment.registerFunction(signature, { handler: handler as (...args: unknown[]) => unknown, async: false });
  }
}
