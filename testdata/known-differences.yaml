# Every known difference between kubevet's answer and the real server's, with its cause.
# An entry names the cases that show it, as TOPIC/NAME; a test fails if one of them agrees.
- cause: >-
    A Cluster leaves the ports that the server would choose empty, and has to accept its own result as the old object.
    So a stored Service that lacks its healthCheckNodePort, which no real server stores, is not refused.
  cases: [service/health check port missing]
