"""Answering with a file to save."""

import re
import tempfile
import unicodedata
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

ZIP = "application/zip"
# File systems take 255 bytes, and the ending and a browser's " (2)" need room.
_NAME_BYTES = 200
# Persian and the scripts of India spell with these.
_JOINERS = "\u200c\u200d"


def download(text: str, content_type: str, filename: str) -> HttpResponse:
    response = HttpResponse(text, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response


def large_download(
    request: HttpRequest, write: Callable[[IO[bytes]], None], content_type: str, filename: str
) -> FileResponse:
    """Written to disk first, so that a failure gets an error page and never half a file."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        write(file)
        file.seek(0)
        on_failure.pop_all()
    if content_type == ZIP:
        # Or it would be compressed again, and lose the length that a progress bar needs.
        request.META.pop("HTTP_ACCEPT_ENCODING", None)
    response = FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)
    response.block_size = 256 * 1024
    return response


def file_name(name: str, ending: str) -> str:
    """For a file named after something that a person typed.

    Django's slugify drops combining marks, which in many scripts are the vowels.
    """
    kept = ""
    in_word = False
    for character in unicodedata.normalize("NFKC", name).lower():
        is_mark = unicodedata.category(character) in ("Mn", "Mc") or character in _JOINERS
        in_word = character.isalpha() or (in_word and is_mark)
        if in_word or re.fullmatch(r"[\w\s-]", character):
            kept += character
    slug = re.sub(r"[\s-]+", "-", kept).encode()[:_NAME_BYTES].decode(errors="ignore")
    return (slug.strip("-_") or "sitch") + ending
