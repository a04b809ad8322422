package review

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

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
		if lines.Buffered() == 0 {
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

func (r *Reviewer) answerLine(line []byte) Answer {
	var req Request
	if err := kjson.UnmarshalCaseSensitivePreserveInts(line, &req); err != nil {
		return refused(fmt.Errorf("the line is not a request in JSON: %w", err))
	}
	if req.PatchType == "" {
		keepFractions(req.Object)
	} else {
		req.line = line
	}
	return r.Answer(&req)
}
