# Written by `npm run conformance:record`. Do not edit.
inputs: 18d50719ed2f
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
        TOKEN=ENC[AES256_GCM,data:0posA5bV,iv:jfGHRaT3dr8AO7qQsuREWJxjFuFiSAo9FSf6TjrqH6I=,tag:bWPB64WRaDmrTXe94stmXg==,type:str]
        sops_age__list_0__map_enc=-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSB5L0lMMkpFb3ExdTJlajZ1\nWVliSTRtaDBrMXNPL1ZWZ3N5ZUs1c0dHMlVrClBIVVY4THBVTENrd3AwUThsT3ZJ\nWVhDVW1FeGZVbmtDWlR0cWM0cHNwbXMKLS0tIEc2S2pYbHNod1N6bnNhMGxpQndk\nYXlIMkZlcXdsRWRmRTM4VGlibnY4WE0K6F+YIdBtMB6vFdSIjgXHpsNH3B8ZCVjb\nueTWNU8DMYoILKTQIE26Dkjrel5qiNiiv5VLtsDy418Jf3TeYppv8A==\n-----END AGE ENCRYPTED FILE-----\n
        sops_age__list_0__map_recipient=age1gyhx3g6kcsxf9zzl4sqqkqnztmthfqar9ktd6pxxjl8dyqmvzpys9nvzjh
        sops_lastmodified=2026-12-30T03:24:53Z
        sops_mac=ENC[AES256_GCM,data:rV/b0FgoT43Go8WlIhtReqGK/kfCYr5GeeusOiPgtBSW569IFHQFJDZjQzf7kUe1RpVTBQGm41HNae3NzJbF9ZzX5NN/vlXJPWI5hf+7MlPg/cSECBpPwFSkG+bYW0oOi7cIQ6R2k8fUnZx+PbZw4Qa0SMJ+ryJpn6eD5LrQ7Ww=,iv:7UHM5YVVOpZOSKIiJ6G36pl2n/46ZeC5nPHtBIv8YSM=,tag:BnlCqfUc82GUoo2tWFp6gQ==,type:str]
        sops_unencrypted_suffix=_unencrypted
        sops_version=3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {TOKEN: 'ENC[AES256_GCM,data:0posA5bV,iv:jfGHRaT3dr8AO7qQsuREWJxjFuFiSAo9FSf6TjrqH6I=,tag:bWPB64WRaDmrTXe94stmXg==,type:str]', sops_age__list_0__map_enc: '-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSB5L0lMMkpFb3ExdTJlajZ1\nWVliSTRtaDBrMXNPL1ZWZ3N5ZUs1c0dHMlVrClBIVVY4THBVTENrd3AwUThsT3ZJ\nWVhDVW1FeGZVbmtDWlR0cWM0cHNwbXMKLS0tIEc2S2pYbHNod1N6bnNhMGxpQndk\nYXlIMkZlcXdsRWRmRTM4VGlibnY4WE0K6F+YIdBtMB6vFdSIjgXHpsNH3B8ZCVjb\nueTWNU8DMYoILKTQIE26Dkjrel5qiNiiv5VLtsDy418Jf3TeYppv8A==\n-----END AGE ENCRYPTED FILE-----\n', sops_age__list_0__map_recipient: age1gyhx3g6kcsxf9zzl4sqqkqnztmthfqar9ktd6pxxjl8dyqmvzpys9nvzjh, sops_lastmodified: '2026-12-30T03:24:53Z', sops_mac: 'ENC[AES256_GCM,data:rV/b0FgoT43Go8WlIhtReqGK/kfCYr5GeeusOiPgtBSW569IFHQFJDZjQzf7kUe1RpVTBQGm41HNae3NzJbF9ZzX5NN/vlXJPWI5hf+7MlPg/cSECBpPwFSkG+bYW0oOi7cIQ6R2k8fUnZx+PbZw4Qa0SMJ+ryJpn6eD5LrQ7Ww=,iv:7UHM5YVVOpZOSKIiJ6G36pl2n/46ZeC5nPHtBIv8YSM=,tag:BnlCqfUc82GUoo2tWFp6gQ==,type:str]', sops_unencrypted_suffix: _unencrypted, sops_version: 3.13.1}, metadata: {name: it, namespace: sops-config-map-generator, annotations: {config.kubernetes.io/origin: "configuredIn: kustomization.yaml\nconfiguredBy:\n  apiVersion: builtin\n  kind: ConfigMapGenerator\n"}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-config-map-generator}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
  - versions:
      - flux: 2.9.4
        source-controller: 1.9.1
        kustomize-controller: 1.9.4
        helm-controller: 1.6.2
        source-watcher: 2.2.1
        flux-operator: 0.58.0
    sealed:
      - |
        TOKEN=ENC[AES256_GCM,data:tCKncIny,iv:UuSt2h8kLKfFuP99eMlBa6sMl6iUjO4AgbAdnA6ZnCw=,tag:y7saUq9Yw3eneJTa+ybX6A==,type:str]
        sops_age__list_0__map_enc=-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBYckhzcjFTNFZOdDFSS0wy\nUExuNm9QQnVSbG1USWFDL3llYzhyKy9pK0FRClJYVFJVVjV4VGFZTmJ2ZDZNQjlX\nT013S3gwRHIzMHEvYU96V3pmTzNMZUEKLS0tIEcvR0pzQTFzK3Z5UVlwUkQ0Rkhp\nNGZLcHRqVGJNMU1YMVFwSkpLTEtGUDgK7qXRf67b/XW+oWBK3PmRVZ/ccyM0F+ZM\nyEcSAEeOqsQQ7+ELG8K7SNGTYiEzvq861ajxowgrA6loGLT+orLzDA==\n-----END AGE ENCRYPTED FILE-----\n
        sops_age__list_0__map_recipient=age1wmqy5v6nmxvd4euyejjns95s7zwt7qh84d0pnmtjw9d52nup9e9qu2djac
        sops_lastmodified=2026-12-25T18:22:06Z
        sops_mac=ENC[AES256_GCM,data:XMNmhNWgUV1Rl2BJ9gZGEdMPyurVqqctAv6G6YA7UBE/Kswj/PhHgEJpHOseeG1OxPu5ex/LRloS/qPyHISuyF7qO0bnEQzUXRA6MU56RJZuXTlZvAM8uax33win3VGwWhSlN4CiZ2r0csLaQuvCt1PU8HwwB2EZoOw0uYYKMMc=,iv:gep55Es1J+V+skJtaXAErVfpFyIA0+5npY54Y5Qy2IM=,tag:P6SJ2EOjF7lF9/i6vQhxQQ==,type:str]
        sops_unencrypted_suffix=_unencrypted
        sops_version=3.13.1
    steps:
      - step: start
        objects:
          ConfigMap/it: {uid: 1, owners: [Kustomization/apps], held: {apiVersion: v1, kind: ConfigMap, data: {TOKEN: 'ENC[AES256_GCM,data:tCKncIny,iv:UuSt2h8kLKfFuP99eMlBa6sMl6iUjO4AgbAdnA6ZnCw=,tag:y7saUq9Yw3eneJTa+ybX6A==,type:str]', sops_age__list_0__map_enc: '-----BEGIN AGE ENCRYPTED FILE-----\nYWdlLWVuY3J5cHRpb24ub3JnL3YxCi0+IFgyNTUxOSBYckhzcjFTNFZOdDFSS0wy\nUExuNm9QQnVSbG1USWFDL3llYzhyKy9pK0FRClJYVFJVVjV4VGFZTmJ2ZDZNQjlX\nT013S3gwRHIzMHEvYU96V3pmTzNMZUEKLS0tIEcvR0pzQTFzK3Z5UVlwUkQ0Rkhp\nNGZLcHRqVGJNMU1YMVFwSkpLTEtGUDgK7qXRf67b/XW+oWBK3PmRVZ/ccyM0F+ZM\nyEcSAEeOqsQQ7+ELG8K7SNGTYiEzvq861ajxowgrA6loGLT+orLzDA==\n-----END AGE ENCRYPTED FILE-----\n', sops_age__list_0__map_recipient: age1wmqy5v6nmxvd4euyejjns95s7zwt7qh84d0pnmtjw9d52nup9e9qu2djac, sops_lastmodified: '2026-12-25T18:22:06Z', sops_mac: 'ENC[AES256_GCM,data:XMNmhNWgUV1Rl2BJ9gZGEdMPyurVqqctAv6G6YA7UBE/Kswj/PhHgEJpHOseeG1OxPu5ex/LRloS/qPyHISuyF7qO0bnEQzUXRA6MU56RJZuXTlZvAM8uax33win3VGwWhSlN4CiZ2r0csLaQuvCt1PU8HwwB2EZoOw0uYYKMMc=,iv:gep55Es1J+V+skJtaXAErVfpFyIA0+5npY54Y5Qy2IM=,tag:P6SJ2EOjF7lF9/i6vQhxQQ==,type:str]', sops_unencrypted_suffix: _unencrypted, sops_version: 3.13.1}, metadata: {name: it, namespace: sops-config-map-generator, annotations: {config.kubernetes.io/origin: "configuredIn: kustomization.yaml\nconfiguredBy:\n  apiVersion: builtin\n  kind: ConfigMapGenerator\n"}, labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}}}
          GitRepository/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: flux-system, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {interval: 10h, ref: {branch: main}, url: http://SERVER/git/sops-config-map-generator}}}
          Kustomization/apps: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {decryption: {provider: sops, secretRef: {name: age-key}}, interval: 10h, path: ./apps, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
          Kustomization/flux-system: {uid: 1, owners: [Kustomization/flux-system], held: {apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: flux-system, namespace: sops-config-map-generator, labels: {kustomize.toolkit.fluxcd.io/name: flux-system, kustomize.toolkit.fluxcd.io/namespace: sops-config-map-generator}}, spec: {interval: 10h, path: ./clusters/lab, prune: true, sourceRef: {kind: GitRepository, name: flux-system}}}}
