// Package apiservice is the strategy of APIService, around kube-aggregator's rules.
package apiservice

import (
	"context"

	"k8s.io/kube-aggregator/pkg/apis/apiregistration"
	v1 "k8s.io/kube-aggregator/pkg/apis/apiregistration/v1"
	"k8s.io/kube-aggregator/pkg/apis/apiregistration/v1/helper"
	library "k8s.io/kube-aggregator/pkg/apis/apiregistration/validation"

	"github.com/kubevet/kubevet/crd/internal/adopt"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

// Strategy is the strategy of APIService.
var Strategy = &strategy.Strategy[v1.APIService]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       func(_ defaults.Env, service *v1.APIService) { v1.SetObjectDefaults_APIService(service) },
	Status: &strategy.Status[v1.APIService]{
		Copy:         func(to, from *v1.APIService) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        statusRules,
	},
	PrepareCreate: markLocalAvailable,
	Rules:         rules,
}

var ruleIDs = []adopt.Rule{
	{Within: "^metadata.name", ID: "apiService.name"},
	{Within: "^metadata.generateName", ID: "apiService.name"},
	{Within: "Priority", ID: "apiService.priority"},
	{Within: "^spec.group", ID: "apiService.groupVersion"},
	{Within: "^spec.version", ID: "apiService.groupVersion"},
	{Within: "^spec.service", ID: "apiService.service"},
	{Within: "^spec", ID: "apiService.tls"},
	{Within: "^status", ID: "apiService.condition"},
}

// markLocalAvailable: an API that kube-apiserver serves itself is up from the start.
func markLocalAvailable(c Cursor, service *v1.APIService) {
	if service.Spec.Service == nil {
		available := helper.NewLocalAvailableAPIServiceCondition()
		available.LastTransitionTime = c.Request().Env().Now()
		service.Status.Conditions = []v1.APIServiceCondition{available}
	}
}

func rules(c Cursor, service *v1.APIService) {
	adopt.Errors(c, library.ValidateAPIService(context.Background(), internal(c, service)), ruleIDs)
}

func statusRules(c Cursor, service *v1.APIService) {
	obj := internal(c, service)
	adopt.Errors(c, library.ValidateAPIServiceStatusUpdate(context.Background(), obj, obj), ruleIDs)
}

func internal(c Cursor, service *v1.APIService) *apiregistration.APIService {
	var out apiregistration.APIService
	if err := v1.Convert_v1_APIService_To_apiregistration_APIService(service, &out, nil); err != nil {
		c.Invalid("apiService.unreadable", Omitted, "%v", err)
	}
	return &out
}
