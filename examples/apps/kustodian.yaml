apiVersion: kustodian.io/v1
kind: Project
metadata:
  name: apps-example
spec:
  compatibility: "1.15"
  defaults:
    preservation: none
