# yaml-language-server: $schema=../../schemas/project.json
apiVersion: kustodian.io/v1
kind: Project
metadata:
  name: example-fleet
spec:
  compatibility: "1.15"
  defaults:
    preservation: none
