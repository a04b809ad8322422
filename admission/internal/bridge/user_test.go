package bridge

import (
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
)

func TestAUserHasTheGroupsThatAServerAdds(t *testing.T) {
	for _, c := range []struct{ name, groups, want string }{
		{"ann", "", "system:authenticated"},
		{"ann", "dev", "dev system:authenticated"},
		{"ann", "system:authenticated dev", "system:authenticated dev"},
		{"ann", "system:unauthenticated", "system:unauthenticated"},
		{"system:anonymous", "", "system:unauthenticated"},
		{"system:serviceaccount:shop:web", "", "system:serviceaccounts system:serviceaccounts:shop system:authenticated"},
	} {
		given := append(strings.Fields(c.groups), "spare")
		who := User(&authenticationv1.UserInfo{Username: c.name, Groups: given[:len(given)-1]})
		if got := strings.Join(who.GetGroups(), " "); got != c.want || who.GetName() != c.name || given[len(given)-1] != "spare" {
			t.Errorf("%v: got %s, and the caller has %v", c, got, given)
		}
	}
}
