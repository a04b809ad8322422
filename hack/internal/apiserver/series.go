package apiserver

import (
	"errors"
	"slices"
	"sync"
)

// maxInFlight is how many dry runs go to the server at once.
const maxInFlight = 8

// AskSeries answers requests that are all creates of one kind, or all updates or patches of one old
// object. It costs less than [Server.Ask], because it stores that object once.
func (s *Server) AskSeries(requests []Request) (answers []Answer, err error) {
	if len(requests) == 0 {
		return nil, nil
	}
	t, served, err := s.locate(requests[0])
	if err != nil {
		return nil, err
	}
	ask := s.Ask
	if old := requests[0].OldObject; old != nil && served && !t.reallyWritten {
		version, storeErr := s.store(t, old)
		if storeErr != nil {
			return nil, storeErr
		}
		defer func() { err = errors.Join(err, s.remove(t)) }()
		if stored, failure, err := s.readBack(t); stored == nil {
			return slices.Repeat([]Answer{failure}, len(requests)), err
		}
		ask = func(r Request) (Answer, error) { return s.change(r, t, version) }
	}
	if t.reallyWritten || !served {
		return inParallel(requests, 1, ask)
	}
	return inParallel(requests, maxInFlight, ask)
}

// inParallel does some work for each item, for at most width of them at once.
func inParallel[T, R any](items []T, width int, work func(T) (R, error)) ([]R, error) {
	results, errs, slots := make([]R, len(items)), make([]error, len(items)), make(chan struct{}, width)
	var running sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		running.Go(func() {
			results[i], errs[i] = work(item)
			<-slots
		})
	}
	running.Wait()
	return results, errors.Join(errs...)
}
