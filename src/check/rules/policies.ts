import type { ClusterLookup, NoParams } from '../../admission/binding.js';
import { isBinding, isPolicy, type Verdict } from '../../admission/policy.js';
import { formatPath, stringAt, valueAt } from '../../base/data.js';
import { remember } from '../../base/remember.js';
import { suggest } from '../../diagnostics/wording.js';
import { fluxSetting } from '../../flux/protection.js';
import type { KindInfo } from '../../kubernetes/schema/catalog.js';
import { below } from '../../yaml/locate.js';
import { Admission, type Bound, type Candidates, type PolicyObject } from '../admission.js';
import { isHidden } from '../fields.js';
import { type Inventory, isApplied, type Member } from '../inventory.js';
import { notEvaluated } from '../not-evaluated.js';
import type { ClusterRule, Fault, Reporter, RuleContext } from '../rule.js';

/** Objects that a ValidatingAdmissionPolicy refuses: one that the cluster applies, or one given by `--policy`. */
export const policies: ClusterRule = {
  code: 'policy',
  otherCodes: ['invalid-policy', 'expression-stopped'],
  severity: 'error',
  scope: 'cluster',
  run: checkPolicies,
};

const newAdmission = (): Admission => new Admission();
const POST_BUILD = ['spec', 'postBuild'];
const PARTIAL: Verdict = {
  is: 'not-evaluated',
  expression: [],
  reason: 'needs the live object that this one is merged into',
};

function checkPolicies(inventory: Inventory, report: Reporter, context: RuleContext): void {
  const own = inventory.present.filter(
    ({ facts, isRemote }) => !isRemote && (isPolicy(facts.type) || isBinding(facts.type)),
  );
  if (own.length === 0 && context.policies.length === 0) return;
  const admission = context.once(newAdmission);
  const {
    policies: all,
    bound,
    unbound,
  } = admission.bind([
    ...own.map(({ rendered }) => ({ rendered, isGiven: false })),
    ...context.policies.map((rendered) => ({ rendered, isGiven: true })),
  ]);
  const lookup = admission.lookup(inventory, context.policies);
  for (const policy of all) reportCompileFaults(policy, admission, report);
  for (const binding of unbound) if (binding.isGiven || lookup.isComplete) report(noSuchPolicy(binding, all));

  // A Kustomization with `kubeConfig` applies to a cluster of which nothing else is known.
  const elsewhere: ClusterLookup = {
    ...admission.lookup({ ...inventory, present: [] }, context.policies),
    isComplete: false,
  };
  const [namespaced, clusterWide] = [new Map<KindInfo, Candidates>(), new Map<KindInfo, Candidates>()];
  for (const member of inventory.members) {
    const { rendered, facts, info, isRemote } = member;
    const byKind = rendered.object.metadata.namespace ? namespaced : clusterWide;
    const candidates = remember(byKind, info, () => admission.candidates(bound, member));
    // A project's Kustomizations share their facts where they differ only in postBuild, or in having one.
    const identity = member.isCompiled && !valueAt(rendered.object, POST_BUILD) ? rendered.object : facts;
    const hasPassed = candidates.passed.has(identity);
    const asked = hasPassed ? candidates.inContext : candidates.all;
    if (asked.length === 0 || info.refusal || !isApplied(member)) continue;
    const request = admission.request(rendered, info);
    let passes = !hasPassed && !isRemote;
    for (const each of asked) {
      if (isRemote && !each.by.isGiven) continue;
      const verdicts = each.binding.judge(request, isRemote ? elsewhere : lookup);
      if (verdicts.length === 0) continue;
      if (each.binding.isSelfContained) passes = false;
      for (const verdict of fluxSetting(rendered.object, 'ssa', 'merge') ? [PARTIAL] : verdicts)
        report(faultOf(verdict, member, each));
    }
    if (passes && !(member.isCompiled && request.wasRead(POST_BUILD))) candidates.passed.add(identity);
  }
}

function faultOf(verdict: Verdict | NoParams, { rendered }: Member, { binding, policy, by }: Bound): Fault {
  const name = `policy "${binding.policy.name}"`;
  if (verdict.is === 'no-params') {
    return {
      at: by.rendered,
      path: ['spec', 'paramRef'],
      problem: `its parameters do not exist, so ${name} refuses every object that it applies to`,
      hint: `Add the ${binding.policy.paramKind?.kind}, or name it with --assume if it is made elsewhere.`,
    };
  }
  const { source, tree } = policy.rendered;
  const see = { what: 'The rule', at: { source: below(source, ...verdict.expression), tree } };
  if (verdict.is === 'not-evaluated') return notEvaluated(rendered, { rule: name, reason: verdict.reason }, see);
  return {
    severity: binding.denies ? 'error' : 'warning',
    at: rendered,
    path: verdict.path,
    problem: `${name} ${binding.denies ? 'refuses' : 'warns of'} it: ${verdict.message}`,
    hint: verdict.isError
      ? 'Set the field, or make the rule test it with has() first: under failurePolicy Fail, an error refuses the object.'
      : 'Change the object to meet the policy.',
    see,
  };
}

function reportCompileFaults({ rendered, isGiven }: PolicyObject, admission: Admission, report: Reporter): void {
  for (const {
    path,
    program: { fault },
  } of admission.compiled(rendered.object).expressions) {
    if (!fault || isHidden(rendered, path)) continue;
    report({
      code: 'invalid-policy',
      // The server may know a function that is unknown here. A given policy has no other judge.
      severity: fault.isInvalid || isGiven ? 'error' : 'warning',
      isNeverOld: isGiven,
      at: rendered,
      path,
      problem: `${formatPath(path)} ${fault.isInvalid ? 'does not compile' : 'cannot be evaluated'}: ${fault.problem}`,
      hint: fault.isInvalid
        ? 'Correct the expression.'
        : 'Correct the expression, or write it with the functions of Kubernetes 1.34.',
    });
  }
}

function noSuchPolicy({ rendered, isGiven }: PolicyObject, known: readonly PolicyObject[]): Fault {
  const path = ['spec', 'policyName'];
  const name = stringAt(rendered.object, path) ?? '';
  return {
    code: 'invalid-policy',
    severity: isGiven ? 'error' : 'warning',
    isNeverOld: isGiven,
    at: rendered,
    path,
    problem: `there is no policy "${name}", so the binding has no effect`,
    hint: suggest(
      name,
      known.map((each) => each.rendered.object.metadata.name),
      'policies',
    ),
  };
}
