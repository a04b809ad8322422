package v1

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// pullPolicyFor returns Always for an image that means its tag "latest". A
// reference that cannot be parsed has no tag, and so gets IfNotPresent.
func pullPolicyFor(env defaults.Env, image string) corev1.PullPolicy {
	name, digest, pinned := strings.Cut(image, "@")
	latest := !pinned
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, latest = name[:colon], name[colon+1:] == "latest"
	}
	if latest && isImageName(env, name) && (!pinned || isImageDigest(digest)) && !isHex(image, 64) {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

// isImageName follows the grammar of the OCI distribution project's references.
func isImageName(env defaults.Env, name string) bool {
	const defaultRegistry = "docker.io"
	registry, path, room := defaultRegistry, name, 255
	if host, rest, found := strings.Cut(name, "/"); found &&
		(host == "localhost" || strings.ContainsAny(host, ".:") || strings.ToLower(host) != host) && isRegistryHost(host) {
		registry, path = host, rest
	}
	if registry == "index."+defaultRegistry {
		registry = defaultRegistry
	}
	if registry == defaultRegistry && !strings.Contains(path, "/") {
		room -= len("library/")
	}
	if env.Before(featuregates.V1_32) {
		room -= len(registry) + 1
	}
	for component := range strings.SplitSeq(path, "/") {
		if !isImagePathComponent(component) {
			return false
		}
	}
	return len(path) <= room
}

const (
	decimalDigits     = "0123456789"
	lowerAlphanumeric = "abcdefghijklmnopqrstuvwxyz" + decimalDigits
)

func isRegistryHost(host string) bool {
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		if !madeOf(host[colon+1:], decimalDigits) {
			return false
		}
		host = host[:colon]
	}
	if strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]") {
		return madeOf(host[1:len(host)-1], decimalDigits+"abcdefABCDEF:")
	}
	for label := range strings.SplitSeq(host, ".") {
		if !madeOf(label, lowerAlphanumeric+"ABCDEFGHIJKLMNOPQRSTUVWXYZ-") || strings.Trim(label, "-") != label {
			return false
		}
	}
	return true
}

// isImagePathComponent reports whether s is lower-case words joined by '.', '_', "__" or dashes.
func isImagePathComponent(s string) bool {
	for {
		rest := strings.TrimLeft(s, lowerAlphanumeric)
		if rest == s || rest == "" {
			return rest != s
		}
		s = strings.TrimLeft(rest, "._-")
		if joint := rest[:len(rest)-len(s)]; joint != "." && joint != "_" && joint != "__" && !madeOf(joint, "-") {
			return false
		}
	}
}

func isImageDigest(digest string) bool {
	algorithm, sum, _ := strings.Cut(digest, ":")
	return algorithm == "sha256" && isHex(sum, 64) || algorithm == "sha384" && isHex(sum, 96) || algorithm == "sha512" && isHex(sum, 128)
}

func isHex(s string, length int) bool { return len(s) == length && madeOf(s, decimalDigits+"abcdef") }

func madeOf(s, characters string) bool { return s != "" && strings.TrimLeft(s, characters) == "" }
