package kubevet_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/cases"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// reachedElsewhere holds the rule ids that no recorded case can produce, and the file whose test does.
var reachedElsewhere = map[string]string{
	// These need other flags than the recorded servers have.
	"container.privileged":      "strategy/core/pod_test.go",
	"service.familyUnavailable": "cluster_test.go",
	// A Cluster answers these before a strategy does.
	"metadata.clusterScoped": "ruleids_test.go",
	"pod.noResize":           "ruleids_test.go",
	"request.subresource":    "strategy/strategy_test.go",
}

func TestRulesOfStrategiesAlone(t *testing.T) {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "worker", Namespace: "default"}}
	resize := validation.Request{Gates: must(featuregates.New(featuregates.V1_31, nil)), Subresource: "resize"}
	for want, errs := range map[string]field.ErrorList{
		"metadata.clusterScoped": core.Node.Validate(validation.Request{}, node, nil),
		"pod.noResize":           core.Pod.Update(resize, &corev1.Pod{}, &corev1.Pod{}).Errors,
	} {
		if len(errs) != 1 || errs[0].Origin != want {
			t.Errorf("got %v, want %s", errs, want)
		}
	}
}

// Every rule id in validation/ and strategy/ comes out of some test's input.
func TestEveryRuleIsReached(t *testing.T) {
	t.Parallel()
	declared, produced := declaredRules(t), producedRules()
	if len(declared) < 300 {
		t.Fatalf("found only %d rule ids in the source", len(declared))
	}
	for _, id := range slices.Sorted(maps.Keys(declared)) {
		if !produced[id] && reachedElsewhere[id] == "" {
			t.Errorf("%s: no case in testdata/cases produces %s", declared[id], id)
		}
	}
	for id, file := range reachedElsewhere {
		if !strings.Contains(string(must(os.ReadFile(file))), id) {
			t.Errorf("%s does not test %s", file, id)
		}
		if declared[id] == "" || produced[id] {
			t.Errorf("%s needs no entry in reachedElsewhere", id)
		}
	}
}

// producedRules sends each case to one cluster for each different answer that it has.
func producedRules() map[string]bool {
	produced, clusters := map[string]bool{}, map[cases.Cluster]*kubevet.Cluster{}
	for _, topic := range must(cases.Topics("testdata")) {
		recordings := must(cases.LoadRecordings("testdata", topic))
		for _, c := range must(cases.Load("testdata", topic)) {
			sent := map[*cases.Outcome]bool{}
			for _, to := range c.Clusters {
				if recordings[c.Name] == nil || sent[recordings[c.Name].Of(to)] {
					continue
				}
				sent[recordings[c.Name].Of(to)] = true
				request := c.Request(to)
				if clusters[to] == nil {
					config := reviewer.Config
					config.Release, config.FeatureGates = request.Release, must(featuregates.Parse(request.FeatureGates))
					config.RuntimeConfig = must(types.ParseRuntimeConfig(request.RuntimeConfig))
					clusters[to] = must(kubevet.New(config))
				}
				noteRules(produced, clusters[to], request)
			}
		}
	}
	return produced
}

func noteRules(produced map[string]bool, cluster *kubevet.Cluster, request cases.Request) {
	var result kubevet.Result
	var err error
	if obj := (&unstructured.Unstructured{Object: request.Object}); request.OldObject == nil {
		result, err = cluster.Create(obj, kubevet.TypedResult())
	} else {
		result, err = cluster.Update(obj, &unstructured.Unstructured{Object: request.OldObject}, kubevet.TypedResult(), kubevet.Subresource(request.Subresource))
	}
	for _, warning := range result.Warnings {
		produced[warning.Rule] = true
	}
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		for _, cause := range refusal.Errors {
			produced[cause.Origin] = true
		}
	}
}

// declaredRules returns where each id stands: each constant string that is given
// to a parameter named rule, or to a field of that name.
func declaredRules(t *testing.T) map[string]string {
	positions, nodes := token.NewFileSet(), []ast.Node{}
	for _, root := range []string{"validation", "strategy"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
				nodes = slices.AppendSeq(nodes, ast.Preorder(must(parser.ParseFile(positions, path, nil, parser.SkipObjectResolution))))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}

	ruleParameter, constants := map[string]int{}, map[string][]ast.Expr{}
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.FuncDecl:
			var names []*ast.Ident
			for _, parameter := range node.Type.Params.List {
				names = append(names, parameter.Names...)
			}
			if i := slices.IndexFunc(names, func(name *ast.Ident) bool { return name.Name == "rule" }); i >= 0 {
				ruleParameter[node.Name.Name] = i
			}
		case *ast.ValueSpec:
			for i, value := range node.Values {
				constants[node.Names[i].Name] = append(constants[node.Names[i].Name], value)
			}
		}
	}

	declared := map[string]string{}
	note := func(id ast.Expr) {
		for _, value := range append(constants[lastName(id)], id) {
			if literal, ok := value.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				declared[must(strconv.Unquote(literal.Value))] = positions.Position(literal.Pos()).String()
			}
		}
	}
	for _, node := range nodes {
		switch node := node.(type) {
		case *ast.CallExpr:
			if i, ok := ruleParameter[lastName(node.Fun)]; ok && i < len(node.Args) {
				note(node.Args[i])
			}
		case *ast.KeyValueExpr:
			if strings.EqualFold(lastName(node.Key), "rule") {
				note(node.Value)
			}
		}
	}
	return declared
}

func lastName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return expr.Name
	case *ast.SelectorExpr:
		return expr.Sel.Name
	}
	return ""
}
