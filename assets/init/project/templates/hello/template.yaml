# yaml-language-server: $schema=../../schemas/template.json
apiVersion: kustodian.io/v1
kind: Template
metadata:
  name: hello
spec:
  kustomizations:
    - name: app
      path: ./app
      namespace:
        default: hello
        create: true
      substitutions:
        - name: replicas
          default: 1
        - type: version
          name: podinfo_version
          default: 6.9.2
          constraint: ^6.0.0
          registry:
            image: ghcr.io/stefanprodan/podinfo
