case: a constraint on a template with CEL
kind: Deployment
spec: "containers: [{name: app, image: '<image>'}]"
each: {image: "docker.io/app", engine: K8sNativeValidation, action: deny, match: [{kinds: [{apiGroups: [""], kinds: [Pod]}]}], parameters: [{prefix: ghcr.io/}], skipped: other}
manifests:
  - apiVersion: templates.gatekeeper.sh/v1
    kind: ConstraintTemplate
    metadata: {name: registries}
    spec:
      crd: {spec: {names: {kind: Registries}, validation: {openAPIV3Schema: {properties: {prefix: {default: docker.io/}}}}}}
      targets:
        - target: admission.k8s.gatekeeper.sh
          code:
            - engine: <engine>
              source:
                validations:
                  - expression: variables.anyObject.spec.containers.all(c, c.image.startsWith(variables.params.prefix))
                    messageExpression: "'only ' + variables.params.prefix"
  - apiVersion: constraints.gatekeeper.sh/v1beta1
    kind: Registries
    metadata: {name: trusted}
    spec:
      enforcementAction: <action>
      scopedEnforcementActions: [{action: deny, enforcementPoints: [{name: audit.gatekeeper.sh}]}]
      match: <match>
      parameters: <parameters>
  - {apiVersion: config.gatekeeper.sh/v1alpha1, kind: Config, metadata: {name: config}, spec: {match: [{excludedNamespaces: [<skipped>], processes: [webhook]}]}}
rows:
  - stage: controller
    findings: [{is: error admission-policy-denied, field: "spec.template.spec.containers[0].image", says: "[trusted] only ghcr.io/"}]
  - {each: {image: ghcr.io/app}, verdict: runs}
  - {each: {parameters: [{}]}, verdict: runs}
  - {each: {action: warn}, findings: [{is: warning admission-policy-reported}]}
  - {each: {action: [dryrun, scoped]}, verdict: runs}
  - {each: {skipped: "def*"}, verdict: runs}
  - each:
      match:
        - {kinds: [{apiGroups: [""], kinds: [Service]}]}
        - {excludedNamespaces: ["def*"]}
        - {namespaces: [shop]}
        - {labelSelector: {matchLabels: {tier: db}}}
        - {name: "db*"}
        - {scope: Cluster}
    verdict: runs
  - each: {engine: Rego}
    verdict: runs
    answer: {summary.notChecked.1.message: "what these do to a pod: Registries trusted (Rego). A server-side dry run of a Pod asks them."}
