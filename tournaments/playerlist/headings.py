"""What a column's heading means, in English, German, French, Spanish and Dutch."""

import re
from functools import lru_cache

from tournaments.playerlist.results import Role
from tournaments.text.names import fold

PARTICLE_HEADINGS = frozenset({"tussenvoegsel", "tussenvoegsels", "voorvoegsel", "tv"})
# A section, as Dutch and German organisers call it, unless another column gives the section.
GROUP_HEADINGS = frozenset({"groep", "gruppe"})
# Only as the whole heading: "Puntos Elo" and "Elo parties rapides" are ratings.
_LEFT_OUT_ALONE = frozenset(
    {"place", "plaats", "puesto", "puntos", "punten", "partien", "partidas", "parties", "partijen"}
)
_SYNONYMS = {
    Role.NAME: "name, names, full name, player, players, participant, participants, entrant, "
    "entrants, competitor, student, pupil, child, member, attendee, spieler, spielerin, "
    "spielername, teilnehmer, teilnehmerin, schuler, nom, nom complet, joueur, joueurs, joueuse, "
    "eleve, nombre, nombre completo, jugador, jugadora, jugadores, participante, alumno, naam, "
    "volledige naam, speler, spelers, spelersnaam, deelnemer, deelnemers, leerling, nome, "
    "giocatore, jogador, zawodnik, navn, namn, jméno, nimi, "
    "имя, фио, игрок, 姓名, 氏名, 名前, 이름, الاسم",
    Role.FIRST_NAME: "first name, first, fname, given name, given names, forename, forenames, "
    "christian name, middle name, vorname, prenom, nombre de pila, voornaam, roepnaam, imie",
    Role.SURNAME: "surname, last name, last, lname, family name, second name, nachname, "
    "familienname, zuname, nom de famille, apellido, apellidos, primer apellido, segundo apellido, "
    "achternaam, familienaam, cognome, nazwisko, фамилия, " + ", ".join(PARTICLE_HEADINGS),
    Role.RATING: "rating, ratings, elo, rtg, rtng, irtg, nrtg, rtgi, rtgn, grade, grading, dwz, "
    "rat, twz, nwz, wertung, wertungszahl, elozahl, classement, cote, puntuacion, clasificacion, "
    "valoracion, sterkte, fide, ecf, uscf, knsb, rapid, blitz, standard, elo fide, elo nat, "
    "clubrating, vereinsrating, рейтинг, 等级分",
    Role.CLUB: "club, clubs, club name, school, college, affiliation, verein, vereinsname, klub, "
    "schule, cercle, ecole, etablissement, escuela, colegio, vereniging, schaakclub, "
    "klubb, klubi, oddíl, clube, circolo, scuola, escola, skole, skola, szkoła, клуб, школа",
    Role.TEAM: "team, teams, team name, squad, mannschaft, equipe, equipo, ploeg, teamnaam",
    Role.TITLE: "title, tit, titel, titre, titulo",
    Role.FEDERATION: "federation, fed, country, nation, nationality, land, foderation, pays, "
    "federacion, pais, federatie, fide land",
    Role.FIDE_ID: "fide id, id fide, fide no, fide nr, fide number, fide code, fide nummer, fin",
    Role.SEX: "sex, gender, m f, m w, m v, geschlecht, sexe, genre, sexo, genero, geslacht, "
    "sesso, płeć, pohlaví, kjønn, пол",
    Role.BIRTH_DATE: "dob, date of birth, birth date, birthday, born, birth, birth year, yob, "
    "year of birth, geburtsdatum, geburtstag, geburtsjahr, jahrgang, geboren, geb, naissance, "
    "date de naissance, ne le, ne e le, nacimiento, fecha de nacimiento, geboortedatum, "
    "geboortejaar, født, född, fødselsdato, fødselsår, nascita, nascimento, urodzenia, narození, "
    "rok ur, rok nar, syntymävuosi, byear, bday, jg, nac, рождения",
    Role.AGE: "age, alter, edad, leeftijd, idade, wiek, возраст",
    Role.BOARD: "board, board no, board number, board order, bd, brett, tablero, bord, "
    "échiquier, éch",
    Role.SECTION: "section, division, sektion, seccion, sectie",
    Role.NATIONAL_ID: "national id, id nat, nat id, ecf code, ecf id, ecf no, ecf number, "
    "grading code, rating code, uscf id, us chess id, cfc id, knsb nr, knsb nummer, relatienummer, "
    "pkz, dsb id, code ffe, nr ffe, licence, licencia, member id, membership no, "
    "membership number, nationale id, id nacional, bondsnummer",
    Role.PAID: "paid, bezahlt, paye, pagado, betaald",
    Role.NOTE: "note, notes, private note, comment, comments, remarks, bemerkung, bemerkungen, "
    "remarques, observaciones, opmerking, opmerkingen, notiz, notizen, nota privada, notas, "
    "notitie, notities, privénotitie",
    Role.TAG: "tag, category, cat, group, age group, class, year group, school year, "
    "kategorie, gruppe, klasse, altersklasse, categorie, groupe, categoria, grupo, groep, "
    "merkmal, etiqueta, étiquette, label",
    Role.IGNORE: "timestamp, time, date, zeitstempel, horodateur, marca temporal, tijdstempel, "
    "email, e mail, mail, courriel, correo, emailadres, phone, telephone, tel, mobile, telefon, "
    "telefono, telefoon, address, adresse, no, nr, n, num, number, id, code, sno, rank, rk, seed, "
    "pos, rang, platz, fee, performance, perf, tpr, rp, joined, since, expires, expiry, "
    "games, ranking, points, pts, score, punkte, "
    "username, user, nickname, membership, postcode, change, "
    "parent, parents, guardian, contact, emergency, coach, teacher, captain, event, tournament, "
    "eltern, erziehungsberechtigten, ouder, tutor, padre, madre, "
    # Beside "rating" these mean that it is not the player's own.
    "änderung, variation, variación, wijziging, ratingänderung, ratingwijziging, prestatierating, "
    "opponent, opponents, gegner, gegnerschnitt, adversaire, adversaires, rivales, "
    "tegenstander, tegenstanders, " + ", ".join(_LEFT_OUT_ALONE),
}
_MEANINGS = {
    fold(phrase).replace(" ", ""): role
    for role, phrases in _SYNONYMS.items()
    for phrase in phrases.split(", ")
}
_NAME_WORDS = frozenset({"name", "nom", "nombre", "naam"})
_TOO_COMMON = frozenset({"n", "no", "first", "last", "fin", "cat", "land", "tv", "date", "time"})
_TOO_COMMON |= {"rat", "bd", "rp", "jg", "nac", *_LEFT_OUT_ALONE}
USER_NAMES = frozenset({"username", "user name", "user", "nickname"})
NAME_ROLES = frozenset({Role.NAME, Role.FIRST_NAME, Role.SURNAME})
# Of a question's meanings these win, in this order: "Parent's age" is left out.
_FIRST_MEANINGS = (
    *(Role.FIDE_ID, Role.BIRTH_DATE, Role.NATIONAL_ID, Role.IGNORE, Role.NOTE, Role.PAID),
    *(Role.BOARD, Role.AGE, Role.SECTION, Role.TAG),
)


def exact_role(heading: str) -> Role | None:
    """The role of a heading that is a known one and nothing more."""
    return _MEANINGS.get("".join(_words(heading)))


@lru_cache(maxsize=1024)
def heading_role(heading: str) -> Role | None:
    """Also understands a form's questions: "Your ECF rating (if any)", "Name of school"."""
    plain = re.sub(r"\([^()]*\)", " ", heading)
    role = exact_role(heading) or exact_role(plain)
    if role is Role.NAME and re.search(r"parent|guardian", heading, re.IGNORECASE):
        return Role.IGNORE
    return role or _question_role(_words(plain))


def _question_role(words: list[str]) -> Role | None:
    phrases = {
        "".join(words[start : start + size]) for start in range(len(words)) for size in (1, 2, 3)
    }
    roles = {_MEANINGS[phrase] for phrase in phrases - _TOO_COMMON if phrase in _MEANINGS}
    if Role.PAID in roles and "fee" in words:
        return Role.PAID
    for role in _FIRST_MEANINGS:
        if role in roles:
            return role
    if others := roles - NAME_ROLES:
        order = (Role.TITLE, Role.FEDERATION, Role.RATING, Role.TEAM, Role.CLUB, Role.SEX)
        return next(role for role in order if role in others)
    parts = roles - {Role.NAME}
    if len(parts) == 1 and not {"and", "und", "et", "y", "en"} & set(words):
        whole = len(words) == 2 and _NAME_WORDS & set(words)  # "Name, Vorname" in one column
        return Role.NAME if whole else parts.pop()
    return Role.NAME if parts or _NAME_WORDS & {word.removesuffix("s") for word in words} else None


def _words(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:120])
    return re.findall(r"[^\W_]+", fold(spaced))
