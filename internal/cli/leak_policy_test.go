package cli_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// policyOnSecret returns a policy and its binding, which refuse the object "web" with a message. Their params are the Secret "db".
func policyOnSecret(message, action string) []string {
	const header = "{apiVersion: admissionregistration.k8s.io/v1, metadata: {name: p}, kind: ValidatingAdmissionPolicy"
	return []string{
		header + `, spec: {paramKind: {apiVersion: v1, kind: Secret}, validations: [{expression: "object.metadata.name != 'web'", messageExpression: "` + message + `"}],
 matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps, secrets]}]}}}`,
		header + "Binding, spec: {policyName: p, validationActions: [" + action + "], paramRef: {name: db, parameterNotFoundAction: Allow}}}",
	}
}

func reviewAmong(t *testing.T, admission bool, object string, stored ...string) string {
	t.Helper()
	request, err := yaml.YAMLToJSON(fmt.Appendf(nil, "{admission: %t, object: %s, stored: [%s]}", admission, object, strings.Join(stored, ", ")))
	if err != nil {
		t.Fatal(err)
	}
	var answer map[string]any
	if err := json.Unmarshal([]byte(run(string(request), true, "review")), &answer); err != nil {
		t.Fatal(err)
	}
	delete(answer, "object")
	return fmt.Sprint(answer)
}

func secretNamed(name, rest string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: " + name + ", namespace: default}, " + rest + "}"
}

const webConfigMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: web, namespace: default}}"

func TestAPolicyShowsNoSecretsValue(t *testing.T) {
	for _, data := range []string{"data: {k: " + encodedMarker + "}", "stringData: {k: " + marker + "}", "stringData: {k: zq7X}"} {
		for _, message := range []string{"'token ' + V", "'token' + V + 'x'", "'token' + V.lowerAscii()", "'token' + V.substring(0, size(V) > 9 ? 9 : size(V))"} {
			for _, action := range []string{"Deny", "Warn"} {
				for value, object := range map[string]string{"params.data.k": webConfigMap, "object.data.k": secretNamed("web", data)} {
					params := secretNamed("db", "data: {}")
					if object == webConfigMap {
						params = secretNamed("db", data)
					}
					stored := append(policyOnSecret(strings.ReplaceAll(message, "V", value), action), params)
					for _, output := range []string{
						reviewAmong(t, true, object, stored...),
						run("---\n"+strings.Join(append(stored, object), "\n---\n"), true, "check", "-"),
					} {
						if leaked.MatchString(output) || !strings.Contains(output, "(hidden)") || object == webConfigMap && !strings.Contains(output, "token") {
							t.Errorf("%s of %s with %s gives %s", message, value, data, output)
						}
					}
				}
			}
		}
	}
}

func TestAStoredSecretLeavesOtherMessagesAlone(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: app, image: app, resources: {limits: {cpu: 2}}}]}}"
	stored := []string{
		"{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}",
		"{apiVersion: v1, kind: LimitRange, metadata: {name: small}, spec: {limits: [{type: Container, max: {cpu: 1}}]}}",
	}
	want := reviewAmong(t, true, pod, stored...)
	for _, more := range [][]string{
		{secretNamed("db", "stringData: {a: small, b: '1', c: LimitRange}")},
		append(policyOnSecret("'no'", "Deny"), secretNamed("db", "stringData: {a: "+marker+", b: mit}")),
		append(policyOnSecret("'no'", "Deny"), `{apiVersion: v1, kind: Secret, metadata: {name: db, annotations: {kubectl.kubernetes.io/last-applied-configuration:
 '{"kind": "Secret", "metadata": {"name": "containers"}, "data": {"k": "`+encodedMarker+`"}}'}}}`),
	} {
		if got := reviewAmong(t, true, pod, append(more, stored...)...); got != want || !strings.Contains(got, "default/small") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestReviewRefusesWhatItCannotUseOfStored(t *testing.T) {
	if got := reviewAmong(t, false, webConfigMap, secretNamed("db", "data: {}")); !strings.Contains(got, "code:400") || !strings.Contains(got, `needs "admission": true`) {
		t.Errorf("without admission: got %s", got)
	}
	if got := reviewAmong(t, true, webConfigMap, append(policyOnSecret("'no'", "Deny"), secretNamed("db", "data: "+marker))...); !strings.Contains(got, "allowed:false") || leaked.MatchString(got) {
		t.Errorf("with a malformed Secret: got %s", got)
	}
}
