from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, anchors_of, links_of, name_of


def leads_somewhere(link, page):
    address = urlsplit(link)
    target = page.parent / unquote(address.path) if address.path else page
    return target.exists() and (not address.fragment or unquote(address.fragment) in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in links_of(page) if not urlsplit(link).scheme and not leads_somewhere(link, page)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [PAGES[0]]
    for page in reached:
        linked = {(page.parent / urlsplit(link).path).resolve() for link in links_of(page)}
        reached += [other for other in PAGES if other.resolve() in linked and other not in reached]
    assert [name_of(page) for page in PAGES if page not in reached] == []
