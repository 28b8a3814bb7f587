# Written by `npm run conformance:record`. Do not edit.
inputs: 49e3fb45b75f
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: refused-files}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/refused-files}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: broken YAML
        refused:
          Kustomization/apps: 'BuildFailed: failed to decode Kubernetes YAML from /apps/it.yaml: MalformedYAMLError: yaml: line 1: did not find expected node content <nil>'
        objects: {}
      - step: a repeated key
        refused:
          Kustomization/apps: "BuildFailed: kustomize build failed: map[string]interface {}(nil): yaml: unmarshal errors:\n  line 6: mapping key \"a\" already defined at line 6"
        objects: {}
      - step: the same object twice
        refused:
          Kustomization/apps: 'BuildFailed: kustomize build failed: accumulating resources: accumulation err=''merging resources from ''./keep.yaml'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/keep.refused-files'': must build at directory: ''/apps/keep.yaml'': file is not directory'
        objects: {}
      - step: an unknown field
        objects:
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
      - step: a number for text
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files/it dry-run failed: failed to create typed patch object (refused-files/it; /v1, Kind=ConfigMap): .data.a: expected string, got &value.valueUnstructured{Value:1}'
        objects: {}
      - step: a name that is not valid
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files/Not_Valid dry-run failed (Invalid): ConfigMap "Not_Valid" is invalid: metadata.name: Invalid value: "Not_Valid": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]('
        objects: {}
      - step: no namespace
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files namespace not specified: the server could not find the requested resource'
        objects: {}
      - step: a removed API
        refused:
          Kustomization/apps: 'ReconciliationFailed: PodDisruptionBudget/refused-files/web dry-run failed: no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"'
        objects: {}
      - step: a dependency that is not there
        refused:
          Kustomization/apps: 'DependencyNotReady: dependency ''refused-files/missing'' not found: kustomizations.kustomize.toolkit.fluxcd.io "missing" not found'
        objects:
          Deployment/web: null
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {dependsOn: [{name: missing}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    steps:
      - step: start
        objects:
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: refused-files}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/refused-files}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
      - step: broken YAML
        refused:
          Kustomization/apps: 'BuildFailed: failed to decode Kubernetes YAML from /apps/it.yaml: MalformedYAMLError: yaml: line 1: did not find expected node content'
        objects: {}
      - step: a repeated key
        refused:
          Kustomization/apps: "BuildFailed: kustomize build failed: map[string]interface {}(nil): yaml: unmarshal errors:\n  line 6: mapping key \"a\" already defined at line 6"
        objects: {}
      - step: the same object twice
        refused:
          Kustomization/apps: 'BuildFailed: kustomize build failed: accumulating resources: accumulation err=''merging resources from ''./keep.yaml'': may not add resource with an already registered id: ConfigMap.v1.[noGrp]/keep.refused-files'': must build at directory: ''/apps/keep.yaml'': file is not directory'
        objects: {}
      - step: an unknown field
        objects:
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
      - step: a number for text
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files/it dry-run failed: failed to create typed patch object (refused-files/it; /v1, Kind=ConfigMap): .data.a: expected string, got &value.valueUnstructured{Value:1}'
        objects: {}
      - step: a name that is not valid
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files/Not_Valid dry-run failed (Invalid): ConfigMap "Not_Valid" is invalid: metadata.name: Invalid value: "Not_Valid": a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, ''-'' or ''.'', and must start and end with an alphanumeric character (e.g. ''example.com'', regex used for validation is ''[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]('
        objects: {}
      - step: no namespace
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/refused-files namespace not specified: the server could not find the requested resource'
        objects: {}
      - step: a removed API
        refused:
          Kustomization/apps: 'ReconciliationFailed: PodDisruptionBudget/refused-files/web dry-run failed: no matches for kind "PodDisruptionBudget" in version "policy/v1beta1"'
        objects: {}
      - step: a dependency that is not there
        refused:
          Kustomization/apps: 'DependencyNotReady: dependency ''refused-files/missing'' not found: kustomizations.kustomize.toolkit.fluxcd.io "missing" not found'
        objects:
          Deployment/web: null
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: refused-files, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: refused-files}}, spec: {dependsOn: [{name: missing}], interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
