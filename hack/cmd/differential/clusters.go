package main

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const namespacesPerCluster = 5

// cluster returns the objects of a new cluster. Its namespaces have new names, since plugins
// remember for a while what they have looked up in one.
func (s *clusterSource) cluster() (stored []object) {
	s.namespaces = nil
	for range namespacesPerCluster {
		s.words["<ns>"] = s.name("shop")
		s.namespaces = append(s.namespaces, s.words["<ns>"])
		objects := s.objects("inNamespace")
		if s.chance(4) {
			metadata(objects[0])["deletionTimestamp"], objects[0]["status"] = "2024-01-02T00:00:00Z", object{"phase": "Terminating"}
		}
		stored = append(stored, objects...)
	}
	for _, obj := range stored {
		if obj["kind"] == "ResourceQuota" && s.chance(97) {
			s.addUsage(obj)
		}
	}
	return slices.Concat(stored, s.objects("clusterWide"), s.validatingPolicies(), s.mutatingPolicies())
}

// addUsage gives a quota the status that its controller would.
func (s *clusterSource) addUsage(quota object) {
	hard, used := at(quota, []any{"spec", "hard"}).(object), object{}
	for _, name := range slices.Sorted(maps.Keys(hard)) {
		limit := resource.MustParse(hard[name].(string))
		if s.chance(99) {
			quarters := []int64{0, 0, 0, 0, 2, 2, 2, 4, 6}[s.Intn(9)]
			used[name] = resource.NewMilliQuantity(limit.MilliValue()*quarters/4, limit.Format).String()
		}
	}
	quota["status"] = object{"hard": hard, "used": used}
}

// validatingPolicies has a reason only in a policy that is alone, since the server may report any that denies.
func (s *clusterSource) validatingPolicies() (stored []object) {
	specs := s.some("validating", 5)
	for _, spec := range specs {
		if len(specs) == 1 {
			spec["validations"].([]any)[0].(object)["reason"] = s.fill("$reason")
		}
		pair := s.bound("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", spec)
		pair[1]["spec"].(object)["validationActions"] = s.fill("$actions")
		stored = append(stored, pair[:1+one(s.chance(95))]...)
	}
	return stored
}

func (s *clusterSource) mutatingPolicies() (stored []object) {
	const kind = "MutatingAdmissionPolicy"
	i := slices.IndexFunc(s.kinds, func(served schema.GroupVersionKind) bool { return served.Kind == kind })
	if i < 0 {
		return nil
	}
	for _, spec := range s.some("mutating", 4) {
		if spec["reinvocationPolicy"] == nil {
			spec["reinvocationPolicy"] = []string{"Never", "IfNeeded"}[s.Intn(2)]
		}
		stored = append(stored, s.bound(s.kinds[i].GroupVersion().String(), kind, spec)...)
	}
	return stored
}

// some returns up to most of a template's items.
func (s *clusterSource) some(name string, most int) []object {
	s.words["<ns>"] = s.namespaces[0] // where a binding looks for params, if it says
	items := s.objects(name)
	s.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:s.Intn(most+1)]
}

// bound turns an item of policies.yaml into a policy and its binding.
func (s *clusterSource) bound(apiVersion, kind string, item object) []object {
	spec, binding, name := s.object("policy"), s.object("binding"), item["name"]
	maps.Copy(spec, item)
	if own, ok := item["binding"].(object); ok {
		binding = own
	}
	binding["policyName"] = name
	constraints := spec["matchConstraints"].(object)
	excluded, _ := constraints["excludeResourceRules"].([]any)
	constraints["excludeResourceRules"] = append(excluded, s.fill("$ownWrites").([]any)...)
	delete(spec, "name")
	delete(spec, "binding")
	return []object{
		{"apiVersion": apiVersion, "kind": kind, "metadata": object{"name": name}, "spec": spec},
		{"apiVersion": apiVersion, "kind": kind + "Binding", "metadata": object{"name": name}, "spec": binding},
	}
}

func (s *clusterSource) name(prefix string) string {
	s.names++
	return fmt.Sprint(prefix, "-", s.names)
}
