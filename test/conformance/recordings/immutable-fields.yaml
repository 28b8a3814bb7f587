# Written by `npm run conformance:record`. Do not edit.
inputs: 57ad17a4d39c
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
          ConfigMap/frozen: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, immutable: true, metadata: {name: frozen, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}}}
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/immutable-fields}}}
          Job/migrate: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {template: {metadata: {labels: {app: job}}, spec: {containers: [{image: registry.example.com/job:1.0.0, name: main, resources: {}}], restartPolicy: Never}}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: slow}}}
          RoleBinding/reader: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: reader, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}, subjects: [{kind: Group, apiGroup: rbac.authorization.k8s.io, name: staff}]}}
          Secret/login: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {a: dmFsdWUtb25l}, metadata: {name: login, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, type: Opaque}}
          StorageClass/immutable-fields: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, provisioner: example.com/a}}
      - step: a Deployment's selector
        refused:
          Kustomization/apps: 'ReconciliationFailed: Deployment/immutable-fields/web dry-run failed (Invalid): Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"other"}}: field is immutable'
        objects: {}
      - step: a claim's class
        refused:
          Kustomization/apps: "ReconciliationFailed: PersistentVolumeClaim/immutable-fields/data dry-run failed (Invalid): PersistentVolumeClaim \"data\" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n@@ -10,7 +10,7 @@\n   }\n  },\n  \"VolumeName\": \"\",\n- \"StorageClassName\": \"slow\",\n+ \"StorageClassName\": \"fast\",\n  \"VolumeMode\": \"Filesystem\",\n  \"Dat"
        objects: {}
      - step: a Job's image
        refused:
          Kustomization/apps: 'ReconciliationFailed: Job/immutable-fields/migrate dry-run failed (Invalid): Job.batch "migrate" is invalid: spec.template: Invalid value: {"labels":{"app":"job","batch.kubernetes.io/controller-uid":"8ccd93d4-19de-404d-b00c-cf8ecb15fabf","batch.kubernetes.io/job-name":"migrate","controller-uid":"8ccd93d4-19de-404d-b00c-cf8ecb15fabf","job-name":"migrate"},"Spec":{"Volumes":null,"InitContainers":nul'
        objects: {}
      - step: a binding's role
        refused:
          Kustomization/apps: 'ReconciliationFailed: RoleBinding/immutable-fields/reader dry-run failed (Invalid): RoleBinding.rbac.authorization.k8s.io "reader" is invalid: roleRef: Invalid value: {"APIGroup":"rbac.authorization.k8s.io","Kind":"Role","Name":"writer"}: cannot change roleRef'
        objects: {}
      - step: an immutable ConfigMap
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/immutable-fields/frozen dry-run failed (Invalid): ConfigMap "frozen" is invalid: data: Forbidden: field is immutable when `immutable` is set'
        objects: {}
      - step: a Secret's type
        refused:
          Kustomization/apps: 'ReconciliationFailed: Secret/immutable-fields/login dry-run failed (Invalid): Secret "login" is invalid: type: Invalid value: "example.com/other": field is immutable'
        objects: {}
      - step: a StorageClass's provisioner
        refused:
          Kustomization/apps: 'ReconciliationFailed: StorageClass/immutable-fields dry-run failed (Invalid): StorageClass.storage.k8s.io "immutable-fields" is invalid: provisioner: Forbidden: updates to provisioner are forbidden.'
        objects: {}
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
          ConfigMap/frozen: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, immutable: true, metadata: {name: frozen, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}}}
          Deployment/web: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {selector: {matchLabels: {app: web}}, strategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 25%, maxSurge: 25%}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{image: registry.example.com/web:1.2.0, name: main, resources: {}}]}}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/immutable-fields}}}
          Job/migrate: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {template: {metadata: {labels: {app: job}}, spec: {containers: [{image: registry.example.com/job:1.0.0, name: main, resources: {}}], restartPolicy: Never}}}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          PersistentVolumeClaim/data: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: slow}}}
          RoleBinding/reader: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: reader, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}, subjects: [{kind: Group, apiGroup: rbac.authorization.k8s.io, name: staff}]}}
          Secret/login: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {a: dmFsdWUtb25l}, metadata: {name: login, namespace: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, type: Opaque}}
          StorageClass/immutable-fields: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: immutable-fields, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: immutable-fields}}, provisioner: example.com/a}}
      - step: a Deployment's selector
        refused:
          Kustomization/apps: 'ReconciliationFailed: Deployment/immutable-fields/web dry-run failed (Invalid): Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"other"}}: field is immutable'
        objects: {}
      - step: a claim's class
        refused:
          Kustomization/apps: "ReconciliationFailed: PersistentVolumeClaim/immutable-fields/data dry-run failed (Invalid): PersistentVolumeClaim \"data\" is invalid: spec: Forbidden: spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims\n@@ -10,7 +10,7 @@\n   }\n  },\n  \"VolumeName\": \"\",\n- \"StorageClassName\": \"slow\",\n+ \"StorageClassName\": \"fast\",\n  \"VolumeMode\": \"Filesystem\",\n  \"Dat"
        objects: {}
      - step: a Job's image
        refused:
          Kustomization/apps: 'ReconciliationFailed: Job/immutable-fields/migrate dry-run failed (Invalid): Job.batch "migrate" is invalid: spec.template: Invalid value: {"labels":{"app":"job","batch.kubernetes.io/controller-uid":"a86ddc25-6692-4b29-bfa6-c7a338a29563","batch.kubernetes.io/job-name":"migrate","controller-uid":"a86ddc25-6692-4b29-bfa6-c7a338a29563","job-name":"migrate"},"Spec":{"Volumes":null,"InitContainers":nul'
        objects: {}
      - step: a binding's role
        refused:
          Kustomization/apps: 'ReconciliationFailed: RoleBinding/immutable-fields/reader dry-run failed (Invalid): RoleBinding.rbac.authorization.k8s.io "reader" is invalid: roleRef: Invalid value: {"APIGroup":"rbac.authorization.k8s.io","Kind":"Role","Name":"writer"}: cannot change roleRef'
        objects: {}
      - step: an immutable ConfigMap
        refused:
          Kustomization/apps: 'ReconciliationFailed: ConfigMap/immutable-fields/frozen dry-run failed (Invalid): ConfigMap "frozen" is invalid: data: Forbidden: field is immutable when `immutable` is set'
        objects: {}
      - step: a Secret's type
        refused:
          Kustomization/apps: 'ReconciliationFailed: Secret/immutable-fields/login dry-run failed (Invalid): Secret "login" is invalid: type: Invalid value: "example.com/other": field is immutable'
        objects: {}
      - step: a StorageClass's provisioner
        refused:
          Kustomization/apps: 'ReconciliationFailed: StorageClass/immutable-fields dry-run failed (Invalid): StorageClass.storage.k8s.io "immutable-fields" is invalid: provisioner: Forbidden: updates to provisioner are forbidden.'
        objects: {}
