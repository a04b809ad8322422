package check

import (
	"cmp"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/controllers"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// A creation is the answer to something that a controller makes of an input, directly or through other controllers.
type creation struct {
	Answer
	object runtime.Object
	// count is how many there are at once, and countField is the input's field that sets that.
	count      int64
	countField string
	// fieldOfInput returns the input's path that one of the object comes from.
	fieldOfInput func(string) string
}

// creations yields what the controllers make of a stored object. Nothing is made of what is refused.
func (c *Checker) creations(cluster *kubevet.Cluster, e *load.Entry, stored runtime.Object) iter.Seq[*creation] {
	env := defaults.Env{Gates: cluster.Gates()}
	var walk func(owner *creation, stored runtime.Object, yield func(*creation) bool) bool
	walk = func(owner *creation, stored runtime.Object, yield func(*creation) bool) bool {
		for _, child := range controllers.Children(env, stored) {
			made := &creation{
				object: child.Object, count: owner.count * child.Count, countField: owner.countField,
				fieldOfInput: func(path string) string { return owner.fieldOfInput(child.FieldOfOwner(path)) },
			}
			if made.countField == "" && child.CountField != "" {
				made.countField = owner.fieldOfInput(child.CountField)
			}
			if set, ok := child.Object.(*appsv1.ReplicaSet); ok && !c.judgesAnyKind() {
				made.Object, set.UID = set, placeholderUID // the rules that it would meet have passed its Deployment
			} else {
				made.Answer = answerOf(cluster.Create(child.Object, append(c.call(cluster, e), controllerUser(child.Account))...))
			}
			if !yield(made) || made.Object != nil && !walk(made, made.Object, yield) {
				return false
			}
		}
		return true
	}
	return func(yield func(*creation) bool) {
		walk(&creation{count: 1, fieldOfInput: func(path string) string { return path }}, stored, yield)
	}
}

// judgesAnyKind reports whether the cluster has a quota, a policy or a webhook.
func (c *Checker) judgesAnyKind() bool {
	for kind := range c.others.governing {
		if kind == quotaKind || kind.Group == admissionregistrationv1.GroupName {
			return true
		}
	}
	return false
}

var controllerGroups = []string{"system:serviceaccounts", "system:serviceaccounts:kube-system", "system:authenticated"}

func controllerUser(account string) kubevet.Option {
	return kubevet.User(authenticationv1.UserInfo{Username: "system:serviceaccount:kube-system:" + account, Groups: controllerGroups})
}

// plural returns what messages call the objects.
func (m *creation) plural() string {
	switch m.object.(type) {
	case *corev1.Pod:
		return "pods"
	case *corev1.PersistentVolumeClaim:
		return "claims"
	}
	return reflect.TypeOf(m.object).Elem().Name() + "s"
}

// admit completes an answer with where its causes are, and with what becomes of an accepted object.
func (c *Checker) admit(a *Answer, cluster *kubevet.Cluster, e *load.Entry) {
	if c.Admission == nil {
		return
	}
	c.cite(a, cluster, e)
	if a.Object == nil || len(a.errors) > 0 {
		return
	}
	var reported validation.Seen[string]
	for made := range c.creations(cluster, e, a.Object) {
		c.cite(&made.Answer, cluster, e)
		for _, warning := range made.Warnings {
			// The others repeat those of the template.
			if warning.Field = made.fieldOfInput(warning.Field); strings.HasPrefix(warning.Rule, "admissionPolicy.") && !a.warnsOf(warning.Message) {
				a.Warnings = append(a.Warnings, warning)
			}
		}
		for _, err := range made.errors {
			own := err.Field
			if err.Field = made.fieldOfInput(own); strings.HasSuffix(err.Field, "Name") && !strings.HasSuffix(err.Field, own) || err.Field == "metadata.name" {
				err.Detail = fmt.Sprintf("the controller puts it into the %s of its %s, where this holds: %s", own, made.plural(), err.Detail)
			}
			// One name in the input may spoil several fields of several objects.
			cause := err.Field
			if made.plugin != "" {
				cause += err.Detail
			}
			if reported.Add(cause) {
				a.addCreationError(err, e, made)
			}
		}
	}
	if len(a.errors) == 0 {
		a.errors = c.overQuota[position{e.File, e.Line, e.Name, cluster.Gates().Release()}]
	}
}

func (a *Answer) warnsOf(message string) bool {
	return slices.ContainsFunc(a.Warnings, func(w kubevet.Warning) bool { return w.Message == message })
}

func (a *Answer) addCreationError(err *field.Error, e *load.Entry, made *creation) {
	if made.plugin == "PodSecurity" { // which has warned the workload of the same
		a.Warnings = slices.DeleteFunc(a.Warnings, func(w kubevet.Warning) bool { return w.Rule == "podSecurity.warn" })
	}
	if made.count > 0 {
		a.endWith(err, fmt.Sprintf("%s; the %s is stored, but its %s are not", made.endings[err], e.Kind, made.plural()))
		a.errors = append(a.errors, err)
		return
	}
	a.Warnings = append(a.Warnings, kubevet.Warning{Field: err.Field, Rule: err.Origin,
		Message: fmt.Sprintf("%s%s; as written the %s makes no %s, and once it does they will be refused", cmp.Or(err.Detail, err.Type.String()), made.endings[err], e.Kind, made.plural())})
}
