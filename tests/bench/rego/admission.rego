# What `opa run --server` answers an AdmissionReview with. Like podfate's default mode, it warns.
package system

main := {
	"apiVersion": "admission.k8s.io/v1",
	"kind": "AdmissionReview",
	"response": {"uid": input.request.uid, "allowed": true, "warnings": warnings},
} if {
	faults := data.kubelet.faults with input as input.request.object
	warnings := {rule | some [_, rule] in faults}
}
