case: a message quotes a word that holds a Secret's value as it was written
manifests: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {password: hunter2, folder: ../hunter2}}]
rows:
  - spec: |
      containers:
        - name: app
          image: app
          envFrom: [{secretRef: {name: db}}]
          env: [{name: FLAG, value: -p$(password)}]
          command: [mysql $(FLAG)]
    findings: [{is: error command-in-one-string, says: 'exec: "mysql $(FLAG)": executable file not found'}]
  - spec: |
      volumes: [{name: data, emptyDir: {}}]
      containers:
        - name: app
          image: app
          env: [{name: FOLDER, valueFrom: {secretKeyRef: {name: db, key: folder}}}]
          volumeMounts: [{name: data, mountPath: /data, subPathExpr: $(FOLDER)}]
    findings: [{is: error subpath-refused, says: "SubPath `$(FOLDER)`: must not contain '..'"}]
---
case: explain names the Secret and its key, unless it is asked for the value
call: explain
spec: "containers: [{name: app, image: app, args: [-p$(password)], envFrom: [{secretRef: {name: db}}]}]"
objects: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: "aHVu\r\ndGVyMh==\n"}}]
rows:
  - {answer: {containers.app.args: [-p<secret db/password>]}}
  - {request: {showSecrets: true}, answer: {containers.app.args: [-phunter2]}}
---
case: an error in a Secret or in a volume's options says only what sort of value it found
spec: "restartPolicy: Always"
rows:
  - objects: [{apiVersion: v1, kind: Secret, metadata: {name: db}, data: {password: hunter2!}}]
    refused: the value is not base64
  - objects: [{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {pin: 48151623}}]
    refused: found a number; put the value in quotes
  - objects: [{apiVersion: v1, kind: PersistentVolume, metadata: {name: share}, spec: {mountOptions: {password: 1}}}]
    refused: expected a list, found a mapping
  - objects: [{apiVersion: v1, kind: PersistentVolume, metadata: {name: share}, spec: {csi: {volumeAttributes: {pin: 1}}}}]
    refused: found a number; put the value in quotes
