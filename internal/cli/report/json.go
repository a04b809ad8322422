package report

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

// jsonReport writes one object: the results, one to a line, and the summary.
type jsonReport struct{ jsonList }

func newJSON(out printer) *jsonReport {
	out.printf("{\n  \"results\": [")
	return &jsonReport{jsonList{printer: out}}
}

func (j *jsonReport) add(r *Result) { j.item(r) }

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
	var text strings.Builder
	_ = WriteJSON(&text, value) // only strings, numbers and collections of them come here
	return strings.TrimSpace(text.String())
}

// WriteJSON writes a value as one line of JSON that is safe to show on a terminal.
func WriteJSON(out io.Writer, value any) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(out, PrintableJSON(data.Bytes()))
	return err
}
