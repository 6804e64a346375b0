"""What a worker hands its parent when it starts. This imports nothing, so it costs no time."""

pickled_rule_texts: bytes | None = None
