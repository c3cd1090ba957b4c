"""The print button."""

import subprocess

UNITS = [
    {"name": "Пикинёры", "side": "town", "squad": 10, "hp": 4},
    {"name": "Wolf", "side": "wild", "hp": 13},
]


def printed(gm, press):
    with gm.page.expect_download() as download:
        press()
    pdf = download.value.path()
    return download.value.suggested_filename, *(
        subprocess.check_output(command, text=True) for command in (["pdftotext", pdf, "-"], ["pdfinfo", pdf])
    )


def test_all_units_or_the_selected_one_print_as_they_stand(gm):
    gm.open({"system": "d20", "name": "The mill", "units": UNITS})
    gm.do("damage", target="Wolf", amount=4)
    gm.press("p")
    gm.page.get_by_label("A4").check()
    name, text, about = printed(gm, lambda: gm.click("Every unit"))
    assert name == "The mill.pdf"
    assert "Пикинёры" in text and "9 of 13" in text and "(A4)" in about

    gm.click("Wolf", ".order")
    with gm.within(2):
        gm.press("p")
        name, text, about = printed(gm, lambda: gm.press("Enter"))
    assert name == "Wolf.pdf"
    assert "Wolf" in text and "Пикинёры" not in text and "(A4)" in about


def test_a_blank_sheet_prints_from_an_empty_battle(gm):
    gm.open({"system": "basic", "units": []})
    gm.click("Print")
    gm.page.get_by_label("Letter").check()
    _, text, about = printed(gm, lambda: gm.click("A blank sheet"))
    assert "PORTAGE" in text and "(letter)" in about
