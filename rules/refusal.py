class Refusal(ValueError):
    """Something that cannot be done, with a sentence for the player and the field to blame."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
