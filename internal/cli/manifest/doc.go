// Package manifest reads YAML and JSON as kubectl does, and remembers where
// each value stands.
//
// A [Splitter] cuts a stream into documents without parsing them, so that
// workers can call [Document.Parse] in parallel. Parsing gives a tree of
// [Node]. [Node.Decode] turns it into the values that kubectl would send, and
// a [Locator] finds the place in it that one of the server's field paths means.
//
// There are two ways through. The parser in this package is the fast one, and
// the source of every position and message. Where it stops, at a mistake or at
// syntax that hardly anyone writes, kubectl's own library, sigs.k8s.io/yaml,
// decides whether the document is valid. Tests hold the two equal.
package manifest
