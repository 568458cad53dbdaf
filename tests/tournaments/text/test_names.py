import pytest

from tournaments.text.names import fold, tidy
from tournaments.text.phrases import some_of
from tournaments.text.short_names import short_name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("nunez", "Núñez"),
        ("lukasz", "Łukasz"),
        ("strauss", "STRAUß"),
        ("soren", "Søren"),
        ("isik ilker", "Işık İlker"),
        ("nguyen duc", "Nguyễn Đức"),
        ("o'neil", "O’Neil"),
        ("jean luc", "Jean-Luc"),
        ("петр", "Пётр"),
        ("νικος", "ΝΊΚΟΣ"),
        ("محمد", "مُحَمَّد"),
        ("ana", "Ａｎａ"),
    ],
)
def test_a_name_is_found_as_it_would_be_typed(typed, name):
    assert fold(typed) == fold(name)


@pytest.mark.parametrize(
    ("one", "other"), [("王伟", "王薇"), ("かと", "がと"), ("कमल", "कमला"), ("이수", "리수")]
)
def test_different_names_in_other_scripts_do_not_collide(one, other):
    assert fold(one) != fold(other)


def test_accented_names_sort_among_the_others():
    assert sorted(["Zoe", "Émile", "adam", "Łucja"], key=fold) == ["adam", "Émile", "Łucja", "Zoe"]


@pytest.mark.parametrize(
    ("text", "tidied"),
    [
        ("\ufeff  Ana\u00a0\t Ruiz\u200b\x00\u202e\ud800 ", "Ana Ruiz"),
        ("Nu\u0301n\u0303ez", "Núñez"),
        ("\u200dAn\u200da", "Ana"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("ശ്രീകുമാര്\u200d", "ശ്രീകുമാര്\u200d"),
    ],
)
def test_tidying_keeps_only_what_spells_the_name(text, tidied):
    assert tidy(text) == tidied


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ana Ruiz", "Ana R."),
        ("Ruiz, Ana", "Ana R."),
        ("Ruiz Gil, Ana María", "Ana R."),
        ("Jan van der Berg", "Jan B."),
        ("van der Berg, Jan", "Jan B."),
        ("Tom Hill, Jr.", "Tom H."),
        ("Ana Ruiz (Leeds)", "Ana R."),
        ("Ana R.", "Ana R."),
        ("Ana", "Ana"),
        ("Player 12", "Player 12"),
        ("DUPONT Élodie", "Élodie D."),
        ("Élodie DUPONT", "Élodie D."),
        ("DE LA CRUZ Maria José", "Maria C."),
        ("van DIJK Jan", "Jan D."),
        ("McDONALD Ian", "Ian M."),
        ("O'BRIEN Sean", "Sean O."),
        ("LI Wei", "Wei L."),
        ("NG Mei", "Mei N."),
        ("AJ Smith", "AJ S."),
        ("ANA RUIZ", "ANA R."),
        ("Tom Hill III", "Tom H."),
        ("J.Smithers", "J. S."),
        ("J.R.Smithers", "J.R. S."),
        ("SMITHERS J.", "J. S."),
        ("ana_ruiz", "ana R."),
        ("王小明", "小明"),
        ("王伟", "伟"),
        ("欧阳小明", "小明"),
        ("王 小明", "小明"),
        ("王，小明", "小明"),
        ("Tom 王", "Tom"),
        ("김민준", "민준"),
        ("山田さくら", "さくら"),
        ("さくら", "さくら"),
        ("アナ・ルイス", "アナ ル."),
        (",", ","),
        ("", ""),
    ],
)
def test_a_short_name_is_first_name_and_initial(name, short):
    assert short_name(name) == short


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Kovács Anna", "Anna K."),
        ("Kovács Anna Mária", "Anna K."),
        ("van der Berg Jan", "Jan B."),
        ("Smithers J.", "J. S."),
        ("Ruiz, Ana", "Ana R."),
        ("Élodie DUPONT", "Élodie D."),
        ("Ana", "Ana"),
        ("Player 12", "Player 12"),
    ],
)
def test_surname_first_decides_where_a_name_does_not_show_its_order(name, short):
    assert short_name(name, surname_first=True) == short


def test_names_with_commas_are_set_apart_by_semicolons():
    assert str(some_of(["Ana Ruiz", "Ben Okafor"])) == "Ana Ruiz, Ben Okafor"
    names = ["Ruiz, Ana", "Ben Okafor", "Marsh, Cleo"]
    assert str(some_of(names)) == "Ruiz, Ana; Ben Okafor; Marsh, Cleo"
    assert str(some_of(names, most=2)) == "Ruiz, Ana; Ben Okafor and 1 other"
