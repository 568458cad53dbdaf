"""Tournaments as large as the limits allow."""


def played_report(players, rounds, planned=None):
    """A Swiss's TRF file. The top half meets the bottom half, moved on by one each round."""
    half = players // 2
    lines = ["012 Large Open", "092 Swiss System (club Dutch)", f"XXR {planned or rounds}"]
    for index in range(players):
        top, cells, points = index < half, [], 0
        for number in range(rounds):
            other = half + (index + number) % half if top else (index - number) % half
            wins = top == (hash((min(index, other), number)) % 3 > 0)
            points += wins
            cells.append(f"{other + 1:4} {'w' if top == (number % 2 == 0) else 'b'} {wins:d}")
        letters = "".join("abcdefghij"[int(digit)] for digit in f"{index:04}")
        name, rating = f"Player {letters.title()}", 2900 - index
        start = f"001 {index + 1:4}      {name:33} {rating:4}{'':28}{points:4.1f} {index + 1:4}"
        lines.append("  ".join([start, *cells]))
    return "\n".join(lines).encode()
