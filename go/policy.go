// Package podfate runs podfate's WebAssembly component in a Go program, on wazero and without cgo.
//
// A Policy and its Fleets are safe for use by many goroutines.
package podfate

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
)

// Config holds the settings of a Policy. Its zero value is usable.
type Config struct {
	// SHA256 is the digest that the component must have, in hex. If it is empty, any will do.
	SHA256 string
	// CacheDir keeps the compiled code, which takes seconds to make. Only the program's user may write to it.
	CacheDir string
	// Timeout limits each call, and the loading of a fleet. The default is 30 s.
	Timeout time.Duration
	// MemoryLimit is the most bytes that one instance may have. The default is 1 GiB.
	MemoryLimit uint32
}

// Policy is a compiled component.
type Policy struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache
	compiled wazero.CompiledModule
	timeout  time.Duration
	sha256   string
	plain    *instances
}

const pageBytes = 64 << 10

// Load verifies and compiles the component that `podfate policy export` writes.
func Load(ctx context.Context, component []byte, config Config) (*Policy, error) {
	sum := sha256.Sum256(component)
	policy := &Policy{sha256: hex.EncodeToString(sum[:]), timeout: config.Timeout}
	if pin := strings.TrimPrefix(config.SHA256, "sha256:"); pin != "" && !strings.EqualFold(pin, policy.sha256) {
		return nil, fmt.Errorf("podfate: the component has the SHA-256 %s, not %s", policy.sha256, pin)
	}
	module, err := coreModule(component)
	if err != nil {
		return nil, err
	}
	if policy.timeout == 0 {
		policy.timeout = 30 * time.Second
	}
	if config.MemoryLimit == 0 {
		config.MemoryLimit = 1 << 30
	}
	settings := wazero.NewRuntimeConfig().WithCloseOnContextDone(true).WithMemoryLimitPages(config.MemoryLimit / pageBytes)
	if config.CacheDir != "" {
		if policy.cache, err = wazero.NewCompilationCacheWithDir(config.CacheDir); err != nil {
			return nil, fmt.Errorf("podfate: cannot use the cache: %w", err)
		}
		settings = settings.WithCompilationCache(policy.cache)
	}
	policy.runtime = wazero.NewRuntimeWithConfig(ctx, settings)
	policy.plain = &instances{make: policy.instantiate}
	if err := policy.compile(ctx, module); err != nil {
		return nil, errors.Join(fmt.Errorf("podfate: cannot load the component: %w", err), policy.Close(ctx))
	}
	return policy, nil
}

func (p *Policy) compile(ctx context.Context, module []byte) (err error) {
	// A fleet's address can be its own handle, and it ends with its instance.
	_, err = p.runtime.NewHostModuleBuilder("[export]" + fleets).
		NewFunctionBuilder().WithFunc(func(address uint32) uint32 { return address }).Export("[resource-new]fleet").
		NewFunctionBuilder().WithFunc(func(uint32) {}).Export("[resource-drop]fleet").
		Instantiate(ctx)
	if err != nil {
		return err
	}
	if p.compiled, err = p.runtime.CompileModule(ctx, module); err != nil {
		return err
	}
	for _, name := range exportNames {
		if p.compiled.ExportedFunctions()[name] == nil {
			return fmt.Errorf("it does not export %s", name)
		}
	}
	about, err := Ask(ctx, p, AboutRequest{})
	if err == nil && about.InterfaceVersion != InterfaceVersion {
		return errors.New("it has another version of the interface: use the module that it shipped with")
	}
	return err
}

// SHA256 is the component's digest, as podfate's reports show it.
func (p *Policy) SHA256() string { return p.sha256 }

// Close frees the policy and all its fleets.
func (p *Policy) Close(ctx context.Context) error {
	err := p.runtime.Close(ctx)
	if p.cache != nil {
		err = errors.Join(err, p.cache.Close(ctx))
	}
	return err
}

// Call runs a JSON operation whose request brings its own cluster. An input error is part of the answer.
func (p *Policy) Call(ctx context.Context, operation string, request []byte) ([]byte, error) {
	return p.plain.use(ctx, p.timeout, func(ctx context.Context, in *instance) ([]byte, error) {
		return in.call(ctx, operation, request)
	})
}
