# yaml-language-server: $schema=../../../../schemas/template.json
apiVersion: kustodian.io/v1
kind: Template
metadata:
  name: postgres
spec:
  requirements:
    - type: nodeLabel
      key: ssd
      value: true
  kustomizations:
    - name: database
      path: ./database
      namespace:
        default: postgres
      preservation:
        mode: custom
        keep_resources: [PersistentVolumeClaim]
      wait: false
      health_checks:
        - kind: StatefulSet
          name: postgres
      substitutions:
        - name: database_storage
          default: 10Gi
        - type: version
          name: postgres_version
          default: 17.5-alpine
          constraint: ^17.0.0
          registry:
            image: postgres
        - type: 1password
          name: database_password
          ref: op://platform/postgres/password
