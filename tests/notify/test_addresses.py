"""Which addresses are taken. Nothing here connects to anything."""

import pytest

from crosscut.errors import Invalid, Problem, Refused
from crosscut.tables.addresses import completed, named_host, service_at

HOSTS = {named_host(each) for each in ("Chat.Example.org", "box.example:8065")}


@pytest.mark.parametrize(
    ("typed", "service"),
    [
        ("https://discord.com/api/webhooks/1/a-B_c", "discord"),
        (" <https://discordapp.com/api/v10/webhooks/1/a?thread_id=5> ", "discord"),
        ("HTTPS://PTB.Discord.com:443/api/webhooks/1/a/", "discord"),
        ("https://hooks.slack.com/services/T0/B0/x", "slack"),
        ("ntfy.sh/our-game", "ntfy"),
        ("http://chat.example.org:81/hooks/x?y=z", "json"),
        ("https://box.example:8065", "json"),
    ],
)
def test_a_webhook_is_known_however_it_was_pasted(typed, service):
    assert service_at(completed(typed), HOSTS) == service


@pytest.mark.parametrize(
    ("url", "kind", "says"),
    [
        ("https://elsewhere.example/SecretPart", Refused, "may not call elsewhere.example.*--notify-host"),
        ("http://box.example:8066/SecretPart", Refused, "may not call box.example:8066"),
        ("http://box.example/SecretPart", Refused, "may not call"),
        ("https://discord.com.example/api/webhooks/1/SecretPart", Refused, "may not call"),
        ("https://sub.chat.example.org/SecretPart", Refused, "may not call"),
        ("https://fcm.googleapis.com/SecretPart", Refused, "may not call"),
        ("http://ntfy.sh/SecretPart", Refused, "only at https"),
        ("https://ntfy.sh:8443/SecretPart", Refused, "only at https"),
        ("https://ntfy.sh/SecretPart?email=a@b.example", Invalid, "ntfy.sh/TOPIC"),
        ("https://discord.com/channels/1/SecretPart", Invalid, "Copy Webhook URL"),
        ("https://hooks.slack.com/services/../SecretPart/x", Invalid, "incoming webhook"),
        ("https://ntfy.sh@elsewhere.example/SecretPart", Invalid, "no name or password"),
        ("https://ntfy.sh\\.example/SecretPart", Invalid, "not a webhook"),
        ("https://ntfy.sh/SecretPart\nx: y", Invalid, "not a webhook"),
        ("https://ntfy.ſh/SecretPart", Invalid, "not a webhook"),
        ("ftp://chat.example.org/SecretPart", Invalid, "not a webhook"),
        ("https://chat.example.org:99999/SecretPart", Invalid, "not a webhook"),
        ("https://chat.example.org/" + "x" * 2000, Invalid, "2,000 characters"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_any_other_address_is_refused_with_the_reason_and_without_its_secret(url, kind, says):
    with pytest.raises(kind, match=says) as refusal:
        service_at(url, HOSTS)
    assert "SecretPart" not in str(refusal.value)


def test_a_push_goes_only_to_a_browser_makers_service():
    known = "fcm.googleapis.com jmt17.google.com updates.push.services.mozilla.com web.push.apple.com"
    for host in (*known.split(), "wns2-by3p.notify.windows.com"):
        assert service_at(f"https://{host}/w/?token=a%2Bb", (), push=True) == "push"
    for start in ("http://fcm.googleapis.com", "https://notpush.apple.com", "https://ntfy.sh", "https://a.example"):
        with pytest.raises(Problem):
            service_at(f"{start}/x", (), push=True)


@pytest.mark.parametrize("typed", ["", "https://chat.example.org", "a b", "box:0", "box:70000", "*.example.org"])
def test_the_operator_is_told_how_to_write_a_host(typed):
    with pytest.raises(Invalid, match="--notify-host must be"):
        named_host(typed)
