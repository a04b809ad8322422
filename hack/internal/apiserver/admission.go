package apiserver

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// bulkyMetrics make up most of /metrics, which AskAdmission reads often.
const bulkyMetrics = "apiserver_request_duration_seconds,apiserver_request_sli_duration_seconds,apiserver_request_slo_duration_seconds," +
	"apiserver_request_body_size_bytes,apiserver_response_sizes,apiserver_watch_events_sizes,apiserver_watch_list_duration_seconds," +
	"etcd_request_duration_seconds,field_validation_request_duration_seconds,workqueue_queue_duration_seconds,workqueue_work_duration_seconds," +
	"apiserver_validating_admission_policy_check_duration_seconds,apiserver_mutating_admission_policy_check_duration_seconds"

// AskAdmission answers requests as dry runs among the objects of [Server.Hold], and names the plugins that refuse.
// An old object is either a held one, or has a name of its own and a kind that no plugin caches.
func (s *Server) AskAdmission(requests []Request) ([]Answer, error) {
	// The requests that store an old object go last, or an update of a namespace would see their pods.
	var first, last []int
	for i, r := range requests {
		t, served, err := s.locate(r)
		switch {
		case err != nil:
			return nil, err
		case !served:
			return nil, fmt.Errorf("request %d is about a kind that is not served", i+1)
		case r.OldObject == nil || s.holding(t):
			first = append(first, i)
		default:
			last = append(last, i)
		}
	}
	answers := make([]Answer, len(requests))
	counted, err := s.countRefusals(func() error {
		for _, indexes := range [][]int{first, last} {
			_, err := inParallel(indexes, maxInFlight, func(i int) (_ any, err error) {
				answers[i], err = s.ask(requests[i])
				return nil, err
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return answers, s.namePlugins(requests, answers, counted)
}

// namePlugins fills in each refusal's plugin. Only the server's counters tell it, and only for a request
// that is sent alone. So a refusal is first put down to the plugin of earlier ones like it, and that stands if
// the sums are the counters'. If not, the new sorts of refusal are sent again alone, and then all of them.
func (s *Server) namePlugins(requests []Request, answers []Answer, counted map[string]int) error {
	sums := func() map[string]int {
		sums := map[string]int{}
		for _, a := range answers {
			sums[a.Plugin]++
		}
		delete(sums, "")
		return sums
	}
	for _, again := range []func(a Answer, known bool) bool{
		func(Answer, bool) bool { return false },
		func(a Answer, known bool) bool { return !known && (a.Errors == nil || a.Errors[0].Field == "") },
		func(_ Answer, known bool) bool { return !known },
		func(Answer, bool) bool { return true },
	} {
		for i, a := range answers {
			if _, known := s.plugins[a.Shape()]; !a.Allowed && again(a, known) {
				alone, err := s.askAlone(requests[i])
				if err != nil {
					return err
				}
				if answers[i], a = alone, alone; !a.Allowed {
					s.plugins[a.Shape()] = a.Plugin
				}
			}
			answers[i].Plugin = s.plugins[a.Shape()]
		}
		if maps.Equal(sums(), counted) {
			break
		}
	}
	for i := range answers {
		if a := &answers[i]; a.Plugin != "" && a.Errors != nil {
			a.Message, a.Errors = a.Errors[0].Field+" "+a.Errors[0].Detail, nil
		}
	}
	return nil
}

// askAlone answers a request, with the plugin whose counter it moves. The server's own writes may meet a
// policy or a missing namespace in the meantime, so those plugins' counters have to move three times running.
func (s *Server) askAlone(r Request) (a Answer, err error) {
	var suspects []string
	for try := 1; try <= 20; try++ {
		counted, err := s.countRefusals(func() (err error) { a, err = s.ask(r); return err })
		if err != nil {
			return a, err
		}
		if try == 1 {
			suspects = slices.Collect(maps.Keys(counted))
		}
		suspects = slices.DeleteFunc(suspects, func(plugin string) bool { return counted[plugin] == 0 })
		a.Plugin = strings.Join(suspects, "")
		if len(suspects) <= 1 && (try >= 3 || a.Plugin != "NamespaceLifecycle" && !strings.HasSuffix(a.Plugin, "Policy")) {
			return a, nil
		}
	}
	return a, fmt.Errorf("the server's counters name several plugins for one request: %q", suspects)
}

var particulars = regexp.MustCompile(`^\S+ ("[^"]*" )?is forbidden: |"[^"]*"|'[^']*'|\[[^\] ]*\]|\S*\d\S*`)

// Shape returns a refusal's code and first words, without names and numbers.
func (a Answer) Shape() string {
	text := a.Message
	if a.Errors != nil {
		text = particulars.ReplaceAllString(a.Errors[0].Field, "") + " " + a.Errors[0].Detail
	}
	return fmt.Sprintf("%d %.36s", a.Code, particulars.ReplaceAllString(text, ""))
}

var refusalCounter = regexp.MustCompile(`^{name="(\w+)",[^}]*rejected="true"[^}]*} (\d+)`)

// countRefusals returns how often each plugin refused during some work.
func (s *Server) countRefusals(work func() error) (map[string]int, error) {
	if err := work(); err != nil {
		return nil, err
	}
	metrics, err := s.Get("/metrics")
	if err != nil {
		return nil, err
	}
	before, counted := s.refusals, map[string]int{}
	s.refusals = map[string]int{}
	for line := range bytes.Lines(metrics) {
		if labels, ok := bytes.CutPrefix(line, []byte("apiserver_admission_controller_admission_duration_seconds_count")); ok {
			if match := refusalCounter.FindSubmatch(labels); match != nil {
				n, _ := strconv.Atoi(string(match[2])) // they are digits
				s.refusals[string(match[1])] += n
			}
		}
	}
	for plugin, n := range s.refusals {
		if n > before[plugin] {
			counted[plugin] = n - before[plugin]
		}
	}
	return counted, nil
}
