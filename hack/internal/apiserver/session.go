package apiserver

import "context"

// A Session answers requests for any release and settings, with one server at
// a time. Each change of Config starts another, so keep like requests
// together. The zero Session is ready for use.
type Session struct {
	newest string
	config Config
	server *Server
}

// Ask answers a request. One that names no release goes to the newest that is
// installed. ctx bounds the life of a server that the call starts.
func (s *Session) Ask(ctx context.Context, r Request) (Answer, error) {
	if s.newest == "" {
		releases, err := Installed()
		if err != nil {
			return Answer{}, err
		}
		s.newest = releases[len(releases)-1]
	}
	if r.Release == "" {
		r.Release = s.newest
	}
	if s.server == nil || s.config != r.Config {
		if err := s.Close(); err != nil {
			return Answer{}, err
		}
		server, err := Start(ctx, r.Config)
		if err != nil {
			return Answer{}, err
		}
		s.server, s.config = server, r.Config
	}
	return s.server.Ask(r)
}

// Close stops the current server, if there is one.
func (s *Session) Close() error {
	if s.server == nil {
		return nil
	}
	server := s.server
	s.server = nil
	return server.Close()
}
