package podfate

import "encoding/json"

// Mode says what a review does with a workload that is certain to fail.
type Mode string

// The modes of the webhook.
const (
	Warn Mode = "warn"
	Deny Mode = "deny"
)

// Finding is one thing that a rule has to say.
type Finding struct {
	Rule string `json:"rule"`
	// Severity is "error", "warning", "unknown" or "note".
	Severity    string `json:"severity"`
	Source      string `json:"source"`
	Reason      string `json:"reason"`
	Message     string `json:"message"`
	Field       string `json:"field"`
	Consequence string `json:"consequence"`
	Fix         string `json:"fix"`
	Fact        string `json:"fact,omitempty"`
	Waiver      string `json:"waiver,omitempty"`
}

// Decision is the fate of one pod on one node.
type Decision struct {
	// Outcome is what the API server and the kubelet do, such as "rejected" or "runs".
	Outcome string `json:"outcome"`
	// Starts is nil if a fact that nobody gave would decide.
	Starts *bool `json:"starts"`
	// Stage is who stops the pod first, or empty.
	Stage    string    `json:"stage"`
	Reason   string    `json:"reason"`
	Message  string    `json:"message"`
	Findings []Finding `json:"findings"`
}

// Requests holds the CRI's messages as proto JSON, as far as the pod gets.
type Requests struct {
	Decision
	Sandbox    json.RawMessage            `json:"sandbox"`
	Containers map[string]json.RawMessage `json:"containers"`
	HostsFile  string                     `json:"etcHosts"`
}

// StatusReport is a PodStatus, and what was done to it.
type StatusReport struct {
	Status   json.RawMessage `json:"status"`
	Findings []Finding       `json:"findings"`
}

// PoolDecision is a Decision on the pool of that name.
type PoolDecision struct {
	Name string `json:"name"`
	Decision
}

// Workload is an object that makes pods, and what becomes of them.
type Workload struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Verdict is the sum over its pools, such as "fails-somewhere".
	Verdict  string         `json:"verdict"`
	Findings []Finding      `json:"findings"`
	Pools    []PoolDecision `json:"pools"`
}

// Review is the answer to an AdmissionRequest.
type Review struct {
	Allowed  bool     `json:"allowed"`
	Message  string   `json:"message"`
	Warnings []string `json:"warnings"`
	Rules    []string `json:"rules"`
}
