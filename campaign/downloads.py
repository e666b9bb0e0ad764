"""Answering with a file to save."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(text: str, content_type: str, filename: str) -> HttpResponse:
    response = HttpResponse(text, content_type=content_type)
    response["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"
    return response


def file_name(name: str, ending: str) -> str:
    """For a file named after something that a person typed."""
    return (slugify(name, allow_unicode=True) or "sitch") + ending
