# A server calls the webhooks and services that stored objects name. So these fields take only the
# values here, in near misses too: loopback URLs, a service that does not exist, and API groups
# that no request is for. The first list is valid, and the second is not.
WebhookClientConfig.url:
- ["https://127.0.0.1:9/check", "https://localhost:9"]
- ["", "http://127.0.0.1:9", "https://user@127.0.0.1:9", "https://127.0.0.1:9/?a=b", "https://127.0.0.1:9/#a", "https://", "https://127.0.0.1:x"]
ServiceReference.name ServiceReference.namespace:
- [does-not-exist]
- ["", Does_Not_Exist]
RuleWithOperations.apiGroups NamedRuleWithOperations.apiGroups:
- [unserved.example.com, other.unserved.example.com]
- [Unserved_Group]
APIServiceSpec.group:
- [unserved.example.com]
- [Unserved_Group]
