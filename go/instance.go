package podfate

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

const (
	fleets       = "podfate:policy/fleets@1.0.0"
	exportCall   = "podfate:policy/calls@1.0.0#call"
	exportLoad   = fleets + "#[static]fleet.load"
	exportMethod = fleets + "#[method]fleet.call"
	exportAlloc  = "cabi_realloc"
	// Each export has a twin with this prefix, which frees its result.
	afterwards = "cabi_post_"
)

var exportNames = []string{
	exportAlloc, exportCall, exportLoad, exportMethod,
	afterwards + exportCall, afterwards + exportLoad, afterwards + exportMethod,
}

func (e *InputError) Error() string {
	place := e.Input
	if e.Index != nil {
		place += fmt.Sprintf("[%d]", *e.Index)
	}
	if e.Field != "" {
		place += "." + e.Field
	}
	return fmt.Sprintf("podfate: %s: %s", place, e.Message)
}

// instance speaks the canonical ABI with one module, for one goroutine at a time.
// Its first fault makes every later step do nothing, and ends its life.
type instance struct {
	module    api.Module
	functions map[string]api.Function
	fleet     uint64
	fault     error
}

func (p *Policy) instantiate(ctx context.Context) (*instance, error) {
	module, err := p.runtime.InstantiateModule(ctx, p.compiled, wazero.NewModuleConfig().WithName(""))
	if err != nil {
		return nil, fmt.Errorf("podfate: cannot start the policy: %w", err)
	}
	in := &instance{module: module, functions: map[string]api.Function{}}
	for _, name := range exportNames {
		in.functions[name] = module.ExportedFunction(name)
	}
	return in, nil
}

func (in *instance) call(ctx context.Context, operation string, request []byte) ([]byte, error) {
	result := in.invoke(ctx, exportCall, append(in.text(ctx, []byte(operation)), in.text(ctx, request)...)...)
	answer := in.readText(result)
	return answer, in.finish(ctx, exportCall, result, nil)
}

func (in *instance) load(ctx context.Context, cluster, manifests [][]byte, options []byte) error {
	arguments := append(in.list(ctx, cluster), in.list(ctx, manifests)...)
	result := in.invoke(ctx, exportLoad, append(arguments, in.text(ctx, options)...)...)
	in.fleet = uint64(in.readWord(result + 4))
	return in.finish(ctx, exportLoad, result, in.readError(result))
}

func (in *instance) callFleet(ctx context.Context, operation string, request []byte) (answer []byte, err error) {
	arguments := append([]uint64{in.fleet}, in.text(ctx, []byte(operation))...)
	result := in.invoke(ctx, exportMethod, append(arguments, in.text(ctx, request)...)...)
	refusal := in.readError(result)
	if refusal == nil {
		answer = in.readText(result + 4)
	}
	return answer, in.finish(ctx, exportMethod, result, refusal)
}

func (in *instance) finish(ctx context.Context, export string, result uint32, refusal error) error {
	in.invoke(ctx, afterwards+export, uint64(result))
	if in.fault != nil {
		return fmt.Errorf("podfate: the policy stopped: %w", in.fault)
	}
	return refusal
}

func (in *instance) invoke(ctx context.Context, export string, arguments ...uint64) uint32 {
	if in.fault != nil {
		return 0
	}
	var results []uint64
	if results, in.fault = in.functions[export].Call(ctx, arguments...); len(results) == 0 {
		return 0
	}
	return uint32(results[0])
}

// store copies data into memory that the policy then owns.
func (in *instance) store(ctx context.Context, data []byte, alignment uint64) uint64 {
	address := in.invoke(ctx, exportAlloc, 0, 0, alignment, uint64(len(data)))
	copy(in.view(address, uint32(len(data))), data)
	return uint64(address)
}

func (in *instance) text(ctx context.Context, text []byte) []uint64 {
	return []uint64{in.store(ctx, text, 1), uint64(len(text))}
}

func (in *instance) list(ctx context.Context, texts [][]byte) []uint64 {
	var pairs []byte
	for _, text := range texts {
		for _, word := range in.text(ctx, text) {
			pairs = binary.LittleEndian.AppendUint32(pairs, uint32(word))
		}
	}
	return []uint64{in.store(ctx, pairs, 4), uint64(len(texts))}
}

func (in *instance) view(address, length uint32) []byte {
	if in.fault != nil {
		return nil
	}
	view, isInside := in.module.Memory().Read(address, length)
	if !isInside {
		in.fault = errors.New("it gave an address outside its memory")
	}
	return view
}

func (in *instance) readWord(address uint32) uint32 {
	var word [4]byte
	copy(word[:], in.view(address, 4))
	return binary.LittleEndian.Uint32(word[:])
}

func (in *instance) readText(address uint32) []byte {
	return bytes.Clone(in.view(in.readWord(address), in.readWord(address+4)))
}

// readError gives the error of a result, if it has one. A tag is one byte.
func (in *instance) readError(result uint32) error {
	if byte(in.readWord(result)) == 0 {
		return nil
	}
	refusal := &InputError{
		Input:   string(in.readText(result + 4)),
		Field:   string(in.readText(result + 20)),
		Message: string(in.readText(result + 28)),
	}
	if byte(in.readWord(result+12)) == 1 {
		index := in.readWord(result + 16)
		refusal.Index = &index
	}
	return refusal
}
