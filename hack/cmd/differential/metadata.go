package main

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/internal/generate"
)

// metadataEdits are what kinds treat in different ways, each in its own corner.
var metadataEdits = []cases.Edits{
	{"metadata.generateName": "Web_"},
	{"metadata.generateName": "a/b"},
	{"metadata.finalizers": []any{"cleanup"}},
	{"metadata.finalizers": []any{"a b"}, "metadata.labels[a b]": "c", "metadata.annotations[a b]": "c"},
	{"metadata.generation": int64(7), "metadata.labels.new": "a", "metadata.annotations.new": "a", "metadata.finalizers": []any{"example.com/new"}},
	{"metadata.generation": int64(-1), "metadata.deletionGracePeriodSeconds": int64(5)},
}

// metadataSeries tries every one of metadataEdits in every kind of write, and then updates under an odd name.
// Some kinds look at the metadata only if the rest is valid, which that of broken is not.
func metadataSeries(obj, broken, old object, parts []generate.Part) [][]write {
	var creates, updates, renamed []write
	oddName := cases.Edits{"metadata.name": "Odd_Name"}
	odd := edited(old, oddName)
	for _, edits := range metadataEdits {
		creates = append(creates, write{obj: edited(obj, edits)}, write{obj: edited(broken, edits)})
		for _, part := range parts {
			updates = append(updates, write{obj: edited(old, edits), old: old, subresource: string(part)})
		}
	}
	for _, part := range parts {
		renamed = append(renamed, write{obj: odd, old: odd, subresource: string(part)})
	}
	return [][]write{append(creates, write{obj: edited(obj, oddName)}), updates, renamed}
}

func edited(obj object, edits cases.Edits) object {
	obj = runtime.DeepCopyJSON(obj)
	return must(obj, cases.Apply(obj, edits))
}
