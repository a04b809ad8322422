package apiserver

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// Any stands in an answer's object for a value that the server chose.
const Any = "<any>"

// An Answer is one line of output of `kubevet review`.
type Answer struct {
	Allowed  bool     `json:"allowed"`
	Code     int      `json:"code"`
	Plugin   string   `json:"plugin,omitempty"`  // the admission plugin that refused
	Errors   []Cause  `json:"errors,omitempty"`  // with code 422
	Message  string   `json:"message,omitempty"` // with any other refusal
	Warnings []string `json:"warnings,omitzero"`
	Object   Object   `json:"object,omitempty"`
}

// A Cause is one reason why an object is invalid.
type Cause struct {
	Type   string `json:"type"`
	Field  string `json:"field"`
	Detail string `json:"detail,omitempty"`
}

func answer(r Request, reply Reply) (Answer, error) {
	a := Answer{Code: reply.Code, Allowed: reply.Code < http.StatusMultipleChoices}
	if a.Allowed {
		if err := Unmarshal(reply.Body, &a.Object); err != nil {
			return Answer{}, fmt.Errorf("reading the server's reply: %w", err)
		}
		a.Warnings = append([]string{}, reply.Warnings...)
		if r.Operation == "DELETE" { // some kinds answer with a Status
			a.Object = nil
			return a, nil
		}
		mask(r, a.Object)
		return a, nil
	}
	var status struct {
		Message string
		Details struct {
			Causes []struct{ Reason, Field, Message string }
		}
	}
	if json.Unmarshal(reply.Body, &status) != nil {
		status.Message = string(reply.Body)
	}
	if a.Code != http.StatusUnprocessableEntity || len(status.Details.Causes) == 0 {
		a.Message = status.Message
		return a, nil
	}
	for _, cause := range status.Details.Causes {
		a.Errors = append(a.Errors, Cause{Type: cause.Reason, Field: cause.Field, Detail: cause.Message})
	}
	return a, nil
}

var tokenVolume = regexp.MustCompile(`^kube-api-access-\w{5}$`)

// mask puts Any in place of the identity, clock readings, addresses and ports
// that the server chose for obj.
func mask(r Request, obj Object) {
	sent := map[string]bool{} // the request's strings and port numbers
	for _, part := range []any{r.Object, r.OldObject, r.Patch} {
		walk("", part, func(key string, value any) any {
			if _, isText := value.(string); isText || strings.HasSuffix(key, "ort") {
				sent[fmt.Sprint(value)] = true
			}
			return nil
		})
	}
	meta := metadata(obj)
	delete(meta, "managedFields")
	delete(meta, "resourceVersion")
	chosen := map[string]bool{text(meta, "uid"): true, text(meta, "name"): true}
	spec, _ := obj["spec"].(Object)
	isService := obj["kind"] == "Service"
	if ips, ok := spec["clusterIPs"].([]any); ok && isService {
		for _, ip := range ips {
			chosen[fmt.Sprint(ip)] = true
		}
	}
	if obj["kind"] == "CertificateSigningRequest" && r.OldObject == nil && spec != nil {
		for _, key := range []string{"username", "uid", "groups", "extra"} {
			spec[key] = Any
		}
	}
	walk("", obj, func(key string, value any) any {
		s, _ := value.(string)
		isPort := isService && (key == "nodePort" || key == "healthCheckNodePort")
		if (isPort || s != "" && (chosen[s] || isNow(s) || tokenVolume.MatchString(s))) && !sent[fmt.Sprint(value)] {
			return Any
		}
		return nil
	})
}

// walk visits each scalar with the nearest key above it, and stores what
// visit returns in its place unless that is nil.
func walk(key string, value any, visit func(key string, value any) any) any {
	switch value := value.(type) {
	case Object:
		for key, child := range value {
			if replacement := walk(key, child, visit); replacement != nil {
				value[key] = replacement
			}
		}
		return nil
	case []any:
		for i, child := range value {
			if replacement := walk(key, child, visit); replacement != nil {
				value[i] = replacement
			}
		}
		return nil
	}
	return visit(key, value)
}

func isNow(s string) bool {
	t, err := time.Parse(time.RFC3339, s)
	return err == nil && time.Since(t).Abs() < 2*time.Minute
}
