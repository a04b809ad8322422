# What real servers answered to the cases, by release. An empty answer allows the request.
validating/a pod as expressions see it:
  "1.31 1.32 1.33 1.34 1.35 1.36": {"warnings": ["p05 «false»", "p08 error", "p12 «false»", "p14 «false»"]}
  "1.37": {"warnings": ["p05 «false»", "p08 error", "p13 error", "p14 error", "p15 error"]}
validating/a template's metadata:
  "1.31 1.32 1.33": {"warnings": ["p01 «false»"]}
  "1.34 1.35 1.36 1.37": {"warnings": ["p00 «false»"]}
validating/a secret:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/the request:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p03 error", "p04 «false»"]}
validating/the namespace:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p02 «false»", "p03 «false»"]}
validating/a Namespace is in none:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a role is in none:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/a namespace that is missing:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 404, "reason": "NotFound"}
validating/an update:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/a delete:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a status:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a scale:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p02 «false»"]}
validating/a widget's scale:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p02 «false»"]}
validating/an eviction:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/a binding:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/a widget:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/the library of quantities and addresses:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/the library of formats:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/the library of loops with two variables:
  "1.31": {"code": 422, "reason": "Invalid"}
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/the library of semantic versions:
  "1.31 1.32": {"code": 422, "reason": "Invalid"}
  "1.33 1.34 1.35 1.36 1.37": {}
validating/the library of sort:
  "1.31 1.32 1.33": {"code": 422, "reason": "Invalid"}
  "1.34 1.35 1.36 1.37": {}
validating/the library of first:
  "1.31 1.32": {"code": 422, "reason": "Invalid"}
  "1.33 1.34 1.35 1.36 1.37": {}
validating/the library of includes:
  "1.31 1.32 1.33 1.34 1.35 1.36": {"code": 422, "reason": "Invalid"}
  "1.37": {}
validating/the library of selectors:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/the authorizer:
  "1.31": {}
  "1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 error"]}
validating/another version of an autoscaler:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p02 «false»"]}
validating/an older version of an autoscaler:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/an autoscaler as it was sent:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/another group of an event:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/another version of a widget:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p01 «false»"]}
validating/an exact match:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a star is no subresource:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/another operation:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a Namespace has cluster scope:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/an excluded resource:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/selectors:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p00 «never»", "p02 «never»"]}
validating/a Namespace is selected by its own labels:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a label that is being removed:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a selector on a missing namespace:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a policy's binding is exempt:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a webhook configuration is not exempt:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/no binding:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a denied delete:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a denied eviction:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a denied binding:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a denied scale:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a false condition hides an error:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a broken condition:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a broken condition that warns:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p00 error"]}
validating/a broken condition that is ignored:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a condition has no namespace:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/an ignored error leaves the other validations:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«second»"}
validating/an expression that does not compile:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/forbidden:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Forbidden"}
validating/unauthorized:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 401, "reason": "Unauthorized"}
validating/too large:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 413, "reason": "RequestEntityTooLarge"}
validating/an error has no reason of its own:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/messages:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p00 «after a blank»", "p00 «after an error»", "p00 «after two lines»", "p00 «last»", "p00 «nginx:1»", "p00 «plain»"]}
validating/a warning of two lines is lost:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"warnings": ["p02 «false»"]}
validating/a warning beside a denial:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»", "warnings": ["p01 «never»"]}
validating/variables:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«nginx:1»"}
validating/a broken annotation denies:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a broken annotation that is ignored:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/an expression over its cost:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a policy over its budget:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a policy within its budget:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a param by name:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«ConfigMap low»"}
validating/a param of another namespace:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«ConfigMap shared»"}
validating/params by label:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«ConfigMap low»"}
validating/a missing param that is allowed:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a missing param denies a binding that warns:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a missing param that is ignored:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/no paramRef:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«null»"}
validating/no paramKind:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«never»"}
validating/a namespaced param for a role:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a param in no namespace:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«prod»"}
validating/a namespace for a param in none:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/a custom param:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid", "says": "«example.com/v2 red»"}
validating/an unknown paramKind:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
validating/an unknown paramKind that is ignored:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {}
validating/a paramKind that is not served:
  "1.31 1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
mutating/an apply merges by key and gets defaults:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.containers": [{"args": ["a", "b"], "image": "nginx:1", "imagePullPolicy": "IfNotPresent", "name": "main", "ports": [{"containerPort": 80, "protocol": "TCP"}], "resources": {"limits": {"memory": "1Gi"}, "requests": {"memory": "1073741824"}}, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"}, {"image": "proxy", "imagePullPolicy": "Always", "name": "side", "resources": {}, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"}]}}
mutating/a patch gets defaults that the next one sees:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"a.b/c": "Always", "app": "shop"}}}
mutating/an atomic list:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an unknown field in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a wrong quantity in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a null in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a timestamp in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a map with numbers for keys in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an unknown field in a patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 500, "reason": "InternalError"}
mutating/a field of a later release in a patch:
  "1.32 1.33": {"code": 500, "reason": "InternalError"}
  "1.34 1.35 1.36 1.37": {}
mutating/a wrong type in a patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 500, "reason": "InternalError"}
mutating/a missing path:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an ignored failure leaves the other mutations:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop", "seen": "yes"}}}
mutating/a failed test:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop"}}}
mutating/an invalid result:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
mutating/another kind:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 500, "reason": "InternalError"}
mutating/another namespace:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 400, "reason": "BadRequest"}
mutating/an object with a key twice:
  "1.32 1.33 1.34": {"code": 403, "reason": "Invalid"}
  "1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop", "seen": "yes"}}}
mutating/an expression that does not compile:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a broken condition:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a false condition:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop"}}}
mutating/a namespace that is missing:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 404, "reason": "NotFound"}
mutating/what a mutation sees:
  "1.32 1.33": {"shown": {"metadata.annotations": {"env": "prod", "kind": "Pod", "time": "true", "uid": "false", "user": "dev"}}}
  "1.34 1.35 1.36 1.37": {"shown": {"metadata.annotations": {"env": "prod", "kind": "Pod", "time": "false", "uid": "false", "user": "dev"}}}
mutating/labels in a patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.annotations": {"app": "shop"}}}
mutating/labels in a patch after a condition:
  "1.32 1.33 1.34 1.35 1.36": {"shown": {"metadata.annotations": {"app": "shop"}}}
  "1.37": {"code": 403, "reason": "Invalid"}
mutating/labels in an apply after a condition:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.annotations": {"app": "shop"}}}
mutating/a struct in an apply after a condition:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.initContainers": [{"image": "a", "imagePullPolicy": "Always", "name": "init", "resources": {"limits": {"memory": "1Gi"}, "requests": {"memory": "1073741824"}}, "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File"}]}}
mutating/a list in an apply after a condition:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop"}}}
mutating/the user's groups in a patch:
  "1.32 1.33 1.34 1.35 1.36": {"shown": {"spec.tags": ["builders", "system:authenticated"]}}
  "1.37": {"code": 403, "reason": "Invalid"}
mutating/the namespace's labels in an apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.annotations": {"env": "prod", "kubernetes.io/metadata.name": "team"}}}
mutating/a param's data in a patch:
  "1.32 1.33 1.34 1.35 1.36": {"shown": {"metadata.annotations": {"most": "1"}}}
  "1.37": {"code": 403, "reason": "Invalid"}
mutating/a param's kind:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.annotations": {"kind": "false", "most": "1"}}}
mutating/each param:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 13}}
mutating/a missing param:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Forbidden"}
mutating/an unknown paramKind:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Forbidden"}
mutating/once:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 4}}
mutating/twice:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 5}}
mutating/twice beside once:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 6}}
mutating/a new label selects no policy:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 3}}
mutating/a condition is asked again:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 4}}
mutating/a condition that breaks in the second round:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an update:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 6}}
mutating/a delete:
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
mutating/a status:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.hostname": null, "status.message": "b"}}
mutating/a scale by apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a scale by patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 7}}
mutating/a widget's scale:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an eviction by patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
mutating/an eviction by apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an eviction that cannot be patched:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a binding:
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
mutating/a secret:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"data": {"key": "dGV4dA==", "more": "dGV4dA=="}}}
mutating/a policy's binding is exempt:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": null}}
mutating/another version of an autoscaler:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/another version of an autoscaler, ignored:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": null}}
mutating/another group of an event:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an autoscaler as it was sent:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec": {"maxReplicas": 5, "minReplicas": 1, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "shop"}, "targetCPUUtilizationPercentage": 30}}}
mutating/a widget by apply:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec": {"colour": "red", "parts": [{"count": 1, "name": "a"}, {"count": 1, "name": "b"}], "size": 2}}}
mutating/another version of a widget:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"apiVersion": "example.com/v1", "spec": {"colour": "red", "parts": [{"count": 1, "name": "a"}, {"count": 1, "name": "b"}], "size": 2}}}
mutating/an unknown field of a widget:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec": {"colour": "red", "parts": [{"count": 1, "name": "a"}], "size": 2}}}
mutating/a wrong type in a widget:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 422, "reason": "Invalid"}
mutating/a free field of a widget:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a timestamp in a free field:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/a null in a widget:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"spec": {"colour": "red", "parts": [{"count": 1, "name": "a"}], "size": 2}}}
mutating/wrong metadata in a widget:
  "1.32 1.33 1.34 1.35 1.36": {"shown": {"metadata.annotations": {"a": "b"}, "metadata.labels": null}}
  "1.37": {"code": 422, "reason": "Invalid"}
mutating/a patch with no value:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": null}}
mutating/a test with no value:
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
mutating/an unknown operation:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"code": 403, "reason": "Invalid"}
mutating/an empty patch:
  "1.32 1.33 1.34 1.35 1.36 1.37": {}
mutating/many copies:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"a": "shop", "app": "shop", "b": "shop", "c": "shop", "d": "shop", "e": "shop"}}}
mutating/a failed test after many copies:
  "1.32 1.33 1.34 1.35 1.36 1.37": {"shown": {"metadata.labels": {"app": "shop"}}}
mutating/variables follow the object:
  "1.33 1.34 1.35 1.36 1.37": {"shown": {"spec.replicas": 5}}
mutating/copies that double the object:
  "1.37": {"code": 403, "reason": "Invalid"}
