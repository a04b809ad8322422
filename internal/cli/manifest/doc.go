// Package manifest reads YAML and JSON as kubectl does, and remembers where
// each value stands.
//
// A [Splitter] cuts a stream into documents without parsing them, so that
// workers can call [Document.Parse] in parallel. Parsing gives a tree of
// [Node]; [Node.Decode] turns it into the values that kubectl would send, and
// a [Locator] finds the place in it that one of the server's field paths means.
//
// Everyday YAML goes through a small parser of this package, which declines
// whatever it is not sure of. The rest (anchors, tags, syntax errors) goes
// through go.yaml.in/yaml. Tests hold both equal to sigs.k8s.io/yaml, which is
// what kubectl reads with.
package manifest
