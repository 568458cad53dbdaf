"""A club's logo. What is uploaded is never stored or served: it is drawn again, small."""

from io import BytesIO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MEDIA_TYPE = "image/webp"
MOST_MEGABYTES = 10
MOST_STORED_BYTES = 10_000  # a phone's first visit may cost 50 kB
_MOST_MEGAPIXELS = 50
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
# The longer side in pixels, and the quality, until one fits. At 320, it prints at 500 dpi.
_ATTEMPTS = ((320, 85), (240, 75), (160, 70), (112, 60), (64, 50), (40, 40))


def stored_logo(upload: bytes) -> bytes:
    """As WebP, without the camera's notes. Raises `ValidationError`."""
    from PIL import Image, ImageOps  # only here, as most servers never need it

    if len(upload) > MOST_MEGABYTES * 1024 * 1024:
        raise ValidationError(_("The logo can be at most %(most)d MB.") % {"most": MOST_MEGABYTES})
    too_large = _("The logo can have at most %(most)d megapixels.") % {"most": _MOST_MEGAPIXELS}
    try:
        with Image.open(BytesIO(upload), formats=_FORMATS) as opened:
            if opened.width * opened.height > _MOST_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            opened.draft(None, (640, 640))  # a large JPEG is then read at a fraction of its size
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise ValidationError(too_large) from None
    except Exception:  # Pillow has no one type for a damaged file
        sentence = _("This is not a picture that can be read. Save it as PNG or JPEG first.")
        raise ValidationError(sentence) from None
    for side, quality in _ATTEMPTS:
        picture.thumbnail((side, side))
        picture.save(stored := BytesIO(), "WEBP", quality=quality)
        if stored.tell() <= MOST_STORED_BYTES:
            break
    return stored.getvalue()
