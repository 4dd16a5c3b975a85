"""Turning a drawing's shapes into pixels."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.core.drawing.lettering import paint_text
from bot.core.drawing.shapes import Box, Drawing, Point, Polygon, Stroke, Text

# Pillow does not smooth edges, so each shape is drawn this many times too large and reduced.
_SUPERSAMPLE = 4


def paint(drawing: Drawing, opacities: Sequence[int] | None = None) -> Image.Image:
    """The drawing as an RGBA image. `opacities` maps each shape's 256 opacities to fewer."""
    image = Image.new("RGBA", (drawing.width, drawing.height), drawing.ground)
    for shape in drawing.shapes:
        if isinstance(shape, Text):
            layer, corner = paint_text(shape), (round(shape.area.x), round(shape.area.y))
        else:
            layer, corner = _layer(shape)
        if opacities:
            layer.putalpha(layer.getchannel("A").point(opacities))
        image.alpha_composite(layer, corner)
    return image


def encode(image: Image.Image) -> bytes:
    """The image as a PNG, compressed for speed more than for size."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _layer(shape: Box | Polygon | Stroke) -> tuple[Image.Image, tuple[int, int]]:
    """One shape on a clear ground just large enough for it, and where that belongs."""
    points = (shape.area.at(0, 0), shape.area.at(1, 1)) if isinstance(shape, Box) else shape.points
    reach = shape.width / 2 if isinstance(shape, Stroke) else 0
    xs, ys = zip(*points, strict=True)
    left, top = floor(min(xs) - reach), floor(min(ys) - reach)
    size = ceil(max(xs) + reach) - left, ceil(max(ys) + reach) - top

    large = Image.new("L", (size[0] * _SUPERSAMPLE, size[1] * _SUPERSAMPLE))
    scaled = [((x - left) * _SUPERSAMPLE, (y - top) * _SUPERSAMPLE) for x, y in points]
    _draw_mask(ImageDraw.Draw(large), shape, scaled)

    layer = Image.new("RGBA", size, ImageColor.getcolor(shape.colour, "RGBA"))
    layer.putalpha(ImageChops.multiply(large.reduce(_SUPERSAMPLE), layer.getchannel("A")))
    return layer, (left, top)


def _draw_mask(
    pen: ImageDraw.ImageDraw, shape: Box | Polygon | Stroke, points: Sequence[Point]
) -> None:
    match shape:
        case Box(area, _, radius):
            radius = min(radius, area.width / 2, area.height / 2)
            pen.rounded_rectangle(points, radius * _SUPERSAMPLE, fill=255)
        case Polygon():
            pen.polygon(points, fill=255)
        case Stroke(_, _, width):
            pen.line(points, fill=255, width=round(width * _SUPERSAMPLE))
            for point in points:
                pen.circle(point, width * _SUPERSAMPLE / 2 - 0.5, fill=255)
