apiVersion: apps/v1
kind: Deployment
metadata:
  name: hello
  namespace: ${namespace}
spec:
  replicas: ${replicas}
  selector:
    matchLabels:
      app: hello
  template:
    metadata:
      labels:
        app: hello
    spec:
      containers:
        - name: podinfo
          image: ghcr.io/stefanprodan/podinfo:${podinfo_version}
          ports:
            - name: http
              containerPort: 9898
