package definition

import (
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	library "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/sets"
	celconfig "k8s.io/apiserver/pkg/apis/cel"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/celenv"
	. "github.com/kubevet/kubevet/validation"
)

// rulesFitRelease compiles the rules of an otherwise valid definition again for
// an older release. The library takes no version, and allows the newest
// release's functions. Old is nil on create.
func rulesFitRelease(c Cursor, obj, old *apiextensions.CustomResourceDefinition) {
	if c.Since(featuregates.Newest) || c.ErrorCount() > 0 {
		return
	}
	stored := sets.New[string]()
	if old != nil {
		library.HasSchemaWith(&old.Spec, func(top *apiextensions.JSONSchemaProps) bool {
			return library.SchemaHas(top, func(schema *apiextensions.JSONSchemaProps) bool {
				for _, rule := range schema.XValidations {
					stored.Insert(rule.Rule, rule.MessageExpression)
				}
				return false
			})
		})
	}
	check := func(c Cursor, validation *apiextensions.CustomResourceValidation) {
		if validation == nil {
			return
		}
		if schema, err := structural.NewStructural(validation.OpenAPIV3Schema); err == nil && schema != nil {
			compileRules(c.Field("openAPIV3Schema"), schema, true, stored)
		}
	}
	check(c.Field("spec").Field("validation"), obj.Spec.Validation)
	for i := range obj.Spec.Versions {
		check(c.Field("spec").Field("versions").Index(i).Field("schema"), obj.Spec.Versions[i].Schema)
	}
}

func compileRules(c Cursor, schema *structural.Structural, top bool, stored sets.Set[string]) {
	if len(schema.XValidations) > 0 {
		gates := c.Request().Gates
		compileOwnRules(c, schema, top, celenv.For(gates, false), func(text string) bool { return !stored.Has(text) })
		if len(stored) > 0 {
			compileOwnRules(c, schema, top, celenv.For(gates, true), stored.Has)
		}
	}
	for name, property := range schema.Properties {
		compileRules(c.Field("properties").Key(name), &property, false, stored)
	}
	if schema.Items != nil {
		compileRules(c.Field("items"), schema.Items, false, stored)
	}
	if values := schema.AdditionalProperties; values != nil && values.Structural != nil {
		compileRules(c.Field("additionalProperties"), values.Structural, false, stored)
	}
}

// compileOwnRules reports those of the chosen expressions that do not compile in a dialect.
func compileOwnRules(c Cursor, schema *structural.Structural, top bool, dialect celenv.Dialect, chosen func(string) bool) {
	self := model.SchemaDeclType(schema, top || schema.XEmbeddedResource)
	// An error of the whole schema does not depend on the dialect, so the library has reported it.
	results, _ := cel.Compile(schema, self, celconfig.PerCallLimit, dialect.Base(), cel.NewExpressionsEnvLoader())
	for i, result := range results {
		c, rule := c.Field("x-kubernetes-validations").Index(i), &schema.XValidations[i]
		const message = "needs CEL that is newer than %s accepts: %s"
		if release := c.Request().Gates.Release(); result.Error != nil && chosen(rule.Rule) {
			c.Field("rule").Invalid("crd.ruleTooNew", rule.Rule, message, release, result.Error.Detail)
		} else if result.MessageExpressionError != nil && chosen(rule.MessageExpression) {
			c.Field("messageExpression").Invalid("crd.ruleTooNew", rule.MessageExpression, message, release, result.MessageExpressionError.Detail)
		}
	}
}
