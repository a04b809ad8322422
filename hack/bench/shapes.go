package main

import (
	"fmt"
	"os/exec"
	"strings"
)

// A shape is a sort of file that would be quadratic for a careless checker.
type shape struct {
	name   string
	small  int
	status int
	text   func(n int) string
	old    func(n int) string // if not nil, the file for --old
	flags  []string
	// onTerminal makes check show the source of each finding.
	onTerminal bool
}

// repeated returns n copies of a text, each with its number in place of "#".
func repeated(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return all.String()
}

// around makes the files that have n copies of an item between a head and a tail.
func around(head, item, tail string) func(int) string {
	return func(n int) string { return head + repeated(n, item) + tail }
}

const (
	configMap     = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n"
	jsonConfigMap = `{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a#"}}`
	badList       = `{"apiVersion":"v1","kind":"List","items":[{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"Z"}}`
	badListItem   = `,{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"A#"}}`
	podTemplate   = "apiVersion: v1\nkind: PodTemplate\nmetadata: {name: a}\ntemplate:\n spec:\n  containers:\n  - name: a\n    image: a\n    env:\n"
	// widgetCRD and widget end where the schema and the value of spec begin.
	widgetCRD = "---\napiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: widgets#.example.com}\nspec:\n" +
		" group: example.com\n scope: Cluster\n names: {kind: Widget#, plural: widgets#}\n versions:\n - name: v1\n   served: true\n   storage: true\n" +
		"   schema:\n    openAPIV3Schema:\n     type: object\n     properties:\n      spec:\n       "
	widget = "---\napiVersion: example.com/v1\nkind: Widget0\nmetadata: {name: a}\nspec:\n"
)

var shapes = []shape{
	{name: "items replaced under `--old`", small: 2000, text: around(podTemplate, "    - name: NEW#\n", ""), old: around(podTemplate, "    - name: OLD#\n", "")},
	{name: "findings in one object", small: 900, status: 1, text: around(podTemplate, "    - name: =#\n", "")},
	{name: "findings for seven releases", small: 900, status: 1, text: around(podTemplate, "    - name: =#\n", ""),
		flags: []string{"--kubernetes-version", "1.31,1.32,1.33,1.34,1.35,1.36,1.37"}},
	{name: "schema errors", small: 5000, status: 1, text: around(repeated(1, widgetCRD)+"{type: array, items: {type: string}}\n"+widget, "- #\n", "")},
	{name: "misspelt fields among as many", small: 1000, status: 1, text: func(n int) string {
		return repeated(1, widgetCRD) + "type: object\n       properties:\n" + repeated(n, "        field#: {type: string}\n") + widget + repeated(n, " feild#: a\n")
	}},
	{name: "misspelt kinds among as many CRDs", small: 400, text: around("", widgetCRD+"type: string\n---\n{apiVersion: example.com/v1, kind: Wdiget#}\n", "")},
	{name: "keys of one mapping", small: 5000, text: around(configMap, " k#: v\n", "")},
	{name: "repeats of a key", small: 100, text: around(configMap, " k: v#\n", "")},
	{name: "anchors, aliases and merges", small: 2000, text: around(podTemplate, "    - &a# {name: A#, value: &v# v}\n    - {<<: *a#, name: B#, value: *v#}\n", "")},
	{name: "words of a plain scalar", small: 10000, text: around(configMap+" k: a", " word#", "\n")},
	{name: "words of a quoted scalar", small: 9000, text: around(configMap+` k: "`, `word#\n`, "\"\n")},
	{name: "lines of a block scalar", small: 9000, text: around(configMap+" k: |\n", "  line#\n", "")},
	{name: "keys before a syntax error", small: 5000, status: 1, text: around(configMap, " k#: v\n", " k: [\n")},
	{name: "JSON documents on one line", small: 2000, text: around("", jsonConfigMap, "\n")},
	{name: "invalid items of a one-line List", small: 2000, status: 1, text: around(badList, badListItem, "]}\n")},
	{name: "of those on a terminal", small: 2000, status: 1, text: around(badList, badListItem, "]}\n"), onTerminal: true},
}

// checkingShape returns a probe of check on a file of n items.
func (t *tools) checkingShape(s shape, n int) probe {
	command := append([]string{t.kubevet, "check", t.write(fmt.Sprint("shape-", n, ".yaml"), s.text(n))}, s.flags...)
	if s.old != nil {
		command = append(command, "--old", t.write(fmt.Sprint("old-", n, ".yaml"), s.old(n)))
	}
	if s.onTerminal { // util-linux's script
		command = []string{must(exec.LookPath("script")), "--quiet", "--return", "--command", "'" + strings.Join(command, "' '") + "'", "/dev/null"}
	}
	return t.running(s.status, nil, command...)
}
