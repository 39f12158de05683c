"""A vessel, drawn to scale beside things that everyone knows."""

from sheets.outline import Drawing, Shape

# Symbol, metres from end to end, and label. A vessel is drawn beside the last that is not far longer.
PERSON = ("person", 1.8, "Person")
LANDMARKS = (
    ("car", 4.5, "Car, 4.5 m"),
    ("bus", 12, "Bus, 12 m"),
    ("airliner", 70, "Airliner, 70 m"),
    ("tanker", 400, "Tanker, 400 m"),
    ("bridge", 2700, "Great bridge, 2.7 km"),
)
VESSELS = (("bike", 3), ("rover", 12), ("ship", 1999))  # each symbol, and the longest that has it
STRIP = 600
GAP = 50
STROKES = (130, 50, 0)  # of the vessel, the landmark and the person, who is filled in


def drawing(length: int) -> Drawing:
    landmark = [mark for mark in LANDMARKS if mark[1] <= max(length * 1.5, LANDMARKS[0][1])][-1]
    symbol = next((name for name, longest in VESSELS if length <= longest), "station")
    things = ((symbol, length, f"{length:,} m"), landmark, PERSON)
    scale = min((STRIP - 3 * GAP) / sum(metres for _, metres, _ in things), 45)
    shapes, x = [], 0.0
    for (name, metres, label), stroke in zip(things, STROKES, strict=True):
        width = max(0.01, round(metres * scale, 2))
        shapes.append(
            Shape(name, round(x, 2), width / 100, stroke / width, label, not stroke, width < 3)
        )
        x += metres * scale + GAP
    height = round(max(PERSON[1] * scale, 40 * max(shape.scale for shape in shapes)))
    return Drawing(
        shapes,
        f"0 {-height - 4} {STRIP} {height + 10}",
        f"Drawn to scale: {length:,} m, beside a person and this: {landmark[2]}",
    )
