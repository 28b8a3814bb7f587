# yaml-language-server: $schema=../../../../../schemas/node.json
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: control-1
  cluster: production
spec:
  role: controller
  address: 10.0.0.10
