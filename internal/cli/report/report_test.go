package report

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"strings"
	"testing"
)

const hostile = "a b#%<x>&\"]]>\x1b[2J\n\u009b\xff"

func written(t *testing.T, format string, options Options, results ...*Result) string {
	t.Helper()
	var out strings.Builder
	r, err := New(&out, format, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		r.Add(result)
	}
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func hostileResult() *Result {
	return &Result{File: "c:" + hostile, Line: 1, Kind: "Pod", Name: hostile, Template: hostile, Status: Refused, Findings: []Finding{
		{Severity: Error, Line: 3, Column: 9, Field: hostile, Message: hostile, Rule: "format.name", Source: hostile},
	}}
}

func TestNoFormatPassesControlCharacters(t *testing.T) {
	skipped := &Result{File: hostile, Kind: hostile, Status: Skipped, Reason: "no CRD"}
	for _, format := range Formats {
		for _, verbose := range []bool{false, true} {
			out := written(t, format, Options{Source: true, Verbose: verbose}, hostileResult(), skipped)
			if line := strings.ReplaceAll(out, "\n", ""); line != Printable(line) {
				t.Errorf("%s has unprintable characters: %q", format, out)
			}
		}
	}
}

func TestSARIFHasWhatCodeScanningRequires(t *testing.T) {
	type text struct{ Text string }
	var log struct {
		Schema  string `json:"$schema"`
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct {
					Name  string
					Rules []struct {
						ID                                      string
						ShortDescription, FullDescription, Help text
					}
				}
			}
			Results []struct {
				RuleID, Level       string
				Message             text
				PartialFingerprints map[string]string
				Locations           []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn, EndLine, EndColumn int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(written(t, "sarif", Options{}, hostileResult())), &log); err != nil {
		t.Fatal(err)
	}
	driver, result := log.Runs[0].Tool.Driver, log.Runs[0].Results[0]
	rule, place := driver.Rules[0], result.Locations[0].PhysicalLocation
	if log.Schema == "" || log.Version != "2.1.0" || driver.Name != "kubevet" {
		t.Errorf("the log is %+v", log)
	}
	if rule.ID != result.RuleID || rule.ShortDescription.Text == "" || rule.FullDescription.Text == "" || rule.Help.Text == "" {
		t.Errorf("the rule is %+v", rule)
	}
	if result.Level != "error" || result.Message.Text == "" || len(result.PartialFingerprints) == 0 || place.Region.StartLine != 3 || place.Region.EndColumn <= 9 {
		t.Errorf("the result is %+v", result)
	}
	if uri, err := url.Parse(place.ArtifactLocation.URI); err != nil || strings.TrimPrefix(uri.Path, "./") != "c:"+hostile {
		t.Errorf("the URI %q does not lead back to the file: %v", place.ArtifactLocation.URI, err)
	}
}

func TestJUnitCountsItsCases(t *testing.T) {
	refused := hostileResult()
	out := written(t, "junit", Options{}, refused, &Result{File: refused.File, Status: Unreadable}, &Result{File: "b", Kind: "Pod", Status: Accepted})
	var report struct {
		Suites []junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(out), &report); err != nil || len(report.Suites) != 2 {
		t.Fatalf("%v in %s", err, out)
	}
	if s := report.Suites[0]; s.Tests != 2 || s.Failures != 1 || s.Errors != 1 || s.Cases[0].Name != "Pod "+Printable(hostile) {
		t.Errorf("the first suite is %+v", s)
	}
}

func TestMarkerStandsUnderItsColumn(t *testing.T) {
	result := &Result{File: "a.yaml", Status: Refused, Findings: []Finding{
		{Severity: Error, Line: 7, Column: 7, Message: "wrong", Rule: "r", Source: "  名前: value"},
	}}
	want := "a.yaml:7:7: error: wrong [r]\n" +
		"    7 |   名前: value\n" +
		"      |         ^\n"
	if got := written(t, "text", Options{Source: true}, result); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := written(t, "text", Options{Source: true, Color: true}, result); !strings.Contains(got, "\x1b[1;31m^\x1b[0m") {
		t.Errorf("the marker has no colour: %q", got)
	}
	shown, indent := excerpt(strings.Repeat("a", 500)+"X"+strings.Repeat("b", 500), 501)
	if runes := []rune(shown); len(runes) > 2*excerptWidth+1 || runes[indent] != 'X' {
		t.Errorf("a long line is shown as %q with the marker at %d", shown, indent)
	}
}
