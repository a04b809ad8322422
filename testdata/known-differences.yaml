# Every known difference between kubevet's answer and the real server's, with its cause.
# An entry names the cases that show it, as TOPIC/NAME; a test fails if one of them agrees.
- cause: >-
    A Cluster leaves the ports that the server would choose empty, and has to accept its own result as the old object.
    So a stored Service that lacks its healthCheckNodePort, which no real server stores, is not refused.
  cases: [service/health check port missing]
- cause: The cel-go of 1.31 fails to type-check one optional macro on the result of another. kubevet links one cel-go, which accepts it.
  cases: [webhooks/chained optional macros]
- cause: >-
    The library that checks a CustomResourceDefinition allows the newest release's CEL. kubevet looks for functions that
    are too new only in a definition with no other error, so the verdict is the same and the list of errors shorter.
  cases: [definitions/new rules beside another fault]
- cause: >-
    1.32 estimates the cost of a device selector with an older cel-go, which does not know the size of a variable from
    cel.bind or from a computed list, and so finds string searches on one too costly. kubevet accepts them, as 1.33 does.
  cases: [device-class/cost of a bound variable]
- cause: >-
    A ResourceSlice with too many devices is refused for that alone. A server that goes by the markers in k8s.io/api
    also lists what those find in each device.
  cases: ["device-slice/too many devices, one of them bad"]
- cause: >-
    Under DeclarativeValidationTakeover, 1.35 lets a list in a claim's status or a slice's sharedCounters stay too long,
    or keep a repeated key, only if the whole list is unchanged. kubevet also does if other items change.
  cases: [device-claim-status/repeated consumer stays in a changed list]
- cause: >-
    1.34 removes the reports on a claim's released devices before it drops gated fields, so adding a shareID while
    DRAConsumableCapacity is off loses the device's report. kubevet keeps it, as later releases do.
  cases: [device-claim-status/share of a reported device]
- cause: >-
    The server sends warnings as HTTP headers, and stops once its own texts pass 4,096 characters.
    kubevet returns them all.
  cases: [pod-placement/a hundred warnings]
- cause: >-
    With the gate PodLevelResources off, the server drops an empty spec.resources from a resize although the stored Pod has it,
    and then refuses the difference. kubevet keeps the field, and accepts the resize.
  cases: [pod-resize/empty pod resources]
- cause: >-
    Where a rule is stated only by a marker in k8s.io/api, the server forgives an old error only if the list around it is
    unchanged. kubevet forgives it if the item is, or has moved. It takes a stored object that breaks the rule to see this.
  cases: [differential/repeated consumer loses its name, differential/responder without a priority is renamed,
    differential/subject without a name changes kind]
- cause: >-
    1.33 stores claims in v1beta1, where a request that names no class gets no allocationMode. kubevet's hub is v1, where it
    does, as it does in later releases. Such a request is invalid, so only a status update of an invalid claim shows it.
  cases: [differential/beta request without a class]
- cause: >-
    In 1.33, dropping adminAccess from a v1alpha3 request that also lists alternatives leaves the server with an empty exact
    request, which it refuses. v1alpha3 cannot hold such a request, so kubevet accepts the alternatives.
  cases: [differential/alternatives beside dropped admin access]
- cause: >-
    A server that finds an empty map or list in an object stored as JSON can tell it from none, so a patch may count as a
    change. Servers store built-in kinds as protobuf, which keeps neither, and kubevet patches a typed object as that would.
  cases: [storage-classes/patch over empty parameters, differential/apply over empty egress]
- cause: >-
    kubevet checks a RuntimeClass's overhead as it does a Pod's, where an update may keep part of a huge page.
    The server refuses that in a RuntimeClass, on create too, so none stores such a class.
  cases: [differential/overhead keeps part of a page]
- cause: >-
    kubevet cannot write a malformed selector into a Scale, and refuses the request for that. The server goes on,
    and refuses the stored ReplicationController because its template does not match.
  cases: [differential/controller with an odd selector is scaled]
- cause: >-
    The server reads a workload's numeric annotations as it decodes the object, so a JSON or merge patch that spoils one
    is an invalid patch, with code 422. kubevet reads them with the rules, and refuses with 400, as for an update.
  cases: [differential/patch spoils the template generation]
- cause: >-
    The server warns once of each unknown format in a CustomResourceDefinition, with no path. kubevet warns at each place
    that has it.
  cases: [differential/format unknown twice]
- cause: >-
    The server refuses an empty spec.resources in a resize only if it finds no other error. kubevet checks the
    metadata afterwards, so where the stored Pod's is invalid it lists both.
  cases: [differential/empty pod resources beside a bad label]
