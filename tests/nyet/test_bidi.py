import pytest

from retrogames.nyet.bidi import drawing_order

DAN, COHEN = "\u05d3\u05df", "\u05db\u05d4\u05df"


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Zoë (李) 👩‍🚀", "Zoë (李) 👩‍🚀"),
        (f"{DAN} {COHEN}", f"{COHEN[::-1]} {DAN[::-1]}"),
        (f"{DAN} 1.25!", f"!1.25 {DAN[::-1]}"),
        (f"{DAN} (Dan 2)", f"(Dan 2) {DAN[::-1]}"),
        (f"Dr 7 {DAN} {COHEN}!", f"Dr 7 {COHEN[::-1]} {DAN[::-1]}!"),
        (f"Mr {DAN} 42 x", f"Mr 42 {DAN[::-1]} x"),
        ("\u05d3\u05b8\u05df", "\u05df\u05b8\u05d3"),
        ("\u0645\u062d\u0645\u062f", "\ufeaa\ufee4\ufea4\ufee3"),  # all four join
        ("\u0633\u0627\u0631\u0629", "\ufe93\ufead\ufe8e\ufeb3"),  # alef and reh join no further
        ("\u0633\u0644\u0627\u0645", "\ufee1\ufefc\ufeb3"),  # lam and alef become one
        ("\u067e\u06cc", "\ufbfd\ufb58"),  # Persian
    ],
)
def test_a_name_is_put_in_the_order_in_which_it_is_drawn(name, drawn):
    assert drawing_order(name) == drawn
