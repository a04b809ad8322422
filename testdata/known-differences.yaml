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
