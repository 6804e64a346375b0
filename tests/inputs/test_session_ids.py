from textlayer.inputs.url_secrets import without_secrets


def test_a_session_id_in_a_path_is_hidden():
    shown = without_secrets("https://example.org/a;b.pdf;jsessionid=1A2B?id=7")
    assert shown == "https://example.org/a;b.pdf;jsessionid=***?id=7"
