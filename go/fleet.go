package podfate

import (
	"context"
	"encoding/json"
	"fmt"
)

// Fleet is a cluster's description, read once and asked often.
//
// Wherever it takes an object, that is anything that encoding/json writes as one, with its apiVersion and kind.
// Pass JSON text as a json.RawMessage.
type Fleet struct {
	policy    *Policy
	instances *instances
}

// NewFleet loads the objects of a cluster file, the manifests that are applied with the workloads, and the options.
// Any of the three may be nil.
func (p *Policy) NewFleet(ctx context.Context, cluster, manifests []any, options any) (*Fleet, error) {
	lists := [2][][]byte{}
	for number, objects := range [][]any{cluster, manifests} {
		for _, object := range objects {
			text, err := json.Marshal(object)
			if err != nil {
				return nil, fmt.Errorf("podfate: %w", err)
			}
			lists[number] = append(lists[number], text)
		}
	}
	optionsText, err := json.Marshal(options)
	if err != nil {
		return nil, fmt.Errorf("podfate: %w", err)
	}
	fleet := &Fleet{p, &instances{make: func(ctx context.Context) (*instance, error) {
		in, err := p.instantiate(ctx)
		if err != nil {
			return nil, err
		}
		if err := in.load(ctx, lists[0], lists[1], optionsText); err != nil {
			_ = in.module.Close(ctx)
			return nil, err
		}
		return in, nil
	}}}
	// The first instance shows now whether the cluster can be read.
	if _, err := fleet.instances.use(ctx, p.timeout, func(context.Context, *instance) ([]byte, error) { return nil, nil }); err != nil {
		return nil, err
	}
	return fleet, nil
}

// Close frees the fleet's instances. Calls that are under way end as usual.
func (f *Fleet) Close(ctx context.Context) { f.instances.close(ctx) }

// Call runs a JSON operation on this fleet. Input that cannot be read gives an *InputError.
func (f *Fleet) Call(ctx context.Context, operation string, request []byte) ([]byte, error) {
	return f.instances.use(ctx, f.policy.timeout, func(ctx context.Context, in *instance) ([]byte, error) {
		return in.callFleet(ctx, operation, request)
	})
}

// Admit tells whether the kubelet admits a pod on the node that it names.
func (f *Fleet) Admit(ctx context.Context, pod any) (Decision, error) {
	return askAbout(ctx, f, pod, func(object json.RawMessage) Request[Decision] { return AdmitRequest{Object: object} })
}

// Requests holds the CRI's messages as proto JSON, as far as the pod gets.
type Requests struct {
	Decision
	Sandbox    json.RawMessage            `json:"sandbox"`
	Containers map[string]json.RawMessage `json:"containers"`
	HostsFile  string                     `json:"etcHosts"`
}

// Sandbox gives what the kubelet asks of the container runtime for a pod, with Secrets' real values.
func (f *Fleet) Sandbox(ctx context.Context, pod any) (Requests, error) {
	answer, err := askAbout(ctx, f, pod, func(object json.RawMessage) Request[Explanation] {
		return ExplainRequest{Object: object, ShowSecrets: true}
	})
	return Requests{answer.Decision, answer.Sandbox, answer.Containers, answer.EtcHosts}, err
}

// PreserveStatus gives the new status of a pod with what it must keep of the old.
func (f *Fleet) PreserveStatus(ctx context.Context, oldStatus, newStatus any) (StatusReport, error) {
	old, err := json.Marshal(oldStatus)
	if err != nil {
		return StatusReport{}, fmt.Errorf("podfate: %w", err)
	}
	return askAbout(ctx, f, newStatus, func(status json.RawMessage) Request[StatusReport] {
		return PreserveRequest{OldStatus: old, NewStatus: status}
	})
}

// Check judges a workload on every pool that it reaches. It gives nil for an object that makes no pod.
func (f *Fleet) Check(ctx context.Context, object any) (*Workload, error) {
	answer, err := askAbout(ctx, f, object, func(object json.RawMessage) Request[CheckAnswer] { return CheckRequest{Object: object} })
	return answer.Workload, err
}

// The modes of a review.
const (
	Warn Mode = "warn"
	Deny Mode = "deny"
)

// Review answers an AdmissionRequest as podfate's webhook does.
func (f *Fleet) Review(ctx context.Context, request any, mode Mode) (Review, error) {
	return askAbout(ctx, f, request, func(request json.RawMessage) Request[Review] {
		return ReviewRequest{Request: request, Mode: mode}
	})
}

// askAbout writes value as JSON, and runs the request that is made of it.
func askAbout[A any](ctx context.Context, f *Fleet, value any, request func(json.RawMessage) Request[A]) (answer A, err error) {
	text, err := json.Marshal(value)
	if err != nil {
		return answer, fmt.Errorf("podfate: %w", err)
	}
	return Ask(ctx, f, request(text))
}
