# Every known difference between kubevet's answer and the real server's, with its cause.
# An entry names the cases that show it, as TOPIC/NAME; a test fails if one of them agrees.
