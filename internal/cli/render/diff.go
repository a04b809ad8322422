package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/redact"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// Diff lists what the server adds to an object (+), removes from it (-) and
// changes (~), a field to a line. It returns nothing if there is no difference.
func Diff(e *load.Entry, stored map[string]any, dropped []kubevet.Drop) []byte {
	d := differ{entry: e, guard: e.Guard(), gates: map[*manifest.Node]string{}}
	for _, drop := range dropped {
		if place := e.Find(manifest.Query{Path: drop.Field}); place.Exact {
			d.gates[place.Value] = drop.Gate.String()
		}
	}
	d.compare("", e.Content, stored)
	if d.lines.Len() == 0 {
		return nil
	}
	return fmt.Appendf(nil, "%s\n%s", report.Printable(fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Redacted(d.guard).Subject())), &d.lines)
}

type differ struct {
	entry *load.Entry
	guard *redact.Guard
	gates map[*manifest.Node]string // of the values that were dropped
	lines bytes.Buffer
}

func (d *differ) compare(path string, sent, stored any) {
	sentMap, sentIsMap := sent.(map[string]any)
	storedMap, storedIsMap := stored.(map[string]any)
	sentList, sentIsList := sent.([]any)
	storedList, storedIsList := stored.([]any)
	gate := ""
	if len(d.gates) > 0 && sent != nil {
		gate = d.gates[d.entry.Find(manifest.Query{Path: path}).Value]
	}
	switch {
	case gate != "" && stored == nil:
		d.line("-", path, d.show(sent)+"  # dropped: feature gate "+gate+" is off")
	case gate != "":
		d.line("~", path, d.show(sent)+" -> "+d.show(stored)+"  # feature gate "+gate+" is off")
	case (sentIsMap || sent == nil) && (storedIsMap || stored == nil):
		names := slices.AppendSeq(slices.Collect(maps.Keys(sentMap)), maps.Keys(storedMap))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			d.compare(join(path, name), sentMap[name], storedMap[name])
		}
	case sentIsList && storedIsList && len(sentList) == len(storedList):
		for i := range sentList {
			d.compare(fmt.Sprintf("%s[%d]", path, i), sentList[i], storedList[i])
		}
	case sent == nil:
		if stored != "" && (stored != int64(0) || !strings.HasPrefix(path, "status.")) {
			d.line("+", path, d.show(stored))
		}
	case stored == nil:
		// A zero is not stored, and reads back as zero.
		if sent != "" && sent != false && sent != int64(0) && (!sentIsList || len(sentList) > 0) {
			d.line("-", path, d.show(sent))
		}
	case sentIsList || sentIsMap || storedIsList || storedIsMap || fmt.Sprint(sent) != fmt.Sprint(stored):
		d.line("~", path, d.show(sent)+" -> "+d.show(stored))
	}
}

func join(path, name string) string {
	if strings.ContainsAny(name, "./[ ") {
		return path + "[" + name + "]"
	}
	return strings.TrimPrefix(path+"."+name, ".")
}

func (d *differ) line(sign, path, change string) {
	d.lines.WriteString(report.Printable(sign+" "+d.guard.Path(path)+": "+change) + "\n")
}

// show spells a value on one line.
func (d *differ) show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it holds only JSON's types
	return d.guard.Value(strings.TrimSpace(text.String()))
}
