apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoices
spec:
  schedule: "0 3 * * *"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          securityContext:
            runAsNonRoot: true
            {{- with .Values.invoices.user }}
            runAsUser: {{ . }}
            {{- end }}
          containers:
            - name: invoices
              image: registry.example/shop/invoices:4.2
