"""The errors that a pairing system raises when it cannot pair a round."""

from pairing.pairs import Concession


class PairingError(ValueError):
    """The round cannot be paired as things stand. The cause is the input, never a bug."""


class TooFewPlayersError(PairingError):
    def __init__(self) -> None:
        super().__init__("at least two players must be present")


class ResultsMissingError(PairingError):
    def __init__(self, round_number: int) -> None:
        super().__init__(f"round {round_number} has games without a result")
        self.round_number = round_number


class NoLegalPairingError(PairingError):
    """`remedy` is the smallest concession that would pair the round, if the system has one."""

    def __init__(self, remedy: Concession | None = None) -> None:
        super().__init__("no legal pairing exists")
        self.remedy = remedy
