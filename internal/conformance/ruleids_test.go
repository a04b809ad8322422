package conformance_test

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// Every rule id in validation/ and strategy/ has to come out of an input here.
func TestEveryRuleFires(t *testing.T) {
	t.Parallel()
	declared, fired := declaredRules(t), rulesFiredByCases()
	if len(declared) < 300 {
		t.Fatalf("found only %d rule ids in the source", len(declared))
	}
	for id, errs := range furtherInputs() {
		if fired[id] {
			t.Errorf("a recorded case fires %s, so it needs no further input", id)
		}
		fired[id] = slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Origin == id })
	}
	for _, id := range slices.Sorted(maps.Keys(declared)) {
		if !fired[id] {
			t.Errorf("%s: nothing fires %s; add a case to testdata/cases", declared[id], id)
		}
	}
}

// furtherInputs tries the rules that no recorded case can fire, and returns the
// errors of each try by the id that it is meant to fire.
func furtherInputs() map[string]field.ErrorList {
	meta := metav1.ObjectMeta{Name: "web", Namespace: "default"}
	privileged := &corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{
		Containers: []corev1.Container{{SecurityContext: &corev1.SecurityContext{Privileged: new(true)}}},
	}}
	ipv6 := &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{
		Ports: []corev1.ServicePort{{Port: 80}}, IPFamilies: []corev1.IPFamily{corev1.IPv6Protocol},
	}}
	admin := &resourcev1.ResourceClaim{ObjectMeta: meta, Spec: resourcev1.ResourceClaimSpec{Devices: resourcev1.DeviceClaim{
		Requests: []resourcev1.DeviceRequest{{Exactly: &resourcev1.ExactDeviceRequest{AdminAccess: new(true)}}},
	}}}
	resize := validation.Request{Gates: must(featuregates.New(featuregates.V1_31, nil)), Subresource: "resize"}
	return map[string]field.ErrorList{
		// These need other flags than the recorded servers have.
		"container.privileged":      errorsOf(must(kubevet.New(kubevet.Config{DenyPrivileged: true})).Create(privileged)),
		"service.familyUnavailable": errorsOf(must(kubevet.New(kubevet.Config{ServiceRanges: []string{"10.96.0.0/16"}})).Create(ipv6)),
		// This one needs admission, whose recorded answers are kept apart.
		"resourceClaim.adminAccess": errorsOf(must(kubevet.New(kubevet.Config{Admission: plugins.Default()})).Create(admin)),
		// A Cluster answers these before a strategy does.
		"metadata.clusterScoped": core.Node.Validate(validation.Request{}, &corev1.Node{ObjectMeta: meta}, nil),
		"pod.noResize":           core.Pod.Update(resize, &corev1.Pod{}, &corev1.Pod{}).Errors,
		"request.subresource":    core.Pod.Create(validation.Request{Subresource: "status"}, &corev1.Pod{}).Errors,
	}
}

func errorsOf(_ kubevet.Result, err error) field.ErrorList {
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		return refusal.Errors
	}
	return nil
}

// rulesFiredByCases sends each case to one cluster for each different answer that it has.
func rulesFiredByCases() map[string]bool {
	fired, clusters := map[string]bool{}, map[cases.Cluster]*kubevet.Cluster{}
	for _, topic := range must(cases.Topics(testdata)) {
		recordings := must(cases.LoadRecordings(testdata, topic))
		for _, c := range must(cases.Load(testdata, topic)) {
			sent := map[*cases.Outcome]bool{}
			for _, to := range c.Clusters {
				if recordings[c.Name] == nil || sent[recordings[c.Name].Of(to)] {
					continue
				}
				sent[recordings[c.Name].Of(to)] = true
				request := c.Request(to)
				if clusters[to] == nil {
					config := conformance.Config()
					config.Release, config.FeatureGates = request.Release, must(featuregates.Parse(request.FeatureGates))
					config.RuntimeConfig = must(types.ParseRuntimeConfig(request.RuntimeConfig))
					clusters[to] = must(kubevet.New(config))
				}
				noteRules(fired, clusters[to], request)
			}
		}
	}
	return fired
}

func noteRules(fired map[string]bool, cluster *kubevet.Cluster, request cases.Request) {
	var result kubevet.Result
	var err error
	if obj := (&unstructured.Unstructured{Object: request.Object}); request.OldObject == nil {
		result, err = cluster.Create(obj, kubevet.TypedResult())
	} else {
		result, err = cluster.Update(obj, &unstructured.Unstructured{Object: request.OldObject}, kubevet.TypedResult(), kubevet.Subresource(request.Subresource))
	}
	for _, warning := range result.Warnings {
		fired[warning.Rule] = true
	}
	for _, cause := range errorsOf(result, err) {
		fired[cause.Origin] = true
	}
}

// declaredRules returns where each id stands: each constant string that is given
// to a parameter named rule, or to a field of that name.
func declaredRules(t *testing.T) map[string]string {
	positions, nodes := token.NewFileSet(), []ast.Node{}
	for _, root := range []string{"../../validation", "../../strategy"} {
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
