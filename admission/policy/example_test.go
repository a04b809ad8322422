package policy_test

import (
	"fmt"
	"log"

	v1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/policy"
)

func ExampleMutating() {
	named := metav1.ObjectMeta{Name: "owner"}
	owner := &v1.MutatingAdmissionPolicy{ObjectMeta: named, Spec: v1.MutatingAdmissionPolicySpec{
		MatchConstraints: &v1.MatchResources{ResourceRules: []v1.NamedRuleWithOperations{{RuleWithOperations: v1.RuleWithOperations{
			Operations: []v1.OperationType{v1.Create},
			Rule:       v1.Rule{APIGroups: []string{""}, APIVersions: []string{"v1"}, Resources: []string{"configmaps"}},
		}}}},
		ReinvocationPolicy: v1.NeverReinvocationPolicy,
		Mutations: []v1.Mutation{{PatchType: v1.PatchTypeApplyConfiguration, ApplyConfiguration: &v1.ApplyConfiguration{
			Expression: `Object{metadata: Object.metadata{labels: {"owner": request.namespace}}}`,
		}}},
	}}
	binding := &v1.MutatingAdmissionPolicyBinding{ObjectMeta: named, Spec: v1.MutatingAdmissionPolicyBindingSpec{PolicyName: "owner"}}
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "settings"}}

	cluster, err := kubevet.New(kubevet.Config{Admission: admission.Plugins{policy.Mutating(nil), policy.Validating(nil)}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := cluster.Create(settings, kubevet.Among(owner, binding))
	if err != nil {
		log.Fatal(err)
	}
	for _, mutation := range result.Mutations {
		fmt.Println(mutation.Source, "set", mutation.Field)
	}
	// Output: MutatingAdmissionPolicy "owner" set metadata.labels
}
