package manifest

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// converter turns the library's nodes into this package's.
type converter struct {
	doc      *Document
	anchors  map[*yaml.Node]*anchored
	total    extent
	aliased  int // the part of total.values that aliases stand for
	lastLine int32
	failure  *Problem

	// For hasBareTag: whether to look at all, and the line last looked at.
	hasTags    bool
	line       []rune
	lineNumber int32
}

// extent measures a value with its aliases expanded.
type extent struct{ values, bytes, depth int }

type anchored struct {
	node Node
	extent
}

func (c *converter) fail(failure *Problem) {
	if c.failure == nil {
		c.failure = failure
	}
}

func (c *converter) convert(from *yaml.Node, depth int) Node {
	node := Node{Position: Position{c.doc.Start.Line + int32(from.Line) - 1, int32(from.Column)}}
	c.lastLine = max(c.lastLine, node.Line)
	if depth > MaxDepth+1 {
		c.fail(tooDeep(node.Position))
	}
	if c.failure != nil {
		return node
	}
	if from.Kind == yaml.AliasNode {
		return c.alias(from, node.Position, depth)
	}
	before := c.total
	c.total = extent{before.values + 1, before.bytes + len(from.Value), depth}
	switch from.Kind {
	case yaml.MappingNode:
		node.Kind, node.Children = Mapping, c.entries(from.Content, depth+1)
	case yaml.SequenceNode:
		node.Kind, node.Children = Sequence, make([]Node, len(from.Content))
		for i, item := range from.Content {
			node.Children[i] = c.convert(item, depth+1)
		}
	default:
		c.scalar(from, &node)
	}
	if from.Anchor != "" {
		c.anchors[from] = &anchored{node, extent{c.total.values - before.values, c.total.bytes - before.bytes, c.total.depth - depth}}
	}
	c.total.depth = max(c.total.depth, before.depth)
	return node
}

func (c *converter) alias(from *yaml.Node, at Position, depth int) Node {
	target := c.anchors[from.Alias]
	if target == nil {
		c.fail(problemf(at, RuleSyntax, "the alias *%s stands inside its own anchor", from.Value))
		return Node{}
	}
	c.aliased += target.values
	c.total = extent{c.total.values + 1 + target.values, c.total.bytes + target.bytes, max(c.total.depth, depth+target.depth)}
	switch {
	case c.total.depth > MaxDepth+1:
		c.fail(tooDeep(at))
	case c.aliased > MaxAliasValues || c.total.bytes > MaxDocumentSize:
		c.fail(problemf(at, RuleLimit, "the aliases expand past the limit of %d values or %d MiB", MaxAliasValues, MaxDocumentSize>>20))
	case c.total.values > 1000 && c.aliased*100 > (c.total.values+1)*99:
		c.fail(problemf(at, RuleLimit, "the aliases expand to over 99%% of the document, which is kubectl's limit"))
	}
	node := target.node
	node.Position = at
	return node
}

// entries converts a mapping's keys and values, with what "<<" merges in at
// the place of the "<<".
func (c *converter) entries(content []*yaml.Node, depth int) []Node {
	entries := make([]Node, 0, len(content))
	for pair := range slices.Chunk(content, 2) {
		key, value := c.convert(pair[0], depth), c.convert(pair[1], depth)
		if c.failure != nil {
			break
		}
		if pair[0].Tag != "!!merge" || pair[0].Value != "<<" {
			if !key.IsScalar() {
				c.fail(problemf(key.Position, RuleSyntax, "a list or mapping cannot be a key; if this is text, put it in quotes"))
			}
			entries = append(entries, key, value)
			continue
		}
		sources := []Node{value}
		if pair[1].Kind == yaml.SequenceNode {
			sources = value.Children
		}
		for _, source := range slices.Backward(sources) { // the first one wins
			if source.Kind != Mapping {
				c.fail(problemf(source.Position, RuleSyntax, "<< merges a mapping, or a list of mappings"))
			}
			for key, value := range source.Entries() {
				entries = append(entries, *key, *value)
				entries[len(entries)-2].merged = true
			}
		}
	}
	return entries
}
