import pytest

from cdp_replay.sensitive.labels import secrecy_by_name


@pytest.mark.parametrize(
    ("label", "secrecy"),
    [
        ("Email verification code", "code"),
        ("Enter the 6-digit code sent to your email", "code"),
        ("Verification code (expires in 5 minutes)", "code"),
        ("E-mail password", "password"),
        ("Password (minimum length 8)", "password"),
        ("Password hint", ""),
        ("Password reset email", ""),
        ("Email for the verification code", ""),
        ("API key name", ""),
    ],
)
def test_a_remark_in_a_label_does_not_make_a_secret_public(label, secrecy):
    assert secrecy_by_name(label) == secrecy
