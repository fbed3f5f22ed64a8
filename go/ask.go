package podfate

import (
	"context"
	"encoding/json"
	"fmt"
)

// Request is the request of an operation that answers with an A.
type Request[A any] interface {
	operation() (string, *A)
}

// Caller is a Policy or a Fleet.
type Caller interface {
	Call(ctx context.Context, operation string, request []byte) ([]byte, error)
}

// Ask runs any operation on a Fleet, or on a Policy if it needs no fleet. Input that cannot be read gives an *InputError.
func Ask[A any](ctx context.Context, caller Caller, request Request[A]) (answer A, err error) {
	operation, _ := request.operation()
	text, err := json.Marshal(request)
	if err != nil {
		return answer, fmt.Errorf("podfate: %w", err)
	}
	if text, err = caller.Call(ctx, operation, text); err != nil {
		return answer, err
	}
	if _, isPolicy := caller.(*Policy); isPolicy {
		var refusal struct{ Error *InputError }
		if json.Unmarshal(text, &refusal) == nil && refusal.Error != nil {
			return answer, refusal.Error
		}
	}
	err = json.Unmarshal(text, &answer)
	return answer, err
}

// Run judges releases on clusters, and gives the verdicts, gaps and exit code of `podfate check`.
func (p *Policy) Run(ctx context.Context, request RunRequest) (RunAnswer, error) {
	return Ask(ctx, p, request)
}
