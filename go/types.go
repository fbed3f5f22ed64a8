// Code generated from policies/api. DO NOT EDIT.

package podfate

import "encoding/json"

// InterfaceVersion is the version of the operations that these types describe.
const InterfaceVersion = 2

// AboutRequest: Asks for the component's identity.
type AboutRequest struct{}

// AdmitRequest: Tells whether a pod gets past the API server and the kubelet's admission.
type AdmitRequest struct {
	// A Pod, or any workload.
	Object json.RawMessage `json:"object"`
}

// Agreement: How a prediction stands to what the cluster reports.
//
// It is one of confirmed, elsewhere, unpredicted, contradicted, too-early.
type Agreement = string

// ApiServerNeed: The API server's version and metrics.
type ApiServerNeed struct{}

// Applier: The tool that sends an object to the API server. It decides whether an unknown field or a repeated key of a list is refused.
//
// It is one of kubectl, server-side, helm.
type Applier = string

// AuditAnswer: What is wrong with a sandbox.
type AuditAnswer struct {
	// What the rules have to say. No waiver applies.
	Findings []Finding `json:"findings"`
	// Why the container must not be created.
	Refusal string `json:"refusal,omitzero"`
}

// AuditMode: What the agent does about a sandbox that lacks the isolation that its pod asked for.
//
// It is one of audit, enforce.
type AuditMode = string

// AuditNodeAnswer: What is wrong with one node.
type AuditNodeAnswer struct {
	// Whether `podfate facts` exits 1.
	FailsTheRun bool `json:"failsTheRun"`
	// Its errors and warnings.
	Findings []Finding `json:"findings"`
}

// AuditNodeRequest: Tells what is wrong with one node.
type AuditNodeRequest struct {
	// Its NodeFacts.
	Facts json.RawMessage `json:"facts"`
	// Its Node.
	Node json.RawMessage `json:"node,omitzero"`
}

// AuditRequest: Tells whether the sandbox that the runtime built is what the pod asked for.
type AuditRequest struct {
	// The Pod.
	Object json.RawMessage `json:"object"`
	// What the runtime built.
	Sandbox Sandbox `json:"sandbox"`
	// The namespaces in which none is.
	ExemptNamespaces []string `json:"exemptNamespaces,omitzero"`
	// Whether a container may be refused.
	Mode AuditMode `json:"mode,omitzero"`
}

// Baseline: A baseline as it is stored.
type Baseline struct {
	// The format's version.
	APIVersion string `json:"apiVersion"`
	// Always `Baseline`.
	Kind string `json:"kind"`
	// The workloads and pools with findings, in an order that does not depend on the input's.
	Workloads []BaselineEntry `json:"workloads"`
}

// BaselineEntry: A workload or a pool, with what was found in it.
type BaselineEntry struct {
	// The workload's kind, or `NodePool`.
	Kind string `json:"kind"`
	// The workload's or the pool's name.
	Name string `json:"name"`
	// What was found.
	Findings []KnownFinding `json:"findings,omitzero"`
	// Empty for a pool.
	Namespace string `json:"namespace,omitzero"`
	// Which of several workloads of this name is meant.
	Place Place `json:"place,omitzero"`
}

// BaselineRequest: Turns a stored baseline or a report into the option `baseline`, and into a file for `--baseline`.
type BaselineRequest struct {
	// A file that `--write-baseline` wrote, or a report that `check -o json` wrote.
	Document json.RawMessage `json:"document"`
	// Whether to leave a report's messages out, as in a file that people review.
	WithoutMessages bool `json:"withoutMessages,omitzero"`
}

// Batch: Objects that are judged on one fleet.
type Batch struct {
	// The index of the cluster whose objects the fleet is loaded with.
	Cluster int `json:"cluster"`
	// The fleet's `manifests`, by release and manifest.
	Context [][2]int `json:"context"`
	// The objects to judge.
	Judged []Position `json:"judged"`
	// The fleet's option `earlier`, by earlier release and manifest.
	Earlier [][2]int `json:"earlier,omitzero"`
	// The index of an earlier batch, whose `context` stands before this one's.
	Extends *int `json:"extends,omitzero"`
}

// Capabilities: What a control plane serves.
type Capabilities struct {
	// Each `group/version` and `group/version/Kind` that it serves by default.
	APIVersions []string `json:"apiVersions"`
	// Such as `1.34.3`. The patch number is 0 if nobody gave one.
	Version string `json:"version"`
}

// CapabilitiesAnswer: The control plane before and after a change.
type CapabilitiesAnswer struct {
	// The control plane as it is.
	Now Capabilities `json:"now"`
	// The control plane after the change in the option `whatIf`.
	Changed *Capabilities `json:"changed,omitzero"`
}

// CapabilitiesRequest: Asks what Helm would learn of the control plane.
type CapabilitiesRequest struct{}

// Cause: Where the cause of a pod's trouble lies.
//
// It is one of none, starting, kubelet, runtime, scheduling, image-pull, network, storage, node, application, eviction, deletion, controller.
type Cause = string

// Change: The change that `what-if` tries.
type Change struct {
	// The API server's version. The default is at least the kubelets'.
	ControlPlaneVersion string `json:"controlPlaneVersion,omitzero"`
	// The gates of the kubelets and the API server.
	FeatureGates map[string]bool `json:"featureGates,omitzero"`
	// What every pod sets `hostUsers` to.
	HostUsers *bool `json:"hostUsers,omitzero"`
	// The kubelets' version.
	KubeletVersion string `json:"kubeletVersion,omitzero"`
	// The Pod Security level that every namespace enforces.
	PodSecurity string `json:"podSecurity,omitzero"`
	// The pools or groups whose kubelets change. The default is all.
	Pools []string `json:"pools,omitzero"`
	// Whether the kubelets restart, and so admit their running pods again.
	Restart bool `json:"restart,omitzero"`
}

// CheckAnswer: What becomes of one object.
type CheckAnswer struct {
	// Null if the object makes no pod and is sound.
	Workload *Workload `json:"workload,omitzero"`
}

// CheckRequest: Judges one object's pod on every pool that it reaches.
type CheckRequest struct {
	// A workload, or any other object.
	Object json.RawMessage `json:"object"`
	// How it is applied.
	Release Delivery `json:"release,omitzero"`
}

// Cluster: One cluster of a run.
type Cluster struct {
	// Whether it takes only the environment of its name. The other clusters take all the rest.
	IsForEnvironment bool `json:"isForEnvironment,omitzero"`
	// Their kinds. With these, `plan` needs no objects.
	Kinds []string `json:"kinds,omitzero"`
	// A run over several clusters names each.
	Name string `json:"name,omitzero"`
	// The objects of its cluster files.
	Objects []json.RawMessage `json:"objects,omitzero"`
}

// ClusterPools: One cluster's pools.
type ClusterPools struct {
	// The index of the cluster.
	Cluster int `json:"cluster"`
	// Every pool, reached or not.
	Pools []Pool `json:"pools"`
	// Those whose own readiness fails the run.
	FailedPools []string `json:"failedPools,omitzero"`
	// What is wrong with the cluster's description.
	Findings []Finding `json:"findings,omitzero"`
}

// Comparison: A workload before and after a change.
type Comparison struct {
	// The verdict with it.
	After Verdict `json:"after"`
	// The verdict without the change.
	Before Verdict `json:"before"`
	// What holds after the change, whatever the pool.
	Findings []Finding `json:"findings"`
	// The object's kind.
	Kind string `json:"kind"`
	// The object's name.
	Name string `json:"name"`
	// The namespace that it was judged in.
	Namespace string `json:"namespace"`
	// The pools that it reaches before or after.
	Pools []PoolComparison `json:"pools"`
	// What the difference means.
	Readiness Readiness `json:"readiness"`
}

// Conclusion: The sum of a run.
type Conclusion struct {
	// The pools of each cluster that took part.
	Clusters []ClusterPools `json:"clusters"`
	// How the run ends.
	Exit Exit `json:"exit"`
	// What `podfate check` exits with.
	ExitCode int `json:"exitCode"`
	// The counts, and what was not looked at.
	Summary Summary `json:"summary"`
	// Each workload over all its clusters, by row.
	Workloads []Row `json:"workloads"`
}

// CondenseRequest: Asks which manifests a further fleet can do without, so that it need not read every workload again.
type CondenseRequest struct{}

// Condensed: A fleet's manifests in short.
type Condensed struct {
	// The indices of the manifests that are still needed.
	Kept []int `json:"kept"`
	// The option `condensed`, which stands for the others.
	Rest json.RawMessage `json:"rest"`
}

// CustomKind: A kind that makes pods from a template.
type CustomKind struct {
	// Its name.
	Kind string `json:"kind"`
	// The dotted path of its pod templates.
	Template string `json:"template"`
	// Its API group. Without the key any group matches.
	Group string `json:"group,omitzero"`
}

// Decision: The fate of one pod on one node: the first objection, and everything behind it.
type Decision struct {
	// How far the API server and the kubelet let the pod get.
	Outcome Outcome `json:"outcome"`
	// Everything that the rules have to say.
	Findings []Finding `json:"findings,omitzero"`
	// The first objection's message.
	Message string `json:"message,omitzero"`
	// The first objection's reason, as Kubernetes reports it. Empty if there is none.
	Reason string `json:"reason,omitzero"`
	// Who stops the pod first, if anyone does.
	Stage Stage `json:"stage,omitzero"`
	// Whether the pod starts. Null if a fact that nobody gave would decide.
	Starts *bool `json:"starts,omitzero"`
	// The word to show. The component always gives it.
	State State `json:"state,omitzero"`
}

// Delivery: How an object is applied, and what was not known when it was rendered.
type Delivery struct {
	// The default is `helm` for an object with the label `app.kubernetes.io/managed-by: Helm`, and else `kubectl`.
	AppliedBy Applier `json:"appliedBy,omitzero"`
	// Whether the tool leaves an object in the cluster when its release no longer has it.
	KeepsRemoved bool `json:"keepsRemoved,omitzero"`
	// Tells it from workloads of the same name in a baseline.
	Place Place `json:"place,omitzero"`
	// Whether the tool deletes an object that it cannot update, and makes it anew.
	Recreates bool `json:"recreates,omitzero"`
	// The values that it was rendered without.
	Unresolved *Unresolved `json:"unresolved,omitzero"`
}

// Description: A policy's identity.
type Description struct {
	// The kinds that count as present when they stand among the checked manifests.
	ContextKinds []string `json:"contextKinds"`
	// The kubelet minor versions that it knows, oldest first, such as `1.34`.
	KubeletVersions []string `json:"kubeletVersions"`
	// The JSON operations that it answers.
	Operations []string `json:"operations"`
	// Every rule.
	Rules []Rule `json:"rules"`
	// The podfate release that built it.
	Version string `json:"version"`
	// The version of its JSON operations. A host works with one version only.
	InterfaceVersion uint32 `json:"interfaceVersion,omitzero"`
	// The kinds that make pods.
	WorkloadKinds []Resource `json:"workloadKinds,omitzero"`
}

// DiagnoseAnswer: Why a live pod is stuck.
type DiagnoseAnswer struct {
	Explanation
	// How the two stand to each other.
	Diagnosis Diagnosis `json:"diagnosis"`
	// What the cluster reports.
	Observed Observed `json:"observed"`
}

// DiagnoseRequest: Explains a stored pod, beside what the cluster reports of it.
type DiagnoseRequest struct {
	// The Pod.
	Object json.RawMessage `json:"object"`
	// The list of its events. Any other value says that they could not be read.
	Events json.RawMessage `json:"events,omitzero"`
	// Its Node, or `false` if that is gone.
	Node json.RawMessage `json:"node,omitzero"`
}

// Diagnosis: The cause of a pod's trouble, and what to do next.
type Diagnosis struct {
	// How the prediction stands to it.
	Agreement Agreement `json:"agreement"`
	// Where the cause lies.
	Cause Cause `json:"cause"`
	// The cause in one line.
	Headline string `json:"headline"`
	// What to do.
	Next string `json:"next"`
	// Whether something holds the pod up.
	Stuck bool `json:"stuck"`
	// The cause and the agreement in a sentence.
	Summary string `json:"summary"`
}

// Earlier: An object as it was deployed before.
type Earlier struct {
	// The object.
	Object json.RawMessage `json:"object"`
	// How it was applied.
	Delivery Delivery `json:"delivery,omitzero"`
}

// Ending: What decides a run's exit code, beside its findings.
type Ending struct {
	// Whether the findings become a baseline, and so fail nothing.
	AcceptFindings bool `json:"acceptFindings,omitzero"`
	// Whether a run may judge nothing.
	AllowEmpty bool `json:"allowEmpty,omitzero"`
	// Whether the host could not read or render some of the input.
	IsIncomplete bool `json:"isIncomplete,omitzero"`
}

// Event: A Warning event that is predicted for a pod.
type Event struct {
	// The kubelet's words.
	Message string `json:"message"`
	// Such as `FailedMount`.
	Reason string `json:"reason"`
	// The container that it is about.
	Container string `json:"container,omitzero"`
}

// Exit: How a run ends.
//
// It is one of passed, failed, incomplete, no-workload, nothing-tried.
type Exit = string

// ExplainRequest: Follows one pod on one node, down to the requests that the container runtime gets.
type ExplainRequest struct {
	// A Pod, or any workload.
	Object json.RawMessage `json:"object"`
	// Whether to give Secrets' values in place of their names.
	ShowSecrets bool `json:"showSecrets,omitzero"`
}

// Explanation: One pod on one node, with what the kubelet would ask of the runtime. CRI messages are proto JSON.
type Explanation struct {
	Decision
	// The Warning events that the kubelet writes.
	Events []Event `json:"events"`
	// Whether `podfate explain` exits 1.
	FailsTheRun bool `json:"failsTheRun"`
	// The workload's verdict on this node.
	Verdict Verdict `json:"verdict"`
	// The reason and message of each container that cannot be created.
	ContainerErrors map[string]json.RawMessage `json:"containerErrors,omitzero"`
	// Each container's ContainerConfig.
	Containers map[string]json.RawMessage `json:"containers,omitzero"`
	// The hosts file that the kubelet writes.
	EtcHosts string `json:"etcHosts,omitzero"`
	// The node or pool. Absent for a pod that reaches none.
	Node string `json:"node,omitzero"`
	// The phase that a rejection leaves.
	Phase string `json:"phase,omitzero"`
	// The pods that the kubelet evicts to make room.
	Preempted []string `json:"preempted,omitzero"`
	// The RunPodSandboxRequest, if the kubelet gets that far.
	Sandbox json.RawMessage `json:"sandbox,omitzero"`
}

// FailOn: The mildest verdict or readiness that fails a run. Each includes those before it.
//
// It is one of fails, fails-somewhere, unschedulable, blocked, unknown, degraded, never.
type FailOn = string

// Failure: Why a need was not met.
type Failure struct {
	// What sort of failure it is.
	Kind FailureKind `json:"kind"`
	// The cause, for the user.
	Message string `json:"message"`
}

// FailureKind: The sorts of failure that the component tells apart.
//
// It is one of not-found, forbidden, other.
type FailureKind = string

// Finding: One thing that a rule has to say.
type Finding struct {
	// What is wrong, in Kubernetes' own words where it has any.
	Message string `json:"message"`
	// The rule's stable id, such as `sysctl-forbidden`.
	Rule string `json:"rule"`
	// How much it matters.
	Severity Severity `json:"severity"`
	// What the user will see happen. May be empty.
	Consequence string `json:"consequence,omitzero"`
	// The stable id of the fact that would decide, if nobody gave one.
	Fact string `json:"fact,omitzero"`
	// A path into the object as it was given. If that field is absent, its nearest present ancestor is meant.
	Field string `json:"field,omitzero"`
	// What to change, or how to supply the missing fact.
	Fix string `json:"fix,omitzero"`
	// Whether the baseline knows it.
	Known bool `json:"known,omitzero"`
	// The name of the admission policy that objects, if one does.
	Policy string `json:"policy,omitzero"`
	// The reason that Kubernetes reports, such as `SysctlForbidden`. Empty if it reports none.
	Reason string `json:"reason,omitzero"`
	// Who objects: `api-server`, `scheduler`, `kubelet`, `runtime` or `podfate`.
	Source string `json:"source,omitzero"`
	// Why it does not count: the user's reason, or that the baseline knows it.
	Waiver string `json:"waiver,omitzero"`
}

// FinishRequest: Sums up a run, and decides its exit code.
type FinishRequest struct {
	// As for `run`.
	Ending Ending `json:"ending,omitzero"`
	// The rows for which a call trapped or passed a limit.
	FailedRows []int `json:"failedRows,omitzero"`
	// As for `run`.
	Options Options `json:"options,omitzero"`
	// Those of every call of `judge`, in the order of the plan.
	Tallies []json.RawMessage `json:"tallies,omitzero"`
}

// Gap: Something that no answer could take into account.
type Gap struct {
	// A stable id, such as `images`.
	ID string `json:"id"`
	// What it is, and how to supply it.
	Message string `json:"message"`
}

// GatherRequest: One step of fetching: asks what a `goal` needs next, or hands over what was `supplied`.
type GatherRequest struct {
	// What the host is after.
	Goal *Goal `json:"goal,omitzero"`
	// With a goal: the notes of all earlier answers, unchanged.
	Notes []json.RawMessage `json:"notes,omitzero"`
	// What the host found for earlier needs.
	Supplied []Supplied `json:"supplied,omitzero"`
}

// Gathered: What one step of fetching gives. A host appends each list to those of the earlier steps.
type Gathered struct {
	// The request for `diagnose`.
	Diagnose *DiagnoseRequest `json:"diagnose,omitzero"`
	// The events for `triage`.
	Events []json.RawMessage `json:"events,omitzero"`
	// The objects that cannot be read and are left out. Where that matters, `unread` has them too.
	LeftOut []Unread `json:"leftOut,omitzero"`
	// For the option `missing`.
	Missing []Named `json:"missing,omitzero"`
	// What to fetch next.
	Needs []Wanted `json:"needs,omitzero"`
	// For the option `nodeImages`.
	NodeImages []NodeImage `json:"nodeImages,omitzero"`
	// The control plane, the nodes and their facts, for a fleet's `cluster`.
	Nodes []json.RawMessage `json:"nodes,omitzero"`
	// What the component must remember.
	Notes []json.RawMessage `json:"notes,omitzero"`
	// The other objects for a fleet's `cluster`. A later one replaces an earlier one of its name.
	Objects []json.RawMessage `json:"objects,omitzero"`
	// The workloads to judge, as indices into all objects that were supplied in outline.
	Selected []int `json:"selected,omitzero"`
	// The kinds of workload that could not be listed. With any, an answer is no pass.
	Unlisted []Unread `json:"unlisted,omitzero"`
	// What stays unknown.
	Unread []Unread `json:"unread,omitzero"`
}

// Goal: What a host gathers for.
type Goal struct {
	// The control plane, the nodes and their facts.
	Nodes *NodesGoal `json:"nodes,omitzero"`
	// The other objects of a cluster file.
	Snapshot *SnapshotGoal `json:"snapshot,omitzero"`
	// The objects that bear on manifests which are about to be applied.
	Manifests *ManifestsGoal `json:"manifests,omitzero"`
	// The workloads that stand for all pods, and the objects that bear on them.
	Workloads *WorkloadsGoal `json:"workloads,omitzero"`
	// The pods, their workloads and their events, for `triage`.
	Pods *PodsGoal `json:"pods,omitzero"`
	// One pod and all that bears on it, for `diagnose`.
	Pod *PodGoal `json:"pod,omitzero"`
	// What a webhook keeps up to date. The host supplies each object anew when it changes.
	Watch *WatchGoal `json:"watch,omitzero"`
	// What manifests' images hold. The host asks on a fleet that has the ImageFacts so far.
	Images *ImagesGoal `json:"images,omitzero"`
}

// Group: The pods that share a workload and a cause.
type Group struct {
	// Where the cause lies.
	Cause Cause `json:"cause"`
	// The cause in one line.
	Headline string `json:"headline"`
	// The kind of the workload at the top.
	Kind string `json:"kind"`
	// Its name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// What to do.
	Next string `json:"next"`
	// The pods' names. Empty for a workload that has none.
	Pods []string `json:"pods"`
	// Whether something holds them up.
	Stuck bool `json:"stuck"`
	// Whether `diagnose` has more to say of one of the pods. Without pods: whether `triage` has, on a fleet that knows more.
	WorthALook bool `json:"worthALook"`
}

// Head: What identifies an object.
type Head struct {
	// Its `apiVersion`.
	APIVersion string `json:"apiVersion,omitzero"`
	// Its `kind`.
	Kind string `json:"kind,omitzero"`
	// Its `metadata.name`.
	Name string `json:"name,omitzero"`
	// Its `metadata.namespace`.
	Namespace string `json:"namespace,omitzero"`
}

// IdMaps: The ID maps of a user namespace.
type IdMaps struct {
	// The lines of `gid_map`.
	Gids []IdRange `json:"gids,omitzero"`
	// The lines of `uid_map`.
	Uids []IdRange `json:"uids,omitzero"`
}

// IdRange: One line of an ID map.
type IdRange struct {
	// The first ID inside.
	ContainerID uint32 `json:"containerId,omitzero"`
	// The first ID outside.
	HostID uint32 `json:"hostId,omitzero"`
	// How many IDs follow from there.
	Length uint32 `json:"length,omitzero"`
}

// ImageNeed: An image's manifest and configuration.
type ImageNeed struct {
	// Its full name.
	Image string `json:"image"`
	// Those of its `unread` platforms that a pool pulls, as indices.
	Platforms []int `json:"platforms,omitzero"`
}

// ImagesGoal: What manifests' images hold.
type ImagesGoal struct {
	// Whether to ask for paths too.
	Files bool `json:"files,omitzero"`
	// The manifests. One that cannot be read needs nothing.
	Manifests []Manifest `json:"manifests,omitzero"`
}

// InputError: Input that the policy cannot read.
type InputError struct {
	// Which argument is at fault, by its name or its key in a JSON request, such as `cluster`.
	Input string `json:"input"`
	// What is wrong with it.
	Message string `json:"message"`
	// A path into that item, spelled like a finding's. Empty for the item as a whole.
	Field string `json:"field,omitzero"`
	// Which item, if that argument is a list.
	Index *uint32 `json:"index,omitzero"`
}

// JudgeAnswer: The results of a share.
type JudgeAnswer struct {
	// One for each manifest.
	Results []Judgement `json:"results"`
	// To be given to `finish` unchanged.
	Tally json.RawMessage `json:"tally"`
}

// JudgeRequest: Judges a share of a batch on its fleet.
type JudgeRequest struct {
	// The batch's cluster.
	Cluster int `json:"cluster,omitzero"`
	// That cluster's name.
	ClusterName string `json:"clusterName,omitzero"`
	// The plan's position for each of them.
	Positions []Position `json:"positions,omitzero"`
	// A release, with only the manifests to judge.
	Release Release `json:"release,omitzero"`
	// Whether the tally is to hold the pools. Ask for that once for each cluster.
	WithPools bool `json:"withPools,omitzero"`
}

// Judged: A workload on one cluster. Each finding stands once, and the pools refer to it.
type Judged struct {
	// The object's kind.
	Kind string `json:"kind"`
	// The object's name.
	Name string `json:"name"`
	// The namespace that it was judged in.
	Namespace string `json:"namespace"`
	// Its answer as a whole.
	Standing Standing `json:"standing"`
	// How it stands to what runs now. Absent if nobody said what does.
	Change Novelty `json:"change,omitzero"`
	// First those that hold whatever the pool, then those of the pools.
	Findings []Finding `json:"findings,omitzero"`
	// How many of them hold whatever the pool.
	OwnFindings int `json:"ownFindings,omitzero"`
	// The pools that it reaches, in order.
	Pools []OnPools `json:"pools,omitzero"`
}

// Judgement: What one cluster makes of one object. With neither a workload nor an error, the object makes no pod and is sound.
type Judgement struct {
	// The index of the cluster.
	Cluster int `json:"cluster"`
	// Which object.
	Position Position `json:"position"`
	// Why it could not be judged.
	Error *InputError `json:"error,omitzero"`
	// What becomes of its pods.
	Workload *Judged `json:"workload,omitzero"`
}

// KnownFinding: A finding that a baseline knows.
type KnownFinding struct {
	// The finding's field.
	Field string `json:"field"`
	// The rule's id.
	Rule string `json:"rule"`
	// A finding that quotes other values than this message is a new one.
	Message string `json:"message,omitzero"`
	// The admission policy that objected. What another one says of the same field is a new finding.
	Policy string `json:"policy,omitzero"`
	// The pools or groups on which it held. Without the key it holds on any.
	Pools []string `json:"pools,omitzero"`
	// A finding that has become graver than this is a new one.
	Severity Severity `json:"severity,omitzero"`
	// The waiver that covered it. Such a finding is not known, so it comes back when that expires.
	Waiver string `json:"waiver,omitzero"`
}

// KubeletNeed: A kubelet's configuration and metrics.
type KubeletNeed struct {
	// Its node's name.
	Node string `json:"node"`
}

// LinuxNamespace: One entry of an OCI namespace list.
type LinuxNamespace struct {
	// An existing namespace to join. Without it the runtime makes a new one.
	Path string `json:"path,omitzero"`
	// Such as `user`.
	Type string `json:"type,omitzero"`
}

// Manifest: One object of a release.
type Manifest struct {
	// The object before the change, if that differs.
	Before json.RawMessage `json:"before,omitzero"`
	// How it is applied. Of its place, only the folder counts.
	Delivery Delivery `json:"delivery,omitzero"`
	// What identifies it. With this, `plan` needs the object only if it asks for it.
	Head *Head `json:"head,omitzero"`
	// Whether it is only there for the others to see, and is not judged.
	IsContext bool `json:"isContext,omitzero"`
	// Whether the release makes no such object before the change.
	IsNew bool `json:"isNew,omitzero"`
	// The object. With the option `whatIf`, as it renders after the change.
	Object json.RawMessage `json:"object,omitzero"`
	// When it is applied. It sees the objects of its release that do not come later.
	Order Order `json:"order,omitzero"`
}

// ManifestsGoal: The objects that bear on manifests which are about to be applied.
type ManifestsGoal struct {
	// The manifests' kinds, by the namespace that they name or by the empty one.
	Kinds map[string][]string `json:"kinds"`
	// The namespace of manifests that name none.
	Namespace string `json:"namespace"`
	// Whether their namespaces' Secrets are read, for names and keys.
	SecretKeys bool `json:"secretKeys,omitzero"`
}

// Mode: What a review does with a workload that is certain to fail.
//
// It is one of warn, deny.
type Mode = string

// Named: An object, by its kind and name.
type Named struct {
	// Such as `ConfigMap`.
	Kind string `json:"kind"`
	// Its name.
	Name string `json:"name"`
}

// Need: Something for a host to fetch.
type Need struct {
	// One object of the cluster, or a list. Supply `objects`.
	Objects *ObjectsNeed `json:"objects,omitzero"`
	// The API server's version and metrics. Supply `program`.
	APIServer *ApiServerNeed `json:"apiServer,omitzero"`
	// A kubelet's configuration and metrics. Supply `program`.
	Kubelet *KubeletNeed `json:"kubelet,omitzero"`
	// An image's manifest and configuration. Supply its ImageFacts in `objects`.
	Image *ImageNeed `json:"image,omitzero"`
	// What lies at a path in an image. Supply its ImageFacts again, with that.
	Path *PathNeed `json:"path,omitzero"`
}

// NodeImage: One name of an image that some node has.
type NodeImage struct {
	// The name, as the runtime lists it.
	Name string `json:"name"`
	// The image's user, if that is a number.
	UID *int `json:"uid,omitzero"`
	// The image's user, if that is a name.
	Username string `json:"username,omitzero"`
}

// NodesGoal: The control plane, the nodes and their facts.
type NodesGoal struct {
	// Whether to use only what the agents have published.
	SkipKubelets bool `json:"skipKubelets,omitzero"`
}

// Novelty: How an object stands to what runs now.
//
// It is one of new, updated, unchanged.
type Novelty = string

// ObjectsNeed: One object of the cluster, or a list.
type ObjectsNeed struct {
	// Their kind.
	Of Resource `json:"of"`
	// Only those with these fields.
	FieldSelector string `json:"fieldSelector,omitzero"`
	// Only those with these labels.
	LabelSelector string `json:"labelSelector,omitzero"`
	// The one object to get.
	Name string `json:"name,omitzero"`
	// Absent for every namespace, and for a kind that has none.
	Namespace string `json:"namespace,omitzero"`
	// Whether to keep the objects, and supply only their `apiVersion`, `kind` and `metadata`.
	OutlineOnly bool `json:"outlineOnly,omitzero"`
}

// Observed: What holds a pod up at present, by its status, its node and its events.
type Observed struct {
	// The pod's Warning events, oldest first.
	Events []ObservedEvent `json:"events"`
	// The cluster's message.
	Message string `json:"message"`
	// The pod's phase.
	Phase string `json:"phase"`
	// The cluster's reason.
	Reason string `json:"reason"`
	// The container that it is about.
	Container string `json:"container,omitzero"`
}

// ObservedEvent: A Warning event that the cluster has for a pod.
type ObservedEvent struct {
	// How often it has happened.
	Count int `json:"count"`
	// When it last did, in RFC 3339.
	LastSeen string `json:"lastSeen"`
	// Its message.
	Message string `json:"message"`
	// Such as `FailedMount`.
	Reason string `json:"reason"`
}

// OnPools: What becomes of a workload's pod on pools that answer alike.
type OnPools struct {
	// The pools.
	Names []string `json:"names"`
	// The word to show.
	State State `json:"state"`
	// The outcome without the change. Absent if the pools were out of reach.
	Before Outcome `json:"before,omitzero"`
	// Indices into the workload's findings.
	Findings []int `json:"findings,omitzero"`
	// Without a change: the first objection's message.
	Message string `json:"message,omitzero"`
	// How far the API server and the kubelet let the pod get. Absent if a change puts the pools out of reach.
	Outcome Outcome `json:"outcome,omitzero"`
	// What the difference means.
	Readiness Readiness `json:"readiness,omitzero"`
	// Without a change: the first objection's reason.
	Reason string `json:"reason,omitzero"`
	// Without a change: who stops it first, if anyone does.
	Stage Stage `json:"stage,omitzero"`
	// Without a change: whether the pod starts, if that is certain.
	Starts *bool `json:"starts,omitzero"`
}

// Options: The settings of a fleet or a run.
type Options struct {
	// The findings of an earlier run, which stay in the answer as `known` and do not count.
	Baseline []BaselineEntry `json:"baseline,omitzero"`
	// Whether objects and host paths that are not given are really missing.
	Complete bool `json:"complete,omitzero"`
	// The `rest` of `condense`, which stands for manifests that are left out. The load fails if it no longer does.
	Condensed json.RawMessage `json:"condensed,omitzero"`
	// Further kinds that make pods.
	CustomKinds []CustomKind `json:"customKinds,omitzero"`
	// What the same releases deployed before. That is what runs now, and what was wrong with it is `known`.
	Earlier []Earlier `json:"earlier,omitzero"`
	// The mildest verdict or readiness that fails a run.
	FailOn FailOn `json:"failOn,omitzero"`
	// The version of the stock node, and of nodes that state none.
	KubeletVersion string `json:"kubeletVersion,omitzero"`
	// The objects that the host looked for and did not find.
	Missing []Named `json:"missing,omitzero"`
	// The namespace of objects that name none. The default is `default`.
	Namespace string `json:"namespace,omitzero"`
	// The node or pool on which `admit`, `explain` and `status` judge the pod.
	Node string `json:"node,omitzero"`
	// The images of all nodes, each once, where `gather` has kept them apart.
	NodeImages []NodeImage `json:"nodeImages,omitzero"`
	// The time, in RFC 3339. The component has no clock.
	Now string `json:"now,omitzero"`
	// What `triage` found stuck in a live cluster. The predictions for its stored workloads are set beside that.
	Observed []StuckPods `json:"observed,omitzero"`
	// Whether to note what was assumed to exist.
	Verbose bool `json:"verbose,omitzero"`
	// The findings that do not count.
	Waivers []Waiver `json:"waivers,omitzero"`
	// The change to try. With it, a run gives each workload's readiness.
	WhatIf *Change `json:"whatIf,omitzero"`
}

// Order: When, within its release, an object is applied.
type Order struct {
	// Helm's hook, or Argo CD's phase.
	Phase SyncPhase `json:"phase,omitzero"`
	// Its weight or wave within the phase.
	Wave int `json:"wave,omitzero"`
}

// Outcome: What the API server and the kubelet do with one pod on one node, earliest refusal first.
//
// It is one of invalid, rejected, sandbox-error, container-error, runs, unknown.
type Outcome = string

// PatchOperation: One operation of a JSON Patch.
type PatchOperation struct {
	// Always `add`.
	Op string `json:"op"`
	// A JSON Pointer into the object.
	Path string `json:"path"`
	// What to put there.
	Value string `json:"value,omitzero"`
}

// PathNeed: What lies at a path in an image.
type PathNeed struct {
	// The image's full name.
	Image string `json:"image"`
	// The path.
	Path string `json:"path"`
	// An index into its platforms.
	Platform int `json:"platform"`
}

// Phase: The phases of admission.
//
// It is one of validating, mutating.
type Phase = string

// Place: Tells workloads of one name apart. A key that one side lacks matches anything.
type Place struct {
	// The cluster's name, in a run over several.
	Cluster string `json:"cluster,omitzero"`
	// The release's environment.
	Environment string `json:"environment,omitzero"`
	// The chart, kustomization or folder, from the working folder.
	Folder string `json:"folder,omitzero"`
	// The release's name.
	Release string `json:"release,omitzero"`
}

// Plan: How to judge a run.
type Plan struct {
	// Every cluster that takes part has at least one.
	Batches []Batch `json:"batches"`
	// The releases that are judged apart, since they hold different objects of one name.
	Rivals []string `json:"rivals"`
	// The objects to give in full before asking again, by release and manifest. The other keys are then empty.
	Needs [][2]int `json:"needs,omitzero"`
}

// PlanRequest: Tells which objects of a run are applied together, and on which cluster.
type PlanRequest struct {
	// As for `run`.
	Clusters []Cluster `json:"clusters,omitzero"`
	// As for `run`.
	Earlier []Release `json:"earlier,omitzero"`
	// As for `run`.
	Options Options `json:"options,omitzero"`
	// As for `run`.
	Releases []Release `json:"releases,omitzero"`
}

// PodGoal: One pod and all that bears on it.
type PodGoal struct {
	// Its name.
	Name string `json:"name"`
	// The pod's namespace.
	Namespace string `json:"namespace"`
}

// PodsGoal: The pods, their workloads and their events.
type PodsGoal struct {
	// The one namespace to read. The default is all.
	Namespace string `json:"namespace,omitzero"`
	// A label selector.
	Selector string `json:"selector,omitzero"`
	// A workload that must be among them.
	Target *Named `json:"target,omitzero"`
}

// Pool: Like nodes, judged once.
type Pool struct {
	// How many nodes it has. May be 0.
	Count uint32 `json:"count"`
	// The version of its kubelets.
	KubeletVersion string `json:"kubeletVersion"`
	// Its name, unique in the fleet.
	Name string `json:"name"`
	// `linux` or `windows`.
	OS string `json:"os"`
	// What is wrong with the nodes themselves, and what was assumed of them. What a change brings comes first.
	Findings []Finding `json:"findings,omitzero"`
	// What pools share that differ only by zone or size.
	Group string `json:"group,omitzero"`
	// Whether the nodes themselves are ready for the change in the option `whatIf`.
	Readiness Readiness `json:"readiness,omitzero"`
}

// PoolComparison: A workload's pod on one pool, before and after a change.
type PoolComparison struct {
	// What the change brings.
	Findings []Finding `json:"findings"`
	// The pool's name.
	Name string `json:"name"`
	// What the difference means.
	Readiness Readiness `json:"readiness"`
	// The outcome with it.
	After Outcome `json:"after,omitzero"`
	// The outcome without the change. Null if the pool is out of reach.
	Before Outcome `json:"before,omitzero"`
}

// PoolDecision: The fate of a workload's pod on one pool.
type PoolDecision struct {
	Decision
	// The pool's name.
	Name string `json:"name"`
}

// PoolsAnswer: A fleet's pools.
type PoolsAnswer struct {
	// Every pool, by name.
	Pools []Pool `json:"pools"`
	// What is wrong with the cluster's description, and belongs to no pool.
	Findings []Finding `json:"findings,omitzero"`
}

// PoolsRequest: Asks for the groups of like nodes.
type PoolsRequest struct{}

// Position: Which object of a run is meant.
type Position struct {
	// Its index there.
	Manifest int `json:"manifest"`
	// The index of its release.
	Release int `json:"release"`
	// Its place in the report. An object has the same row on every cluster.
	Row int `json:"row"`
}

// PreserveRequest: Puts back into a new status what the kubelet would have kept of the old.
type PreserveRequest struct {
	// The PodStatus that is to replace it.
	NewStatus json.RawMessage `json:"newStatus"`
	// The PodStatus so far.
	OldStatus json.RawMessage `json:"oldStatus"`
}

// Program: What the API server or a kubelet says of itself.
type Program struct {
	// The metric `kubelet_cgroup_version`.
	CgroupVersion *int `json:"cgroupVersion,omitzero"`
	// The `kubeletconfig` of a kubelet's `/configz`.
	Configuration json.RawMessage `json:"configuration,omitzero"`
	// The metric `kubernetes_feature_enabled`.
	FeatureGates map[string]bool `json:"featureGates,omitzero"`
	// Why the metrics could not be read.
	MetricsFailure *Failure `json:"metricsFailure,omitzero"`
	// The API server's `gitVersion`.
	Version string `json:"version,omitzero"`
}

// Readiness: Whether a change can go ahead, worst first.
//
// It is one of blocked, unknown, already-failing, ready.
type Readiness = string

// Release: What one tool applies in one go.
type Release struct {
	// The one cluster that it was rendered for. The default is all.
	Cluster *int `json:"cluster,omitzero"`
	// The releases with the same one meet in a cluster. The default is `default`.
	Environment string `json:"environment,omitzero"`
	// The path of the release that it stems from. A family is never judged apart. The default is its name.
	Family string `json:"family,omitzero"`
	// Its objects.
	Manifests []Manifest `json:"manifests,omitzero"`
	// Such as `shop/web`, or the path of its folder.
	Name string `json:"name,omitzero"`
	// Where it is defined, which tells it from another release of its name.
	Origin string `json:"origin,omitzero"`
}

// Resource: A kind of object, as an API server serves it.
type Resource struct {
	// Such as `apps/v1`.
	APIVersion string `json:"apiVersion"`
	// Such as `Deployment`.
	Kind string `json:"kind"`
	// Its name in the API's paths, such as `deployments`.
	Resource string `json:"resource"`
}

// Review: The answer to an AdmissionRequest.
type Review struct {
	// Whether the request may go on.
	Allowed bool `json:"allowed"`
	// The rules behind the message, the warnings and the patch.
	Rules []string `json:"rules"`
	// Single lines for the client.
	Warnings []string `json:"warnings"`
	// Why it is denied.
	Message string `json:"message,omitzero"`
	// A JSON Patch.
	Patch []PatchOperation `json:"patch,omitzero"`
	// The word to show for it.
	State State `json:"state,omitzero"`
	// The object's kind and name, which are safe to log.
	Subject string `json:"subject,omitzero"`
	// Whether the request could not be read.
	Unreadable bool `json:"unreadable,omitzero"`
	// The workload's verdict, if it was judged.
	Verdict Verdict `json:"verdict,omitzero"`
}

// ReviewRequest: Answers an AdmissionRequest. One that cannot be read is allowed, with a warning.
type ReviewRequest struct {
	// Whether the cluster has objects that the fleet does not have yet.
	CatchingUp bool `json:"catchingUp,omitzero"`
	// What to do with a workload that is certain to fail.
	Mode Mode `json:"mode,omitzero"`
	// Which of the two webhooks is asked.
	Phase Phase `json:"phase,omitzero"`
	// Whether to put back a reason and a message that an update of `pods/status` clears.
	PreserveStatus bool `json:"preserveStatus,omitzero"`
	// The AdmissionRequest.
	Request json.RawMessage `json:"request,omitzero"`
	// Whether the fleet may no longer match the cluster. Nothing is then denied.
	Stale bool `json:"stale,omitzero"`
}

// Row: One workload over all its clusters.
type Row struct {
	// The row of its results.
	Row int `json:"row"`
	// Its answer as a whole.
	Standing Standing `json:"standing"`
}

// Rule: One entry of the rule reference.
type Rule struct {
	// The id that its findings have as their `rule`.
	ID string `json:"id"`
	// Who objects.
	Source string `json:"source"`
	// What the rule looks for.
	Summary string `json:"summary"`
}

// RuleHelp: A rule with its help.
type RuleHelp struct {
	// Why that happens and what to do, with an example, in Markdown.
	Help string `json:"help"`
	// The id that its findings have as their `rule`.
	ID string `json:"id"`
	// Who objects.
	Source string `json:"source"`
	// What the rule looks for.
	Summary string `json:"summary"`
	// The code that the rule mirrors, if any.
	Upstream string `json:"upstream,omitzero"`
}

// RulesAnswer: The rules, sorted by id.
type RulesAnswer struct {
	// Each rule with its help.
	Rules []RuleHelp `json:"rules"`
}

// RulesRequest: Asks for every rule with its help, or for one.
type RulesRequest struct {
	// The one rule to give.
	ID string `json:"id,omitzero"`
}

// RunAnswer: The results of a run.
type RunAnswer struct {
	// The sum of them all.
	Conclusion Conclusion `json:"conclusion"`
	// One for each object on each of its clusters, by row.
	Results []Judgement `json:"results"`
	// The releases that were judged apart, since they hold different objects of one name.
	Rivals []string `json:"rivals"`
}

// RunRequest: Judges releases on clusters, as `podfate check` and `podfate what-if` do.
type RunRequest struct {
	// The default is one cluster with a stock node.
	Clusters []Cluster `json:"clusters,omitzero"`
	// What the same sources deployed before, as for `podfate check --since`.
	Earlier []Release `json:"earlier,omitzero"`
	// What else decides the exit code.
	Ending Ending `json:"ending,omitzero"`
	// The settings of the run.
	Options Options `json:"options,omitzero"`
	// What is applied.
	Releases []Release `json:"releases,omitzero"`
}

// Sandbox: What the runtime built for a pod.
type Sandbox struct {
	// That of the container that is being created, if one is.
	ContainerNamespaces []LinuxNamespace `json:"containerNamespaces,omitzero"`
	// What the kernel says of the pause process.
	IDMaps *IdMaps `json:"idMaps,omitzero"`
	// The sandbox's OCI namespace list. Empty if the runtime did not say, as for a sandbox that has stopped.
	Namespaces []LinuxNamespace `json:"namespaces,omitzero"`
	// What the kubelet asked of the runtime.
	RequestedIDMaps *IdMaps `json:"requestedIdMaps,omitzero"`
	// Such as `containerd` or `cri-o`.
	Runtime string `json:"runtime,omitzero"`
}

// ScopeAnswer: The further releases to render.
type ScopeAnswer struct {
	// A release is needed if it meets any of these.
	Searches []Search `json:"searches"`
}

// ScopeRequest: Tells which releases that a change leaves untouched must be rendered too, since they bear on it or it on them.
type ScopeRequest struct {
	// As for `plan`.
	Clusters []Cluster `json:"clusters,omitzero"`
	// The same before the change.
	Earlier []Release `json:"earlier,omitzero"`
	// As for `run`.
	Options Options `json:"options,omitzero"`
	// The releases that are rendered so far.
	Releases []Release `json:"releases,omitzero"`
}

// Search: Picks releases by what their source files say. With neither a kind nor a word it picks a whole environment.
type Search struct {
	// The releases' environment.
	Environment string `json:"environment"`
	// A kind of object that they may hold.
	Kind string `json:"kind,omitzero"`
	// A word that they have, such as a name.
	Word string `json:"word,omitzero"`
}

// Severity: How much a finding matters, gravest first.
//
// It is one of error, warning, unknown, note.
type Severity = string

// SnapshotAnswer: A cluster file.
type SnapshotAnswer struct {
	// Its objects.
	Objects []json.RawMessage `json:"objects"`
}

// SnapshotGoal: The objects of a cluster file, beside the nodes.
type SnapshotGoal struct {
	// Whether those of every namespace are.
	AllNamespaces bool `json:"allNamespaces,omitzero"`
	// The namespaces whose objects are saved.
	Namespaces []string `json:"namespaces,omitzero"`
	// Whether their Secrets are read, for names and keys.
	SecretKeys bool `json:"secretKeys,omitzero"`
	// Whether their workloads are saved, as what runs now.
	Workloads bool `json:"workloads,omitzero"`
}

// SnapshotRequest: Writes the fleet as a cluster file, with one object for each pool.
type SnapshotRequest struct {
	// Further objects, such as those of `gather`. Each is cut down to what the rules read, and stands after the pools.
	Objects []json.RawMessage `json:"objects,omitzero"`
}

// Stage: The five parties that can stop a pod, in the order in which it meets them.
//
// It is one of api-server, controller, scheduler, kubelet, runtime.
type Stage = string

// Standing: The answer for a workload as a whole.
type Standing struct {
	// The word to show.
	State State `json:"state"`
	// The sum over its pools, after the change if there is one.
	Verdict Verdict `json:"verdict"`
	// The verdict without the change.
	Before Verdict `json:"before,omitzero"`
	// Whether it reaches the line that the option `failOn` draws.
	FailsTheRun bool `json:"failsTheRun,omitzero"`
	// What the difference means.
	Readiness Readiness `json:"readiness,omitzero"`
}

// State: The one word to show for a workload, or for its pod on one pool. Unlike a verdict or an outcome, it is `runs` only if the pod starts.
//
// It is one of invalid, rejected, sandbox-error, container-error, pending, fails, fails-somewhere, unschedulable, blocked, unknown, already-failing, degraded, ready, runs, known, waived.
type State = string

// StatusReport: A PodStatus, and why it is what it is.
type StatusReport struct {
	// What the rules have to say of it.
	Findings []Finding `json:"findings"`
	// The PodStatus.
	Status json.RawMessage `json:"status"`
}

// StatusRequest: Computes the status that the kubelet settles on.
type StatusRequest struct {
	// The Pod, with its present status.
	Object json.RawMessage `json:"object"`
	// What the container runtime reports of it.
	Runtime json.RawMessage `json:"runtime"`
}

// StuckPods: Pods that a live cluster shows as stuck.
type StuckPods struct {
	// Where the cause lies.
	Cause Cause `json:"cause"`
	// The cause in one line.
	Headline string `json:"headline"`
	// The kind of the workload at the top.
	Kind string `json:"kind"`
	// Its name.
	Name string `json:"name"`
	// Its namespace.
	Namespace string `json:"namespace"`
	// The pods' names.
	Pods []string `json:"pods,omitzero"`
}

// Summary: The counts that end every report.
type Summary struct {
	// The workloads that were judged.
	Checked int `json:"checked"`
	// Those that fail the run.
	Failed int `json:"failed"`
	// Those that the baseline knows.
	Known int `json:"known"`
	// What the rules could not look at.
	NotChecked []Gap `json:"notChecked"`
	// The objects that make no pod.
	Skipped int `json:"skipped"`
	// How many of them there are of each kind.
	SkippedKinds map[string]int `json:"skippedKinds"`
	// How many have each state.
	States map[string]int `json:"states"`
	// The options' waivers that have expired or covered nothing.
	UnusedWaivers []UnusedWaiver `json:"unusedWaivers"`
	// The workloads' findings that a waiver covers.
	Waived int `json:"waived"`
	// How many have each readiness, if one was.
	Readiness map[string]int `json:"readiness,omitzero"`
	// How many have each verdict, if no change was tried.
	Verdicts map[string]int `json:"verdicts,omitzero"`
}

// Supplied: What a host found for one need. A long list may come in parts.
type Supplied struct {
	// The need's tag.
	Tag json.RawMessage `json:"tag"`
	// Why there are no objects, no version or no configuration.
	Failure *Failure `json:"failure,omitzero"`
	// Whether further objects of this list follow.
	More bool `json:"more,omitzero"`
	// The objects, each with its `apiVersion` and `kind`.
	Objects []json.RawMessage `json:"objects,omitzero"`
	// What the API server or a kubelet says of itself.
	Program *Program `json:"program,omitzero"`
}

// SyncPhase: The parts of an install.
//
// It is one of before, main, after.
type SyncPhase = string

// TriageAnswer: One namespace's pods, grouped.
type TriageAnswer struct {
	// The groups, by kind and name.
	Groups []Group `json:"groups"`
}

// TriageRequest: Groups one namespace's pods by their workload and by what holds them up.
type TriageRequest struct {
	// The Warning events.
	Events []json.RawMessage `json:"events,omitzero"`
	// The pods and workloads.
	Objects []json.RawMessage `json:"objects,omitzero"`
	// The one workload to look at. Its kind may be in any case.
	Target *Named `json:"target,omitzero"`
}

// Unread: Something that could not be read.
type Unread struct {
	// Why not.
	Failure Failure `json:"failure"`
	// What it is, such as `the PriorityClasses`.
	Subject string `json:"subject"`
	// The node that it belongs to.
	Node string `json:"node,omitzero"`
}

// Unresolved: The values that lie in the cluster and were not given.
type Unresolved struct {
	// The fields that those values cannot change. Errors at these fields stay errors.
	Fixed []string `json:"fixed,omitzero"`
	// The placeholders that are left in the object, such as `${DOMAIN}`. What depends on one is `unknown`.
	Texts []string `json:"texts,omitzero"`
	// The objects with Helm values that were not given. The workload is `unknown`.
	Values []string `json:"values,omitzero"`
}

// UnusedWaiver: A waiver that covered nothing.
type UnusedWaiver struct {
	// Its place among the options' waivers.
	Index int `json:"index"`
	// Its rule.
	Rule string `json:"rule"`
	// The day on which it ended, if that is why.
	Expired string `json:"expired,omitzero"`
}

// Verdict: What becomes of a workload over the pools that it can reach, worst first. A waived finding does not count.
//
// It is one of fails, fails-somewhere, unschedulable, unknown, degraded, runs.
type Verdict = string

// Verification: A prediction beside what happened.
type Verification struct {
	// The message that goes with it.
	Message string `json:"message"`
	// The cluster's reason for a refusal, or the rule behind a false alarm.
	Reason string `json:"reason"`
	// Whether they agree.
	Result Verified `json:"result"`
}

// Verified: Whether a prediction and what happened agree.
//
// It is one of agreed, missed, false-alarm, unknown.
type Verified = string

// VerifyAnswer: Whether a prediction came true.
type VerifyAnswer struct {
	// Null while the pod has neither started nor been refused.
	Verification *Verification `json:"verification,omitzero"`
}

// VerifyRequest: Tells whether a stored pod did what podfate predicts of it on its node.
type VerifyRequest struct {
	// The Pod.
	Object json.RawMessage `json:"object"`
	// Its events.
	Events []json.RawMessage `json:"events,omitzero"`
	// Its Node, or `false` if that is gone.
	Node json.RawMessage `json:"node,omitzero"`
}

// Waiver: Keeps a rule's findings out of the verdict. The rule and the selectors are globs.
type Waiver struct {
	// The last day on which it holds, in UTC.
	Expires string `json:"expires,omitzero"`
	// Only for workloads of this kind, or for pools with `NodePool`.
	Kind string `json:"kind,omitzero"`
	// Only for workloads or pools of this name.
	Name string `json:"name,omitzero"`
	// Only in this namespace.
	Namespace string `json:"namespace,omitzero"`
	// Why its findings are accepted.
	Reason string `json:"reason,omitzero"`
	// The rule's id.
	Rule string `json:"rule,omitzero"`
}

// Wanted: A need, and what the component must be told with its answer.
type Wanted struct {
	// What to fetch.
	Need Need `json:"need"`
	// To be given back unchanged.
	Tag json.RawMessage `json:"tag"`
}

// WatchGoal: What a webhook keeps up to date.
type WatchGoal struct{}

// WhatIfAnswer: What a change does to one object.
type WhatIfAnswer struct {
	// Null if the object makes no pod and is sound, or is a pod that has ended.
	Workload *Comparison `json:"workload,omitzero"`
}

// WhatIfRequest: Tells what the change in the option `whatIf` does to one object.
type WhatIfRequest struct {
	// The object as it renders for the changed control plane, if that differs.
	After json.RawMessage `json:"after,omitzero"`
	// The object as it is now. Without the key, `after` is new.
	Object json.RawMessage `json:"object,omitzero"`
	// How it is applied.
	Release Delivery `json:"release,omitzero"`
}

// Workload: An object that makes pods, and what becomes of them.
type Workload struct {
	// The object's kind.
	Kind string `json:"kind"`
	// The object's name.
	Name string `json:"name"`
	// The namespace that it was judged in.
	Namespace string `json:"namespace"`
	// The sum over its pools.
	Verdict Verdict `json:"verdict"`
	// How it stands to what runs now. Absent if nobody said what does.
	Change Novelty `json:"change,omitzero"`
	// What holds whatever the pool, such as why no pool is reachable.
	Findings []Finding `json:"findings,omitzero"`
	// The reachable pools.
	Pools []PoolDecision `json:"pools,omitzero"`
	// The word to show. The component always gives it.
	State State `json:"state,omitzero"`
}

// WorkloadsGoal: The workloads that stand for all pods, and the objects that bear on them.
type WorkloadsGoal struct {
	// Whether each pod counts by itself, as when kubelets restart.
	EveryPod bool `json:"everyPod,omitzero"`
	// The one namespace to read. The default is all.
	Namespace string `json:"namespace,omitzero"`
	// Whether their namespaces' Secrets are read, for names and keys.
	SecretKeys bool `json:"secretKeys,omitzero"`
	// A label selector.
	Selector string `json:"selector,omitzero"`
	// Whether the events are read too, for `triage`.
	WithEvents bool `json:"withEvents,omitzero"`
}

func (AboutRequest) operation() (string, *Description) {
	return "about", nil
}

func (AdmitRequest) operation() (string, *Decision) {
	return "admit", nil
}

func (AuditRequest) operation() (string, *AuditAnswer) {
	return "audit", nil
}

func (AuditNodeRequest) operation() (string, *AuditNodeAnswer) {
	return "audit-node", nil
}

func (BaselineRequest) operation() (string, *Baseline) {
	return "baseline", nil
}

func (CapabilitiesRequest) operation() (string, *CapabilitiesAnswer) {
	return "capabilities", nil
}

func (CheckRequest) operation() (string, *CheckAnswer) {
	return "check", nil
}

func (CondenseRequest) operation() (string, *Condensed) {
	return "condense", nil
}

func (DiagnoseRequest) operation() (string, *DiagnoseAnswer) {
	return "diagnose", nil
}

func (ExplainRequest) operation() (string, *Explanation) {
	return "explain", nil
}

func (FinishRequest) operation() (string, *Conclusion) {
	return "finish", nil
}

func (GatherRequest) operation() (string, *Gathered) {
	return "gather", nil
}

func (JudgeRequest) operation() (string, *JudgeAnswer) {
	return "judge", nil
}

func (PlanRequest) operation() (string, *Plan) {
	return "plan", nil
}

func (PoolsRequest) operation() (string, *PoolsAnswer) {
	return "pools", nil
}

func (PreserveRequest) operation() (string, *StatusReport) {
	return "preserve", nil
}

func (ReviewRequest) operation() (string, *Review) {
	return "review", nil
}

func (RulesRequest) operation() (string, *RulesAnswer) {
	return "rules", nil
}

func (RunRequest) operation() (string, *RunAnswer) {
	return "run", nil
}

func (ScopeRequest) operation() (string, *ScopeAnswer) {
	return "scope", nil
}

func (SnapshotRequest) operation() (string, *SnapshotAnswer) {
	return "snapshot", nil
}

func (StatusRequest) operation() (string, *StatusReport) {
	return "status", nil
}

func (TriageRequest) operation() (string, *TriageAnswer) {
	return "triage", nil
}

func (VerifyRequest) operation() (string, *VerifyAnswer) {
	return "verify", nil
}

func (WhatIfRequest) operation() (string, *WhatIfAnswer) {
	return "what-if", nil
}
