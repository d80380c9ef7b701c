import re


async def test_the_page_is_asked_for_each_time_and_its_files_are_kept(club):
    page = await club.get("/game/any")
    assert page.headers["Cache-Control"] == "no-cache"
    links = re.findall(r'"(/static/[^"]+)"', page.body.decode())
    assert any(link.endswith("/game/fold.js") for link in links)
    for link in links:
        file = await club.get(link)
        assert (file.status, "immutable" in file.headers["Cache-Control"]) == (200, True)
    other = await club.get("/static/000000000000/main.js")
    assert (other.status, other.headers["Cache-Control"]) == (200, "no-cache")
