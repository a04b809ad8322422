package report

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/cli/redact"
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

// plainLine is an input of one line, with no Secret in it.
type plainLine string

func (plainLine) Guard() *redact.Guard    { return nil }
func (l plainLine) SourceLine(int) string { return string(l) }

func hostileResult() *Result {
	return &Result{File: "c:" + hostile, Line: 1, Kind: "Pod", Name: hostile, Template: hostile, Status: Refused, Input: plainLine(hostile), Findings: []Finding{
		{Severity: Error, Line: 3, Column: 9, Field: hostile, Message: hostile, Rule: "format.name"},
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
	result := &Result{File: "a.yaml", Status: Refused, Input: plainLine("  名前: value"), Findings: []Finding{
		{Severity: Error, Line: 7, Column: 7, Message: "wrong", Rule: "r"},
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
}

func TestExcerptIsAWindowOnAnyColumn(t *testing.T) {
	var line []rune
	for i := range 3000 {
		line = append(line, 'Ā'+rune(i%250))
	}
	var e excerpts
	for _, column := range []int{3000, 1, 2, 60, 61, 62, 63, 120, 121, 122, 123, 1500, 2950} {
		want := slices.Clone(line[max(column-1-excerptWidth, 0):min(column+excerptWidth, len(line))])
		if column-1 > excerptWidth {
			want[0] = '…'
		}
		if column+excerptWidth <= len(line) {
			want[len(want)-1] = '…'
		}
		if shown, indent := e.around(string(line), 1, column); shown != string(want) || indent != min(column-1, excerptWidth) {
			t.Errorf("column %d: got %q with the marker at %d, want %q", column, shown, indent, string(want))
		}
	}
}

func TestSARIFFingerprintsFollowAFinding(t *testing.T) {
	hashes := func(shift int) (all []string) {
		result := &Result{File: "a.yaml", Kind: "Pod", Name: "web", Status: Refused}
		for i, field := range []string{"spec.a", "spec.a", "spec.b"} {
			result.Findings = append(result.Findings, Finding{Severity: Error, Line: shift + i, Field: field, Rule: "r"})
		}
		return regexp.MustCompile(`"primaryLocationLineHash":"[0-9a-f]{16}:\d+"`).FindAllString(written(t, "sarif", Options{}, result), -1)
	}
	before, after := hashes(1), hashes(20)
	if len(slices.Compact(slices.Sorted(slices.Values(before)))) != 3 || !slices.Equal(before, after) {
		t.Errorf("got %q, and after the lines moved %q", before, after)
	}
}

func TestGitHubMessagesCarryTheirPlace(t *testing.T) {
	for file, want := range map[string]string{
		"a,b.yaml":   "::error file=a%2Cb.yaml,line=3,col=9,title=r::a,b.yaml:3:9: wrong\n",
		"stdin":      "::error title=r::stdin:3:9: wrong\n",
		"/dev/fd/63": "::error title=r::/dev/fd/63:3:9: wrong\n",
	} {
		result := &Result{File: file, Status: Refused, Findings: []Finding{{Severity: Error, Line: 3, Column: 9, Message: "wrong", Rule: "r"}}}
		if got := written(t, "github", Options{}, result); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
