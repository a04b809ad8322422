package review

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"

	kjson "sigs.k8s.io/json"
)

// Run answers each line of in with a line on out. Blank lines are no requests.
// It fails only if reading or writing does.
func (r *Reviewer) Run(in io.Reader, out io.Writer) error {
	lines, buffer := bufio.NewReaderSize(in, 1<<16), bufio.NewWriterSize(out, 1<<16)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	for {
		line, readErr := lines.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 {
			if err := encoder.Encode(r.answerLine(line)); err != nil {
				return err
			}
		}
		// A caller may wait for this answer before it asks again.
		if ahead, _ := lines.Peek(lines.Buffered()); bytes.IndexByte(bytes.TrimLeft(ahead, " \t\r\n"), '\n') < 0 {
			if err := buffer.Flush(); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

// Fault starts the message of the answer to a request that made kubevet panic.
const Fault = "kubevet failed on this request, which is a bug to report: "

func (r *Reviewer) answerLine(line []byte) (answer Answer) {
	defer func() { // a fault on one line must not cost the others their answers
		if fault := recover(); fault != nil {
			answer = Answer{Code: http.StatusInternalServerError, Message: fmt.Sprint(Fault, fault)}
		}
	}()
	var req Request
	if err := kjson.UnmarshalCaseSensitivePreserveInts(line, &req); err != nil {
		return refused(notRequest(err))
	}
	if req.PatchType == "" {
		keepFractions(req.Object)
	} else {
		req.line = line
	}
	return r.Answer(&req)
}

// notRequest says why a line cannot be read, without the names of Go's types.
func notRequest(err error) error {
	switch wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case !ok:
		return fmt.Errorf("the line is not a request in JSON: %w", err)
	case wrong.Field == "":
		return fmt.Errorf("the line is a JSON %s, and a request is an object", wrong.Value)
	case wrong.Type.Kind() == reflect.String:
		return fmt.Errorf("the request's %q has to be a string, not a JSON %s", wrong.Field, wrong.Value)
	default:
		return fmt.Errorf("the request's %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
}
