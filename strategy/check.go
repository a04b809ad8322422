package strategy

import "github.com/kubevet/kubevet/validation"

// Check is [Strategy.Validate], with any warnings that the rules give on their way.
func (s *Strategy[T]) Check(req validation.Request, obj, old *T) validation.Report {
	p, steps, ok := s.begin(req, old)
	if ok {
		s.validate(p.Cursor(), &steps, obj, old)
	}
	return p.End()
}
