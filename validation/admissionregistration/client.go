package admissionregistration

import (
	"errors"
	"net/url"
	"strings"

	api "k8s.io/api/admissionregistration/v1"

	. "github.com/kubevet/kubevet/validation"
)

func clientConfig(c Cursor, config *api.WebhookClientConfig) {
	switch {
	case (config.URL == nil) == (config.Service == nil):
		c.Required("webhook.client", "set either url or service, and not both")
	case config.URL != nil:
		webhookURL(c.Field("url"), *config.URL)
	default:
		webhookService(c.Field("service"), config.Service)
	}
}

// webhookURL shows no part of a URL that could hold a password or a token.
func webhookURL(c Cursor, text string) {
	u, err := url.Parse(text)
	if err != nil {
		c.Required("webhook.url", "has to look like https://host/path, but: %v", errors.Unwrap(err))
		return
	}
	if u.Scheme != "https" || u.Host == "" {
		c.Invalid("webhook.url", Omitted, `has to start with "https://" and a host`)
	}
	if u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		c.Invalid("webhook.urlExtras", Omitted, "can have a host, a port and a path, but no user, query or fragment")
	}
}

func webhookService(c Cursor, service *api.ServiceReference) {
	// The server swaps these two paths.
	if service.Name == "" {
		c.Field("namespace").Required("webhook.service", "set the service's name")
	}
	if service.Namespace == "" {
		c.Field("name").Required("webhook.service", "set the service's namespace")
	}
	if service.Port != nil {
		Port(c.Field("port"), *service.Port)
	}
	IsIfSet(c.Field("path"), service.Path, servicePath)
}

var servicePath = &Format{
	Rule: "webhook.servicePath",
	Want: `a path such as "/validate/pods", whose parts are lower-case letters, digits, '-' and '.', with a letter or digit at each end`,
	Valid: func(path string) bool {
		if path == "" || path == "/" {
			return true
		}
		rest, ok := strings.CutPrefix(path, "/")
		rest = strings.TrimSuffix(rest, "/")
		for more := ok; more && ok; {
			var part string
			part, rest, more = strings.Cut(rest, "/")
			ok = DNSSubdomain.Valid(part)
		}
		return ok
	},
}
