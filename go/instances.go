package podfate

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// instances lends instances to callers, and makes a new one when all are busy.
type instances struct {
	make   func(context.Context) (*instance, error)
	mutex  sync.Mutex
	idle   []*instance
	closed bool
}

func (s *instances) use(ctx context.Context, timeout time.Duration, work func(context.Context, *instance) ([]byte, error)) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	in, err := s.take(ctx)
	if err != nil {
		return nil, err
	}
	defer s.put(ctx, in)
	return work(ctx, in)
}

func (s *instances) take(ctx context.Context) (*instance, error) {
	s.mutex.Lock()
	if last := len(s.idle) - 1; last >= 0 {
		defer s.mutex.Unlock()
		in := s.idle[last]
		s.idle = s.idle[:last]
		return in, nil
	}
	s.mutex.Unlock()
	return s.make(ctx)
}

// put keeps no more instances than can run at once.
func (s *instances) put(ctx context.Context, in *instance) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if in.fault != nil || in.module.IsClosed() || s.closed || len(s.idle) >= runtime.GOMAXPROCS(0) {
		_ = in.module.Close(ctx)
		return
	}
	s.idle = append(s.idle, in)
}

func (s *instances) close(ctx context.Context) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, in := range s.idle {
		_ = in.module.Close(ctx)
	}
	s.idle, s.closed = nil, true
}
