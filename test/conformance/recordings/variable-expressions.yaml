# Written by `npm run conformance:record`. Do not edit.
inputs: 8fa79ed9a691
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is alpha.beta.gamma here, k1: is $A here, k2: is $(A) here, k3: is $ here, k4: 'is ${A} here', k5: is $$ here, k6: is a$ here, k7: is alpha.beta.gammaLOUD here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/variable-expressions}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}, spec: {dependsOn: [{name: flux-system}], interval: 10h, path: ./apps, postBuild: {substitute: {A: alpha.beta.gamma, EMPTY: '', UP: LOUD, WIDE: größe}}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: defaults
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is x here, k1: is x here, k2: is x here, k3: is x here, k4: is x here, k5: is alpha.beta.gamma here, k6: is alpha.beta.gamma here, k7: is x here, k8: is LOUD here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
      - step: lengths and slices
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is 16 here, k1: is 7 here, k2: is lph here, k3: is beta.gamma here, k4: is beta.gamma here, k5: is grö here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
      - step: case
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is Alpha.beta.gamma here, k1: is ALPHA.BETA.GAMMA here, k2: is lOUD here, k3: is loud here, k4: is GRÖßE here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
      - step: prefixes and suffixes
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is beta.gamma here, k1: is gamma here, k2: is alpha.beta here, k3: is alpha here, k4: is alpha.beta.gamma here, k5: is ha.beta.gamma here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
      - step: replacements
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {k0: is olpha.beta.gamma here, k1: is olpho.beto.gommo here, k2: is o.beta.gamma here, k3: is alpha.beta.o here, k4: is alpha-beta-gamma here, k5: is alpha.beta.gamma here}, metadata: {name: it, namespace: variable-expressions, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: variable-expressions}}}}
      - step: an expression with no end
        refused:
          Kustomization/apps: 'BuildFailed: post build failed for ''ConfigMap.v1.[noGrp]/it'': envsubst error: variable substitution failed: missing closing brace'
        objects: {}
