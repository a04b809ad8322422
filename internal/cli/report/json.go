package report

import (
	"bytes"
	"encoding/json"
)

// jsonReport writes one object: the results, one to a line, and the summary.
type jsonReport struct {
	jsonList
	verbose bool
}

func newJSON(out printer, options Options) *jsonReport {
	out.printf("{\n  \"results\": [")
	return &jsonReport{jsonList{printer: out}, options.Verbose}
}

func (j *jsonReport) add(r *Result) {
	if j.verbose || r.Status != Accepted || len(r.Findings) > 0 {
		j.item(r)
	}
}

func (j *jsonReport) end(s *Summary) {
	j.printf("\n  ],\n  \"summary\": %s\n}\n", toJSON(s))
}

// jsonList writes the items of an array as they come.
type jsonList struct {
	printer
	separator string
}

func (l *jsonList) item(value any) {
	l.printf("%s\n    %s", l.separator, toJSON(value))
	l.separator = ","
}

func toJSON(value any) string {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only strings, numbers and collections of them come here
	return PrintableJSON(bytes.TrimSpace(data.Bytes()))
}
