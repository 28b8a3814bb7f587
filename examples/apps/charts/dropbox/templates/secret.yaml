apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}-keys
data:
  host_key: {{ quote .Values.hostKey.privateBase64 }}
  host_key.pub: {{ b64enc .Values.hostKey.public | quote }}
  authorized_keys: {{ join "\n" .Values.authorizedKeys | b64enc | quote }}
