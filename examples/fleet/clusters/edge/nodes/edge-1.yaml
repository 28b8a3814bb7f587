# yaml-language-server: $schema=../../../../../schemas/node.json
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: edge-1
  cluster: edge
spec:
  role: controller+worker
  address: 10.2.0.10
  profile: general
  labels:
    ssd: true
