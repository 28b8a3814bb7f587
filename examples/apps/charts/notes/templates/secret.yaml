apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
stringData:
  SMTP_PASSWORD: {{ quote .Values.smtpPassword }}
