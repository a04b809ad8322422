package bridge

import (
	"context"

	"k8s.io/apiserver/pkg/authorization/authorizer"
)

// OrAllow returns an authorizer, or for nil one that allows everything.
func OrAllow(given authorizer.UnconditionalAuthorizer) authorizer.UnconditionalAuthorizer {
	if given != nil {
		return given
	}
	return authorizer.AuthorizerFunc(func(context.Context, authorizer.Attributes) (authorizer.Decision, string, error) {
		return authorizer.DecisionAllow, "", nil
	})
}
