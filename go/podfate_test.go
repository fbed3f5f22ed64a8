package podfate_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"podfate.dev/podfate"
)

var (
	ctx      = context.Background()
	cacheDir string
	node     = json.RawMessage(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}`)
)

func TestMain(m *testing.M) {
	cacheDir = must(os.MkdirTemp("", "podfate"))
	defer os.RemoveAll(cacheDir)
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func component() []byte { return must(os.ReadFile("../policies/podfate.wasm")) }

func load(t *testing.T, config podfate.Config) *podfate.Policy {
	config.CacheDir = cacheDir
	policy := must(podfate.Load(ctx, component(), config))
	t.Cleanup(func() { policy.Close(ctx) })
	return policy
}

func pod(system string) json.RawMessage {
	const text = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
		"spec": {"os": {"name": %q}, "containers": [{"name": "app", "image": "app"}]}}`
	return fmt.Appendf(nil, text, system)
}

func TestWhatIsNotThePinnedComponentIsRefused(t *testing.T) {
	whole := component()
	for words, given := range map[string][]byte{"not a WebAssembly component": whole[1:], "cut short": whole[:1000], "no module": whole[:8]} {
		if _, err := podfate.Load(ctx, given, podfate.Config{}); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("expected %q, got %v", words, err)
		}
	}
	if _, err := podfate.Load(ctx, whole, podfate.Config{SHA256: "00"}); err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("a wrong digest gave %v", err)
	}
}

func TestTypedCallsFromManyGoroutines(t *testing.T) {
	fleet := must(load(t, podfate.Config{}).NewFleet(ctx, []any{node}, nil, nil))
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			request := map[string]any{"operation": "CREATE", "object": pod("windows")}
			old := map[string]string{"phase": "Failed", "reason": "Evicted"}
			said := fmt.Sprintln(
				must(fleet.Check(ctx, pod("windows"))).Pools[0].Reason,
				must(fleet.Check(ctx, node)),
				must(fleet.Admit(ctx, pod("linux"))).Outcome,
				len(must(fleet.Sandbox(ctx, pod("linux"))).Containers),
				must(fleet.Review(ctx, request, podfate.Deny)).Allowed,
				bytes.Contains(must(fleet.PreserveStatus(ctx, old, map[string]string{"phase": "Failed"})).Status, []byte("Evicted")),
			)
			if said != "PodOSNotSupported <nil> runs 1 false true\n" {
				t.Error(said)
			}
		})
	}
	group.Wait()
}

func TestBadInputIsAnInputError(t *testing.T) {
	policy := load(t, podfate.Config{})
	var refusal *podfate.InputError
	_, err := policy.NewFleet(ctx, []any{node, json.RawMessage("{\"kind\": \"\xff\"}")}, nil, nil)
	if !errors.As(err, &refusal) || err.Error() != "podfate: cluster[1]: not UTF-8" {
		t.Errorf("a cluster that is not UTF-8 gave %v", err)
	}
	fleet := must(policy.NewFleet(ctx, nil, nil, nil))
	if _, err := fleet.Call(ctx, "check", []byte("\"\xf0")); !errors.As(err, &refusal) {
		t.Errorf("a request that is not UTF-8 gave %v", err)
	}
	if answer := must(policy.Call(ctx, "check", []byte("\xf0"))); !bytes.Contains(answer, []byte("not UTF-8")) {
		t.Errorf("got %s", answer)
	}
	if _, err := fleet.Check(ctx, json.RawMessage(`{"kind": "Pod", "spec": 1}`)); !errors.As(err, &refusal) || refusal.Field != "spec" {
		t.Errorf("a bad pod gave %v", err)
	}
}

func TestALimitEndsOneCallAndNotTheFleet(t *testing.T) {
	huge := []byte(`{"object": [` + strings.Repeat("[1],", 4<<20) + `1]}`)
	for name, config := range map[string]podfate.Config{"memory": {MemoryLimit: 32 << 20}, "time": {}} {
		fleet, limited := must(load(t, config).NewFleet(ctx, nil, nil, nil)), ctx
		if name == "time" {
			var cancel context.CancelFunc
			limited, cancel = context.WithTimeout(ctx, time.Millisecond)
			defer cancel()
		}
		if _, err := fleet.Call(limited, "check", huge); err == nil || !strings.Contains(err.Error(), "the policy stopped") {
			t.Errorf("%s: got %v", name, err)
		}
		if verdict := must(fleet.Check(ctx, pod("linux"))).Verdict; verdict != "runs" {
			t.Errorf("%s: the next call gave %s", name, verdict)
		}
	}
}

func TestTheAnswersAreTheRustHosts(t *testing.T) {
	file := os.Getenv("PODFATE_ANSWERS")
	if file == "" {
		t.Skip("needs the Rust host's answers: run .ci/steps/go")
	}
	policy, lines, count := load(t, podfate.Config{}), json.NewDecoder(must(os.Open(file))), 0
	for ; lines.More(); count++ {
		var line struct{ Operation, Request, Answer string }
		if err := lines.Decode(&line); err != nil {
			t.Fatal(err)
		}
		if answer := must(policy.Call(ctx, line.Operation, []byte(line.Request))); string(answer) != line.Answer {
			t.Fatalf("line %d: got %s, and Rust got %s", count+1, answer, line.Answer)
		}
	}
	if count == 0 {
		t.Error("the file has no answers")
	}
	t.Logf("%d answers are equal", count)
}

func TestAWholeRunIsTheCommandLines(t *testing.T) {
	file := os.Getenv("PODFATE_RUNS")
	if file == "" {
		t.Skip("needs the command line's results: run .ci/steps/go")
	}
	type results struct {
		Workloads []string
		Gaps      []podfate.Gap
		ExitCode  int
	}
	var runs []struct {
		Name     string
		Request  podfate.RunRequest
		Expected results
	}
	if err := json.Unmarshal(must(os.ReadFile(file)), &runs); err != nil || len(runs) == 0 {
		t.Fatalf("%d runs: %v", len(runs), err)
	}
	policy := load(t, podfate.Config{})
	for _, run := range runs {
		answer := must(policy.Run(ctx, run.Request))
		names := map[int]string{}
		for _, result := range answer.Results {
			if result.Workload != nil {
				names[result.Position.Row] = result.Workload.Name
			}
		}
		got := results{[]string{}, answer.Conclusion.Summary.NotChecked, answer.Conclusion.ExitCode}
		for _, row := range answer.Conclusion.Workloads {
			got.Workloads = append(got.Workloads, names[row.Row]+" "+row.Standing.Verdict)
		}
		if !reflect.DeepEqual(got, run.Expected) {
			t.Errorf("%s: got %v, and the command line %v", run.Name, got, run.Expected)
		}
	}
	var refusal *podfate.InputError
	if _, err := policy.Run(ctx, podfate.RunRequest{Options: podfate.Options{FailOn: "always"}}); !errors.As(err, &refusal) {
		t.Errorf("a bad option gave %v", err)
	}
}

func BenchmarkReview(b *testing.B) {
	policy := must(podfate.Load(ctx, component(), podfate.Config{CacheDir: cacheDir}))
	defer policy.Close(ctx)
	fleet := must(policy.NewFleet(ctx, []any{node}, nil, nil))
	request := map[string]any{"operation": "CREATE", "object": pod("linux")}
	for b.Loop() {
		must(fleet.Review(ctx, request, podfate.Deny))
	}
}
