# yaml-language-server: $schema=schemas/project.json
apiVersion: kustodian.io/v1
kind: Project
metadata:
  name: PROJECT_NAME
spec:
  compatibility: "1.15"
  defaults:
    preservation: none
