package core

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// Secret checks a Secret whose stringData has been moved into its data. No
// error shows any part of a value.
func Secret(c Cursor, secret *corev1.Secret) {
	ObjectName(c, &secret.ObjectMeta, DNSSubdomain)
	data := c.Field("data")
	MaxLength(data, dataEntries(data, secret.Data), corev1.MaxSecretSize)

	switch secret.Type {
	case corev1.SecretTypeServiceAccountToken:
		if secret.Annotations[corev1.ServiceAccountNameKey] == "" {
			c.Field("metadata").Field("annotations").Key(corev1.ServiceAccountNameKey).Required("secret.account", "name the service account that the token is for")
		}
	case corev1.SecretTypeDockercfg:
		secretJSON(data, secret, corev1.DockerConfigKey)
	case corev1.SecretTypeDockerConfigJson:
		secretJSON(data, secret, corev1.DockerConfigJsonKey)
	case corev1.SecretTypeBasicAuth:
		_, user := secret.Data[corev1.BasicAuthUsernameKey]
		if _, password := secret.Data[corev1.BasicAuthPasswordKey]; !user && !password {
			data.Key(corev1.BasicAuthUsernameKey).Required("secret.login", "set this key, or password, or both")
			data.Key(corev1.BasicAuthPasswordKey).Required("secret.login", "set this key, or username, or both")
		}
	case corev1.SecretTypeSSHAuth:
		if len(secret.Data[corev1.SSHAuthPrivateKey]) == 0 {
			data.Key(corev1.SSHAuthPrivateKey).Required("secret.key", "a Secret of type %s needs this key, with a value", secret.Type)
		}
	case corev1.SecretTypeTLS:
		secretKey(data, secret, corev1.TLSCertKey)
		secretKey(data, secret, corev1.TLSPrivateKeyKey)
	}
}

func secretKey(c Cursor, secret *corev1.Secret, key string) bool {
	_, ok := secret.Data[key]
	if !ok {
		c.Key(key).Required("secret.key", "a Secret of type %s needs this key", secret.Type)
	}
	return ok
}

// secretJSON does not pass on the decoder's error, which quotes its input.
func secretJSON(c Cursor, secret *corev1.Secret, key string) {
	if secretKey(c, secret, key) && json.Unmarshal(secret.Data[key], new(map[string]any)) != nil {
		c.Key(key).Invalid("secret.json", Omitted, "has to be a JSON object")
	}
}

// SecretTransition checks what an update changes in a Secret.
func SecretTransition(c Cursor, secret, old *corev1.Secret) {
	Immutable(c.Field("type"), &secret.Type, &old.Type)
	if frozen(c, secret.Immutable, old.Immutable) {
		frozenBytes(c.Field("data"), &secret.Data, &old.Data)
	}
}
