import { isBinding, isPolicy } from '../admission/policy.js';
import { formatPath, stringAt } from '../base/data.js';
import { remember } from '../base/remember.js';
import type { RenderedObject } from '../cluster/model.js';
import { type Diagnostic, error } from '../diagnostics/diagnostic.js';
import { describeObject, type KubeObject } from '../kubernetes/object.js';
import { describeKind } from '../kubernetes/schema/catalog.js';
import { validateObject } from '../kubernetes/schema/validate.js';
import { type FileTree, readText } from '../workspace/tree/tree.js';
import { below, locate } from '../yaml/locate.js';
import { attempt, documentsOf, type InputPath, manifestFiles } from './inputs.js';

/** The policies of `--policy`, their bindings, and the other objects of their files, which may be parameters. */
export function readPolicies(inputs: readonly InputPath[]): { objects: RenderedObject[]; diagnostics: Diagnostic[] } {
  const diagnostics: Diagnostic[] = [];
  const byFile = new Map<string, RenderedObject[]>();
  const holdsNone = ({ path, namedAt }: InputPath): void => {
    const hint = 'Name a file or folder of ValidatingAdmissionPolicies.';
    diagnostics.push(error('no-policy', `${path} holds no policy`, { ...namedAt?.(), hint }));
  };
  for (const input of inputs) {
    const earlier = diagnostics.length;
    const objects = attempt(diagnostics, () => manifestFiles(input, 'no-policy', 'policies')).flatMap((file) =>
      remember(byFile, file, () => attempt(diagnostics, () => objectsIn(input.tree, file))),
    );
    if (objects.length === 0 && diagnostics.length === earlier) holdsNone(input);
  }
  const all = [...byFile.values()].flat();
  const faults = all.map(faultsOf);
  diagnostics.push(...faults.flat());
  // One path may hold only parameters, but not all of them.
  const [first] = inputs;
  if (first && diagnostics.length === 0 && !all.some(({ object }) => isPolicy(object) || isBinding(object)))
    holdsNone(first);
  return { objects: all.filter((_, index) => faults[index]?.length === 0), diagnostics };
}

function objectsIn(tree: FileTree, file: string): RenderedObject[] {
  return documentsOf(readText(tree, file) ?? '', file).flatMap(({ data, source }) => {
    const [apiVersion = '', kind] = [stringAt(data, ['apiVersion']), stringAt(data, ['kind'])];
    const name = stringAt(data, ['metadata', 'name']);
    // A policy that lacks its name or apiVersion must be reported, and a kustomization.yaml must not.
    if (!kind || !((apiVersion && name) || isMeantForPolicy(kind))) return [];
    const object: KubeObject = {
      ...data,
      apiVersion,
      kind,
      metadata: { ...(data.metadata as object), name: name ?? '' },
    };
    return [{ object, source, tree }];
  });
}

function isMeantForPolicy(kind: string): boolean {
  return /^Validat\w*Polic/i.test(kind);
}

/** No server will see these, so a slip that it would catch must not leave a policy without effect. */
function faultsOf({ object, source, tree }: RenderedObject): Diagnostic[] {
  if (!tree || !isMeantForPolicy(object.kind)) return [];
  const report = (path: readonly (string | number)[], problem: string, hint: string): Diagnostic =>
    error('invalid-policy', `${describeObject(object)}: ${formatPath(path)} ${problem}`, {
      ...locate(tree, below(source, ...path)),
      hint,
    });
  if (!isPolicy(object) && !isBinding(object)) {
    const hint = 'Write a ValidatingAdmissionPolicy or its Binding, of admissionregistration.k8s.io/v1.';
    return [report(['kind'], `is no policy that can be evaluated in ${object.apiVersion || 'this apiVersion'}`, hint)];
  }
  const { schema } = describeKind('admissionregistration.k8s.io/v1', object.kind);
  return validateObject(object, schema).map(({ path, problem, hint }) => report(path, problem, hint));
}
