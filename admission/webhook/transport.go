package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
)

// maxInFlight is the number of calls that a handler gets at once; more wait for their turn. So a webhook
// whose own writes match it again runs into its timeout, as on a server, and not out of memory.
const maxInFlight = 512

// A transport takes requests to a handler as a connection would. The handler runs in a goroutine
// of its own, so the caller neither waits beyond its deadline nor shares a panic.
type transport struct {
	handler  http.Handler
	inFlight chan struct{}
}

func newTransport(handler http.Handler) transport {
	return transport{handler, make(chan struct{}, maxInFlight)}
}

func (t transport) RoundTrip(sent *http.Request) (*http.Response, error) {
	// The handler learns that the caller has gone, but gets none of the values of its context.
	ctx, hangUp := context.WithCancel(context.Background())
	defer hangUp()
	received, err := receive(ctx, sent)
	if err != nil {
		return nil, err
	}
	select {
	case t.inFlight <- struct{}{}:
		defer func() { <-t.inFlight }()
	case <-sent.Context().Done():
		return nil, sent.Context().Err()
	}
	recorder, done := httptest.NewRecorder(), make(chan error, 1)
	go func() {
		err := errors.New("the handler has ended its goroutine without an answer")
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the handler has panicked: %v", cause)
			}
			done <- err
		}()
		t.handler.ServeHTTP(recorder, received)
		err = nil
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		response := recorder.Result()
		response.Request = sent
		return response, nil
	case <-sent.Context().Done():
		return nil, sent.Context().Err()
	}
}

// receive returns a client's request as a server hands it to a handler.
func receive(ctx context.Context, sent *http.Request) (_ *http.Request, err error) {
	var body []byte
	if sent.Body != nil {
		defer sent.Body.Close()
		if body, err = io.ReadAll(sent.Body); err != nil {
			return nil, err
		}
	}
	received := sent.Clone(ctx)
	received.Body, received.GetBody = io.NopCloser(bytes.NewReader(body)), nil
	received.Host, received.RequestURI = sent.URL.Host, sent.URL.RequestURI()
	received.URL.Scheme, received.URL.Host = "", ""
	return received, nil
}
