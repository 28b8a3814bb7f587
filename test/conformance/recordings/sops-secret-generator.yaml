# Written by `npm run conformance:record`. Do not edit.
inputs: 96c945ecfdad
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
        TOKEN=ENC[AES256_GCM,data:hg/dsboY,iv:cCPrutLwOjkHmTATFLY3uigcWsgaIPWxati6ChtPd1A=,tag:X2CmXOPkFXY9/nXd/zoi1Q==,type:str]
        sops_age__list_0__map_enc=-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBDNGovVDVDaG9qcitKYTht\nTHZML3RkMkFDUUlGTXNGRWkvaUgrVWgrN0NNCmUvd2VKWkZjMXd2bENtRC8yeTZW\neDVSbzdnSFJXT1FVcGR2MWdzVXY2RDQKLS0tIGs4dHdrVzVtZk9YMWRWOHJUUWFJ\nelRUU2g4bE55emVzdWlFN2VvZ2oxWXcKmclrnFhxQD26FNSRF3v/ncuuUw6jlMAc\nMf1/0EKmCO2O8UBATY5oI6D77WUGF+miWeBwKt66q7sHyhS0hzdjtw==\n-----END AGE ENCRYPTED FILE-----\n
        sops_age__list_0__map_recipient=age1akcplaee7g54m3jldsd6a824axxhsg2fmgnmvadlw5hgega20f2s7gyrc2
        sops_lastmodified=2026-12-30T03:24:49Z
        sops_mac=ENC[AES256_GCM,data:AVMfW5QdlXsaG6g7bBtgoQKlh3i9r5kX3wFV1ARHr9aG1th5NMfMHpSZl2JGnIsU8iFCY/Tn5pT01roSzz0ShQIQPglsu5f8LBveL5KgEYmGrEgb1kKv34It9lG1WA/1VMBjulC2ebWZqMDcIbaTl2+iYyQI6nUXRwbmQLLqvr8=,iv:DqICWcUPfv5icDin5ZFQ3f4h6sBf/RFfzkYPzCdAcXE=,tag:kmp2y3ci+JbNPW6RzYAfug==,type:str]
        sops_unencrypted_suffix=_unencrypted
        sops_version=3.13.1
    steps:
      - step: start
        objects:
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-secret-generator}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {TOKEN: c2VzYW1l}, metadata: {name: it, namespace: sops-secret-generator, annotations: {config.kubernetes.io/origin: "configuredIn: kustomization.yaml\nconfiguredBy:\n  apiVersion: builtin\n  kind: SecretGenerator\n"}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, type: Opaque}}
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    sealed:
      - |
        TOKEN=ENC[AES256_GCM,data:IPqrzdEl,iv:NsJQOMDD6LkTJ1/oLA6g+6XN3EvLlGYzDiQpfDTQdyo=,tag:+OznjbFSwOeleLBT8Jq9BA==,type:str]
        sops_age__list_0__map_enc=-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBYdkFyYTlQMlNKYnloNmpZ\nalVHeVpWbExuS2F5TWtVNnhzR1Fzc0YyZFU4ClVyMm44WFdVc01aWGhOK3RrUXMr\nYS9ZNGpQUWFza2g1b2tNZkVnMkI3ZVkKLS0tIHF4SlBxSXowa3NnM1htVjBkM0Nw\nSzB5QXZuUmxEaGFkMUZBaVk5SVV1Q1UKlAYE7IBC2FqzAIMnPO3DMxNenv0dB2C6\ntbdoITWORYfe+UElWvvi6yWfTvBstL9iTa+lMk2iVsYlX1N7VS0qHw==\n-----END AGE ENCRYPTED FILE-----\n
        sops_age__list_0__map_recipient=age1nx4kmd0ucjhnmrrezd2gtyuj35amwgghjtw5fsjkhvat690agu4sjc87us
        sops_lastmodified=2026-12-25T18:21:19Z
        sops_mac=ENC[AES256_GCM,data:A2rb6fpo8M0mO0+4EpKCYLWjWzQWALGr1TjOZZsOxovYrv2gp3voedmsMPHMNqDz1RbESDU++X5cDLJsn2rofmOVjxUWbzMGRXnIBl2iRqDGufBD2leCRpi9z89ZijvA7FpdVxd98LVZTZgC3jyHmjVZE3S+Vz51STL9qGdGZz8=,iv:cptAyjSR24XdC/ilmLGl9EjA5qZKWHsgXl8LFL0j34g=,tag:UnPErQ7B6S7uDBK0JhLZaA==,type:str]
        sops_unencrypted_suffix=_unencrypted
        sops_version=3.13.1
    steps:
      - step: start
        objects:
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-secret-generator}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-secret-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Secret/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: Secret, data: {TOKEN: c2VzYW1l}, metadata: {name: it, namespace: sops-secret-generator, annotations: {config.kubernetes.io/origin: "configuredIn: kustomization.yaml\nconfiguredBy:\n  apiVersion: builtin\n  kind: SecretGenerator\n"}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-secret-generator}}, type: Opaque}}
