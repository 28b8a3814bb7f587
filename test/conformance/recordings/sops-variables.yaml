# Written by `npm run conformance:record`. Do not edit.
inputs: 7ceedbd7635c
runs:
  - versions:
      - flux: 2.8.8
        source-controller: 1.8.0
        kustomize-controller: 1.8.5
        helm-controller: 1.5.5
        source-watcher: 2.1.0
        flux-operator: 0.58.0
    sealed:
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-variables
            name: it
        stringData:
            ZONE: ENC[AES256_GCM,data:FX004uHw5nPcmuOQNA==,iv:JdfJVh2cpZJBisKawvXvpq0yR3/PJ+Q9cu3isngNz44=,tag:b4Xo2vphucyDjlhAypJ+8w==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSAySXRDVWdoc1ZpdFJ0enpn
                    MU9aVzN3a2dJQVBJV3RKaEpNbkhYdk5CL0dvCkhlYXJ2VjAxZXN2aDh5V0VvTjFG
                    T3BMTzh6RE9jRk82UWw5aFZTS043em8KLS0tIEM1b01MY1FuZUdjQk1lY2dQWmtW
                    SUk3dWx4Z3cxYmpWL29lTWlqR0lUWVEKvBpJE2ehkO0uzuAX7l97LXriUqlfJzeb
                    8wQ8wKGD2CQVLmmLUA5dcBCeXUenIZyHOVf4B+wz2Qe8LaLNca7zzw==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1f5gffssaf6fzr394jmar4zp6kdyghv0vczcr904zx3nsry5y99esydfpqg
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-30T03:23:54Z"
            mac: ENC[AES256_GCM,data:9de16UHjVWsQvHFSyS2D+tVQuRyhuqeFnrduSBvZ15YOapQDmlXwlAefhhfc4mw/O/SEN8ZjDJgJO9Z0063lDFYKn6e845fCgeyfizzw1VvuzgVaKzq2Tr/axYsmIupjK3rQZnmSV2ZCoeM2LjK1w8N/G5jd45Go4UtHp1KQ+jU=,iv:SHY4arwb4KxYtXkp3g8cyjC16b3WmVw0qmrLEZZWRuU=,tag:TG/+c6Tg2sFeM5D3Uc3CsQ==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/child], held: {apiVersion: v1, kind: ConfigMap, data: {zone: north-of-here}, metadata: {name: it, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: child, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-variables}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/child: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: child, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, path: ./child, postBuild: {substituteFrom: [{kind: Secret, name: it, optional: false}]}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {ZONE: bm9ydGgtb2YtaGVyZQ==}, metadata: {name: it, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    sealed:
      - |
        apiVersion: v1
        kind: Secret
        metadata:
            namespace: sops-variables
            name: it
        stringData:
            ZONE: ENC[AES256_GCM,data:SoCLRPm4Vn9h55xQ7w==,iv:aCarvm3mD+uJdQgBDvh/OhykotY1UYvJmjw0q//yzrY=,tag:40KGFoTm7jCa1yLopfhZmA==,type:str]
        sops:
            age:
                - enc: |
                    -----BEGIN AGE ENCRYPTED FILE-----
                    YWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBRazUra05EekhzOGtTQXU3
                    eUNtRzYrM20xMHNMMTBMOWtOd2hVcUxZQVdJCm1xMHBQSWRDSy9FdjZhdW9USTYy
                    Mnk2RTF4ZGFlZGNsNFprN2kycFBob2cKLS0tIFlMRHNlQUtheGNoSFEvWW5LZFZO
                    a3NnYzZYOTVadEVUZmxRMjd5dnRmckUKUGTHWwozj6B5eoQAvHcqB7l/2RNrlvUa
                    XrzV7QY39WB94zUmKLVFskiOFHapas2Wm5BTq/vAyUsTOAaqjqvXSQ==
                    -----END AGE ENCRYPTED FILE-----
                  recipient: age1vatrslqxngf8wyaxz55q0w2xp5xkxxdd9hqx6r96lgehfzn72sfsn8l78r
            encrypted_regex: ^(data|stringData)$
            lastmodified: "2026-12-25T18:21:03Z"
            mac: ENC[AES256_GCM,data:Xe9LDILUVORUgSSeTmf4fwPElUhbbSe69eF2qo+Jmw+hoOkiFcmlWqR97s2kpXbkohbYjnKxUoywC6xn0dglj4/mSNzKITlUoeOoRRqdpMCVr0ziyGYrWsOwWrUHq+FDjg7saLJ7DF6ue0g7nfulQPRdhNTWRtmDo4anqXxmiYc=,iv:TPTTsdCXVSWprj2wjZtnZ2MDo/CV3FKs5Y+GIZm2pEo=,tag:sMJDUVLTm5ZWrdLqRYq0sA==,type:str]
            version: 3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/child], held: {apiVersion: v1, kind: ConfigMap, data: {zone: north-of-here}, metadata: {name: it, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: child, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
          ConfigMap/keep: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {a: one}, metadata: {name: keep, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-variables}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/child: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: child, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, path: ./child, postBuild: {substituteFrom: [{kind: Secret, name: it, optional: false}]}, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {ZONE: bm9ydGgtb2YtaGVyZQ==}, metadata: {name: it, namespace: sops-variables, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-variables}}}}
