smtpPassword: ""
