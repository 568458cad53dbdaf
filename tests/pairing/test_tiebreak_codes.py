import pytest

from pairing.tiebreaks import CATALOGUE, PRESETS, Fault, TiebreakError, dropped, parse, parse_list
from tests.pairing.crosstables import EXAMPLE, crosstable


@pytest.mark.parametrize(
    ("text", "standard"),
    {
        "bh-c1": "BH/C1",
        " Bh / m2 ": "BH/M2",
        "sb:gp/p/c1": "SB:GP/C1/P",
        "ks/l-1": "KS/L-1",
        "KS-L-2": "KS/L-2",
        "KS/L2": "KS/L+2",
        "mpvgp": "MPvGP",
        "SSSC/F/K4": "SSSC/K4/F",
        "tpn-r": "TPN/R",
        "GE": "REP",
        "other_solk": "SOLK",
    }.items(),
)
def test_codes_are_read_in_any_spelling(text, standard):
    assert str(parse(text)) == standard


def test_a_report_marks_what_is_not_fides():
    assert [parse(code).in_report for code in ("MMED", "BH-C1")] == ["OTHER_MMED", "BH/C1"]


@pytest.mark.parametrize(
    ("text", "fault", "part"),
    [
        ("", Fault.UNKNOWN, ""),
        ("{part}/C1", Fault.UNKNOWN, "{PART}"),
        ("BH/", Fault.UNREADABLE_MODIFIER, ""),
        ("BH/C0", Fault.UNREADABLE_MODIFIER, "C0"),
        ("BH/C²", Fault.UNREADABLE_MODIFIER, "C²"),
        ("BH:XP", Fault.UNREADABLE_MODIFIER, ":XP"),
        ("WON/C1", Fault.MODIFIER_NOT_TAKEN, "C1"),
        ("BH/C1/M1", Fault.CONFLICT, "M1"),
        ("BC", Fault.TEAMS_ONLY, "BC"),
        ("BH:GP", Fault.TEAMS_ONLY, ":GP"),
    ],
)
def test_a_bad_code_names_the_cause(text, fault, part):
    with pytest.raises(TiebreakError) as caught:
        parse_list(["DE", text], teams=False)
    assert (caught.value.code, caught.value.fault, caught.value.part) == (text, fault, part)
    assert repr(part) in str(caught.value)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_suit_their_events(name):
    codes = parse_list(PRESETS[name], teams=name.startswith("team"))
    assert tuple(map(str, codes)) == PRESETS[name]
    assert not ("round-robin" in name and any(code.tiebreak.swiss_only for code in codes))


def test_the_buchholz_family_is_for_swiss_events():
    assert {name for name, each in CATALOGUE.items() if each.swiss_only} == {"BH", "FB", "AOB"}


def test_one_unrated_player_drops_the_rating_codes():
    codes = "BH aro-c1 TPR"
    assert dropped(crosstable(EXAMPLE, codes)) == ()
    assert dropped(crosstable(EXAMPLE.replace("1900", "0"), codes)) == ("aro-c1", "TPR")
