package policy_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/policy"
	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/featuregates"
)

var newest = must(kubevet.New(config(featuregates.Newest)))

// among returns policies in the short form, and the built-in objects around them.
func among(release featuregates.Release, policies string) kubevet.Option {
	return kubevet.Among(append(parse[testCase]("policies: "+policies).stored(release), surroundings()[:4]...)...)
}

func refusal(t *testing.T, err error) *kubevet.Error {
	t.Helper()
	refused, ok := errors.AsType[*kubevet.Error](err)
	if !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	return refused
}

func TestRefusalNamesItsCauses(t *testing.T) {
	_, err := newest.Create(object("deployment"), among(featuregates.Newest, `[
		{paramKind: {apiVersion: v1, kind: ConfigMap}, bindings: [{paramRef: {selector: {}, parameterNotFoundAction: Deny}}],
		 validations: [{expression: "object.spec.replicas <= int(params.data.most)", message: too many}]},
		{validations: [{expression: "object.metadata.labels.team != ''"}]}]`))
	refused := refusal(t, err)
	want := []admission.Reference{
		{Kind: "ValidatingAdmissionPolicy", Name: "p00"}, {Kind: "ValidatingAdmissionPolicyBinding", Name: "p00-b0"}, {Kind: "ConfigMap", Namespace: "team", Name: "low"},
		{Kind: "ValidatingAdmissionPolicy", Name: "p01"}, {Kind: "ValidatingAdmissionPolicyBinding", Name: "p01-b0"},
	}
	if diff := cmp.Diff(want, refused.Sources); diff != "" || refused.Plugin != "ValidatingAdmissionPolicy" {
		t.Errorf("plugin %s, sources:\n%s", refused.Plugin, diff)
	}
	var causes []string
	for _, cause := range refused.Errors {
		causes = append(causes, cause.Origin+" "+cause.Field)
	}
	if diff := cmp.Diff([]string{"admissionPolicy.validation spec.replicas", "admissionPolicy.evaluation metadata.labels.team"}, causes); diff != "" {
		t.Error(diff)
	}
	if !apierrors.IsInvalid(err) || !strings.HasSuffix(err.Error(), `ConfigMap "team/low": too many`) {
		t.Errorf("got %v", err)
	}
}

func TestFieldToChange(t *testing.T) {
	for expression, want := range map[string]string{
		"object.spec.replicas > 5": "spec.replicas",
		"has(object.metadata.labels) && object.metadata.labels['app'] == ''": "metadata.labels[app]",
		"object.?metadata.?labels[?'a.b/c'].hasValue()":                      "metadata.labels[a.b/c]",
		"object.kind == 'Pod' || object.spec.replicas > 5":                   "spec.replicas",
		"variables.pod.containers.all(c, c.image == '')":                     "spec.template.spec.containers",
		"variables.count > 5": "spec.template.spec.containers",
		"has(variables.pod.hostname) || has(object.spec.template.spec.volumes)": "spec.template.spec",
		"object.spec.replicas > 5 || object.metadata.name == ''":                "",
		"request.name == ''": "",
	} {
		_, err := newest.Create(object("deployment"), among(featuregates.Newest, fmt.Sprintf(`[{validations: [{expression: %q}],
			variables: [{name: pod, expression: object.spec.template.spec}, {name: count, expression: size(variables.pod.containers)}]}]`, expression)))
		if cause := refusal(t, err).Errors[0]; cause.Field != want || cause.Origin != "admissionPolicy.validation" {
			t.Errorf("%s: got %s at %q, want %q", expression, cause.Origin, cause.Field, want)
		}
	}
}

func TestAudit(t *testing.T) {
	const failure = `{"message":"%s","policy":"p00","binding":"p00-b0","expressionIndex":%d,"validationActions":["Audit"]}`
	first, second := fmt.Sprintf(failure, "a", 1), fmt.Sprintf(failure, "b", 2)
	for release, failures := range map[featuregates.Release]string{featuregates.V1_36: first, featuregates.V1_37: first + "," + second} {
		result, err := must(kubevet.New(config(release))).Create(object("pod"), among(release, `[
			{validations: [{expression: "true"}, {expression: "false", message: a}, {expression: "false", message: b}], bindings: [{validationActions: [Audit]}]},
			{paramKind: {apiVersion: v1, kind: ConfigMap}, bindings: [{paramRef: {selector: {}, parameterNotFoundAction: Deny}}], auditAnnotations: [
			 {key: most, valueExpression: string(params.data.most)}, {key: same, valueExpression: "'x'"}, {key: none, valueExpression: "null"}]}]`))
		want := map[string]string{"validation.policy.admission.k8s.io/validation_failure": "[" + failures + "]", "p01/most": "9, 1", "p01/same": "x"}
		if diff := cmp.Diff(want, result.Audit); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", release, err, diff)
		}
	}
}

const addLabel = `[{mutations: [{apply: "Object{metadata: Object.metadata{labels: {'seen': 'yes'}}}"}]}]`

func TestMutatingPoliciesFollowTheGate(t *testing.T) {
	for release := featuregates.V1_31; release <= featuregates.Newest; release++ {
		for _, turnedOn := range []bool{false, true} {
			c := config(release)
			if c.FeatureGates = nil; turnedOn {
				c.FeatureGates = map[string]bool{"MutatingAdmissionPolicy": true}
			}
			var want []admission.Mutation
			if turnedOn && release > featuregates.V1_31 || release >= featuregates.V1_36 {
				source := admission.Reference{Kind: "MutatingAdmissionPolicy", Name: "p00"}
				want = []admission.Mutation{{Plugin: "MutatingAdmissionPolicy", Field: "metadata.labels.seen", Source: source}}
			}
			if result, err := must(kubevet.New(c)).Create(object("pod"), among(release, addLabel)); err != nil || !slices.Equal(result.Mutations, want) {
				t.Errorf("%s, turned on: %t: got %v, %v", release, turnedOn, result.Mutations, err)
			}
		}
	}
}

func TestStrictCostFollowsTheGate(t *testing.T) {
	// One plugin serves both clusters, and compiles for each.
	plugins := admission.Plugins{policy.Validating(nil)}
	stored := among(featuregates.V1_31, `[{validations: [{expression: "['a', 'b', 'c'].all(verb, authorizer.requestResource.check(verb).allowed())"}]}]`)
	for _, strict := range []bool{false, true} {
		cluster := must(kubevet.New(kubevet.Config{Release: "1.31", FeatureGates: map[string]bool{"StrictCostEnforcementForVAP": strict}, Admission: plugins}))
		if _, err := cluster.Create(object("pod"), stored); (err != nil) != strict {
			t.Errorf("strict: %t: got %v", strict, err)
		}
	}
}

func TestAuthorizerAndUnknownUser(t *testing.T) {
	onlyGet := authorizer.AuthorizerFunc(func(_ context.Context, a authorizer.Attributes) (authorizer.Decision, string, error) {
		if a.GetVerb() == "get" && a.GetResource() == "pods" && a.GetUser().GetName() == "kubevet" {
			return authorizer.DecisionAllow, "", nil
		}
		return authorizer.DecisionNoOpinion, "", nil
	})
	_, err := must(kubevet.New(kubevet.Config{Admission: admission.Plugins{policy.Validating(onlyGet)}})).Create(object("pod"), among(featuregates.Newest, `[{validations: [
		{expression: "authorizer.requestResource.check('get').allowed() && request.userInfo.groups == ['system:authenticated']"},
		{expression: "authorizer.requestResource.check('delete').allowed()", message: no delete}]}]`))
	if errs := refusal(t, err).Errors; len(errs) != 1 || !strings.HasSuffix(errs[0].Detail, "no delete") {
		t.Errorf("got %v", errs)
	}
}

func TestPoliciesThatNoServerWouldStore(t *testing.T) {
	doubling := "[1]" + strings.Repeat(".map(a, {a: a})", 30) + ".size() > 0"
	for policies, want := range map[string]string{
		`[{validations: [{expression: "` + doubling + `"}]}]`:                                                            "work of compiling",
		`[{validations: [{expression: "true"}], paramKind: {apiVersion: v1, kind: Secret}, bindings: [{paramRef: {}}]}]`: "either a name or a selector",
		`[{validations: [{expression: "true"}], matchConstraints: {objectSelector: {matchLabels: {"a b": c}}}}]`:         `"a b"`,
	} {
		if _, err := newest.Create(object("pod"), among(featuregates.Newest, policies)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPatchesThatBreakTheLibrary(t *testing.T) {
	for operations, want := range map[string]string{
		"JSONPatch{op: 'add', path: '/a', value: [null]}, JSONPatch{op: 'test', path: '/a', value: [1]}": "does not fit",
		"JSONPatch{op: 'remove', path: '/kind'}":                                                         "an apiVersion and a kind",
	} {
		_, err := newest.Create(object("secret"), among(featuregates.Newest, `[{mutations: [{patch: "[`+operations+`]"}]}]`))
		if !apierrors.IsInternalError(err) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"p00"`) || strings.Contains(err.Error(), "dGV4dA") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangeTakesEffectAtOnce(t *testing.T) {
	ctx, stored := context.Background(), parse[testCase](`policies: [{validations: [{expression: "false"}]}]`).stored(featuregates.Newest)
	client := must(fake.NewClientset(config(featuregates.Newest), stored...))
	create := func() error {
		_, err := client.CoreV1().ConfigMaps("default").Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "web"}}, metav1.CreateOptions{DryRun: []string{"All"}})
		return err
	}
	policies := client.AdmissionregistrationV1().ValidatingAdmissionPolicies()
	for _, expression := range []string{"true", "false", "true", "1 > 2"} {
		p := must(policies.Get(ctx, "p00", metav1.GetOptions{}))
		p.Spec.Validations = []v1.Validation{{Expression: expression}}
		must(policies.Update(ctx, p, metav1.UpdateOptions{}))
		if err := create(); (err == nil) != (expression == "true") {
			t.Errorf("%s: got %v", expression, err)
		}
	}
	if err := errors.Join(client.AdmissionregistrationV1().ValidatingAdmissionPolicyBindings().Delete(ctx, "p00-b0", metav1.DeleteOptions{}), create()); err != nil {
		t.Errorf("without the binding: %v", err)
	}
}

func TestEqualPoliciesCompileOnce(t *testing.T) {
	const text = `[{variables: [{name: a, expression: %q}], validations: [{expression: "variables.a != ''"}]}]`
	distinct := 0
	allocations := func(step int) float64 {
		return testing.AllocsPerRun(3, func() {
			distinct += step
			must(newest.Create(object("pod"), among(featuregates.Newest, fmt.Sprintf(text, fmt.Sprintf("'%d'", distinct)))))
		})
	}
	if equal, different := allocations(0), allocations(1); equal*2 > different {
		t.Errorf("a copy of a known policy takes %.0f allocations, and a new one %.0f", equal, different)
	}
}

func TestConcurrentRequestsKeepTheirOwnPolicies(t *testing.T) {
	cluster := must(kubevet.New(config(featuregates.V1_36)))
	var requests sync.WaitGroup
	for most := range 6 {
		stored := among(featuregates.V1_36, fmt.Sprintf(`[{validations: [{expression: "object.spec.replicas <= %d"}]}, %s]`, most, strings.Trim(addLabel, "[]")))
		requests.Go(func() {
			for range 10 {
				if _, err := cluster.Create(object("deployment"), stored); (err == nil) != (most >= 3) {
					t.Errorf("at most %d: got %v", most, err)
				}
			}
		})
	}
	requests.Wait()
}
