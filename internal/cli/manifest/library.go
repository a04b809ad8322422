package manifest

import (
	"reflect"
	"regexp"
	"sync"

	"sigs.k8s.io/yaml"
)

// maxLibrarySize bounds what the library is given, since it cannot be stopped half way.
const maxLibrarySize = 1 << 20

// libraryTurn lets one document at a time into the library, which can take
// several hundred times the size of the text in memory.
var libraryTurn sync.Mutex

// mayHaveAlias matches an anchor with an alias after it. The library would
// expand those without a bound on their size.
var mayHaveAlias = regexp.MustCompile(`(?s)[^\w>&]&[\w-].*\*[\w-]`)

// askLibrary lets kubectl's own library overrule the parser, which found a
// problem and perhaps a tree as well. The library knows no positions, so the
// parser's result is kept wherever the two agree.
func (d *Document) askLibrary(root *Node, problem *Problem) (*Node, *Problem) {
	if len(d.Text) > maxLibrarySize || mayHaveAlias.MatchString(d.Text) {
		if problem.Rule != RuleIgnoredText {
			root = nil
		}
		return root, problem
	}
	libraryTurn.Lock()
	defer libraryTurn.Unlock()
	data, err := yaml.YAMLToJSON([]byte(d.Text))
	if err != nil {
		return nil, problem
	}
	theirs, overLimit := parser{text: string(data), isJSON: true}.parse()
	switch {
	case overLimit != nil:
		overLimit.Position = d.Start
		return nil, overLimit
	case root == nil || !reflect.DeepEqual(root.DecodeWith(nil), theirs.DecodeWith(nil)):
		theirs.moveTo(d.Start)
		return theirs, nil
	case problem.Rule == RuleIgnoredText:
		return root, problem
	}
	return root, nil
}

func (n *Node) moveTo(at Position) {
	n.Position = at
	for i := range n.Children {
		n.Children[i].moveTo(at)
	}
}
