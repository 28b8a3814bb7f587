apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: {{ .Release.Name }}
    spec:
      containers:
        - name: sftp
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
          ports:
            - name: ssh
              containerPort: 2022
          volumeMounts:
            - name: keys
              mountPath: /etc/sftp
              readOnly: true
      volumes:
        - name: keys
          secret:
            secretName: {{ .Release.Name }}-keys
            defaultMode: 0400
