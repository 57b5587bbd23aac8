import pytest

from cdp_replay.matching.frame_prints import FramePrint, choose_frame, lasting_address, with_print, without_print

PAGE = "https://shop.example/warranty"
CLAIM = FramePrint(at="/embed?form=claim", shows="Start a claim")
NEWS = FramePrint(at="/embed?form=newsletter", shows="Our newsletter")


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("https://shop.example/embed?form=claim&token=abcdef&n=17", "/embed?form=claim"),
        ("https://shop.example/orders/1042/preview", "/orders/*/preview"),
        ("https://a1b2.cdn.example:8443/pay", "*.cdn.example/pay"),
        ("about:blank", ""),
    ],
)
def test_an_address_loses_what_changes_between_runs(url, address):
    assert lasting_address(url, PAGE) == address


def test_a_fingerprint_comes_back_from_its_text():
    fingerprint = FramePrint(at="", shows='Say "hi" \\ now', near="Notes", twin="1 of 2")
    assert without_print(with_print("main iframe", fingerprint)) == ("main iframe", fingerprint)
    assert without_print("iframe >> created=1") == ("iframe >> created=1", None)


def test_a_frame_is_taken_by_what_it_is_and_never_by_its_place():
    assert choose_frame(CLAIM, [NEWS, CLAIM]) == 1
    assert choose_frame(CLAIM, [NEWS]) is None
    assert choose_frame(CLAIM, [CLAIM, CLAIM]) is None


def test_a_word_of_the_address_may_follow_an_input_or_be_excused_by_the_heading():
    preview, other = (
        FramePrint(at="/preview/fire-drill", shows="Fire drill"),
        FramePrint(at="/preview/sale", shows="Sale"),
    )
    assert choose_frame(preview, [other]) is None
    assert choose_frame(preview, [other], replaced=["Fire drill"]) == 0
    assert choose_frame(CLAIM, [NEWS, FramePrint(at="/embed?form=claims", shows=CLAIM.shows)]) == 1


def test_frames_of_one_address_are_told_apart_by_their_headings():
    wanted = FramePrint(at="/to/*", shows="Claim", near="Help", twin="1 of 2")
    ours, rival = (FramePrint(at="/to/*", shows=shows, near="Help") for shows in ("Claim", "News"))
    assert choose_frame(wanted, [rival, ours]) == 1
    assert choose_frame(wanted, [rival]) is None
    assert choose_frame(wanted, [ours]) == 0
    assert choose_frame(wanted, [rival, FramePrint(at="/to/*", near="Help")]) is None
    assert choose_frame(wanted, [ours, ours]) == 0
    assert choose_frame(wanted, [ours, ours, ours]) is None


def test_editors_are_told_apart_by_their_labels():
    wanted = FramePrint(near="Notes", twin="2 of 2")
    assert (
        choose_frame(wanted, [FramePrint(near="Notes", shows="Old heading"), FramePrint(near="Summary", shows="A")])
        == 0
    )
    assert choose_frame(wanted, [FramePrint(near="Notes", shows="Old heading"), FramePrint(near="Summary")]) == 0
