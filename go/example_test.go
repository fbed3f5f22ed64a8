package podfate_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"podfate.dev/podfate"
)

// These two have the shape of the kubelet's lifecycle.PodAdmitAttributes and PodAdmitResult.
type PodAdmitAttributes struct {
	Pod       any
	OtherPods []any
}

type PodAdmitResult struct {
	Admit           bool
	Reason, Message string
}

type admitHandler struct {
	policy *podfate.Policy
	node   any
}

func (h admitHandler) Admit(attributes *PodAdmitAttributes) PodAdmitResult {
	decision, err := h.decide(context.Background(), attributes)
	if err != nil {
		return PodAdmitResult{Reason: "UnexpectedAdmissionError", Message: err.Error()}
	}
	return PodAdmitResult{Admit: decision.Outcome != "rejected", Reason: decision.Reason, Message: decision.Message}
}

// The node's other pods are part of the fleet, so each admission loads one.
func (h admitHandler) decide(ctx context.Context, attributes *PodAdmitAttributes) (podfate.Decision, error) {
	fleet, err := h.policy.NewFleet(ctx, append([]any{h.node}, attributes.OtherPods...), nil, nil)
	if err != nil {
		return podfate.Decision{}, err
	}
	defer fleet.Close(ctx)
	return fleet.Admit(ctx, attributes.Pod)
}

func Example_admitHandler() {
	policy, err := podfate.Load(context.Background(), component(), podfate.Config{CacheDir: cacheDir})
	if err != nil {
		log.Fatal(err)
	}
	defer policy.Close(context.Background())

	pod := func(name string) any {
		return json.RawMessage(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "` + name + `"}, "spec": {
			"nodeName": "n1", "containers": [{"name": "app", "image": "app", "ports": [{"containerPort": 80, "hostPort": 80}]}]}}`)
	}
	handler := admitHandler{policy, json.RawMessage(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}`)}
	fmt.Println(handler.Admit(&PodAdmitAttributes{Pod: pod("first")}).Admit)
	fmt.Println(handler.Admit(&PodAdmitAttributes{Pod: pod("second"), OtherPods: []any{pod("first")}}).Reason)
	// Output:
	// true
	// NodePorts
}
