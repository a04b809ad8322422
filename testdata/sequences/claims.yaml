# The keyed lists of a claim's status.
- name: reserved
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  since: "1.34"
  steps:
  - {do: apply, as: user, body: {spec: {devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu.example.com}}]}}}}
  - {do: apply, as: allocator, subresource: status, body: {metadata: {labels: {a: b}}, status: {allocation: {devices: {results: [{request: gpu, driver: gpu.example.com, pool: p, device: d}]}}}}}
  - {do: apply, as: first, subresource: status, body: {status: {reservedFor: [{resource: pods, name: a, uid: a}]}}}
  - {do: apply, as: second, subresource: status, body: {status: {reservedFor: [{resource: pods, name: b, uid: b}]}}}
  - {do: strategic, as: third, subresource: status, body: {status: {reservedFor: [{resource: pods, name: c, uid: c}]}}}
  - {do: apply, as: second, subresource: status, body: {status: {reservedFor: [{resource: pods, name: other, uid: a}]}}}
  - {do: apply, as: first, subresource: status, body: {}}
  - {do: apply, as: driver, subresource: status, body: {status: {devices: [{driver: gpu.example.com, pool: p, device: d, data: {a: 1}}]}}}
  - {do: apply, as: elder, apiVersion: resource.k8s.io/v1beta1, body: {spec: {devices: {requests: [{name: gpu, deviceClassName: other.example.com}]}}}}
