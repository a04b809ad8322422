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
	if old := requests[0].OldObject; old != nil && served && !t.reallyWritten() {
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
	answers = make([]Answer, len(requests))
	errs, slots := make([]error, len(requests)), make(chan struct{}, maxInFlight)
	if t.reallyWritten() || !served {
		slots = make(chan struct{}, 1)
	}
	var running sync.WaitGroup
	for i, r := range requests {
		slots <- struct{}{}
		running.Go(func() {
			answers[i], errs[i] = ask(r)
			<-slots
		})
	}
	running.Wait()
	return answers, errors.Join(errs...)
}
