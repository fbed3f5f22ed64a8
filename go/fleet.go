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
	policy *Policy
	shelf  *shelf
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
	fleet := &Fleet{p, &shelf{make: func(ctx context.Context) (*instance, error) {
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
	if _, err := fleet.shelf.use(ctx, p.timeout, func(context.Context, *instance) ([]byte, error) { return nil, nil }); err != nil {
		return nil, err
	}
	return fleet, nil
}

// Close frees the fleet's instances. Calls that are under way end as usual.
func (f *Fleet) Close(ctx context.Context) { f.shelf.close(ctx) }

// Call runs a JSON operation on this fleet. Input that cannot be read gives an *InputError.
func (f *Fleet) Call(ctx context.Context, operation string, request []byte) ([]byte, error) {
	return f.shelf.use(ctx, f.policy.timeout, func(ctx context.Context, in *instance) ([]byte, error) {
		return in.callFleet(ctx, operation, request)
	})
}

func ask[T any](ctx context.Context, f *Fleet, operation string, request map[string]any) (answer T, err error) {
	text, err := json.Marshal(request)
	if err != nil {
		return answer, fmt.Errorf("podfate: %w", err)
	}
	if text, err = f.Call(ctx, operation, text); err != nil {
		return answer, err
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}

// Admit tells whether the kubelet admits a pod on the node that it names.
func (f *Fleet) Admit(ctx context.Context, pod any) (Decision, error) {
	return ask[Decision](ctx, f, "admit", map[string]any{"object": pod})
}

// Sandbox gives what the kubelet asks of the container runtime for a pod, with Secrets' real values.
func (f *Fleet) Sandbox(ctx context.Context, pod any) (Requests, error) {
	return ask[Requests](ctx, f, "explain", map[string]any{"object": pod, "showSecrets": true})
}

// PreserveStatus gives the new status of a pod with what it must keep of the old.
func (f *Fleet) PreserveStatus(ctx context.Context, oldStatus, newStatus any) (StatusReport, error) {
	return ask[StatusReport](ctx, f, "preserve", map[string]any{"oldStatus": oldStatus, "newStatus": newStatus})
}

// Check judges a workload on every pool that it reaches. It gives nil for an object that makes no pod.
func (f *Fleet) Check(ctx context.Context, object any) (*Workload, error) {
	answer, err := ask[struct{ Workload *Workload }](ctx, f, "check", map[string]any{"object": object})
	return answer.Workload, err
}

// Review answers an AdmissionRequest as podfate's webhook does.
func (f *Fleet) Review(ctx context.Context, request any, mode Mode) (Review, error) {
	return ask[Review](ctx, f, "review", map[string]any{"request": request, "mode": mode})
}
