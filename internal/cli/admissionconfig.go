package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/documents"
)

// configured returns the plugins with the settings of an AdmissionConfiguration. Like the
// server, it passes over those of a plugin that is off. Webhooks' credentials change no answer.
func configured(set plugins.Set, name string, enabled []string) (plugins.Set, error) {
	var config apiserverv1.AdmissionConfiguration
	if err := readSettings(name, &config); err != nil {
		return set, err
	}
	if config.Kind != "AdmissionConfiguration" {
		return set, fmt.Errorf("%s has to hold an AdmissionConfiguration, and has the kind %q", name, config.Kind)
	}
	for _, plugin := range config.Plugins {
		read := func(into any) error {
			if plugin.Configuration != nil {
				return decodeSettings(plugin.Configuration.Raw, into)
			}
			path := plugin.Path
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(name), path)
			}
			return readSettings(path, into)
		}
		var err error
		switch {
		case plugin.Configuration == nil && plugin.Path == "":
		case plugin.Name == "PodSecurity":
			var settings podsecurityv1.PodSecurityConfiguration
			err = read(&settings)
			set = set.WithPodSecurity(settings)
		case plugin.Name == "PodNodeSelector" && slices.Contains(enabled, plugin.Name):
			var settings struct {
				Selectors map[string]string `json:"podNodeSelectorPluginConfig"`
			}
			err = read(&settings)
			set = set.WithNodeSelectors(settings.Selectors)
		case plugin.Name == "ResourceQuota":
			if read(&struct {
				metav1.TypeMeta `json:",inline"`
			}{}) != nil {
				err = errors.New("kubevet cannot apply limitedResources; take the plugin out of the file")
			}
		default: // a misspelt name would otherwise leave its settings unused
			_, err = plugins.Default().Disable(plugin.Name).For(featuregates.Set{})
		}
		if err != nil {
			return set, fmt.Errorf("%s: %s: %w", name, plugin.Name, err)
		}
	}
	return set, nil
}

func readSettings(name string, into any) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	values, err := documents.Parse(data)
	if err == nil && len(values) != 1 {
		err = fmt.Errorf("it has %d documents, and needs one", len(values))
	}
	if err == nil {
		text, _ := json.Marshal(values[0]) // it came from JSON
		err = decodeSettings(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func decodeSettings(text []byte, into any) error {
	unknown, err := kjson.UnmarshalStrict(text, into)
	return cmp.Or(err, errors.Join(unknown...))
}
